# A street-level guardian, built from abilities and ranks.
game: hero
name: Lamplighter
power_level: 8
victory_points: 1
strength: 3
stamina: 4
agility: 4
dexterity: 4
fighting: 7
intellect: 1
awareness: 4
presence: 2
bought: {dodge: 5, parry: 2, fortitude: 3, will: 4}
skills: {acrobatics: 6, athletics: 4, insight: 3, intimidation: 6, perception: 5, treatment: 4}
advantages: [Defensive Roll 3, Power Attack, Takedown, Improved Trip]
darkvision: true
attacks:
  - {name: Staff, skill: 2, plus: 4, weapon: true, reach: 3}
  - {name: Flare, range: ranged, skill: 4, rank: 8, descriptors: [light]}
