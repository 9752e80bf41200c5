game: rough-magic
name: Kiln Golem
agility: 1
brawn: 5
presence: 1
reason: 1
power_level: 2
endurance: 7
mass: 400
powers: [damage-resistance, alteration-resistance]
skills: {hand-to-hand: skilled}
attacks:
  - {name: Clay Fist, spell: Strike}
  - {name: Cinder Cloud, range: ranged, magic: true, area: 3}
