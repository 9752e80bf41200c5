game: blues
name: Rivet
brawn: 6
agility: 3
reason: 3
perception: 3
willpower: 4
prowess: 4
accuracy: 2
protection: 3
expertise: [block, grapple]
plot_points: 1
weight: 320
attacks:
  - {name: Punch}
  - {name: Thrown car, range: ranged, rank: 5, huge: true}
