game: blues
name: Lumen
brawn: 2
agility: 4
reason: 4
perception: 4
willpower: 5
prowess: 2
accuracy: 5
force_field: 4
plot_points: 1
super_senses: true
weight: 150
attacks:
  - {name: Sunlance, range: ranged, rank: 6, expertise: true}
  - {name: Dazzle, effect: blindness, rank: 3}
powers:
  - {name: Light Shaping, rank: 5, activated: true}
