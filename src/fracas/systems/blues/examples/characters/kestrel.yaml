game: blues
name: Kestrel
brawn: 3
agility: 6
reason: 3
perception: 5
willpower: 4
prowess: 5
accuracy: 4
armor: standard vest
movement: 5
expertise: [dodge, ram]
plot_points: 1
weight: 130
attacks:
  - {name: Talons, rank: 5, expertise: true, penetrating: true}
