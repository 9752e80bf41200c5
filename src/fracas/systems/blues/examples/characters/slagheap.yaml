game: blues
name: Slagheap
brawn: 7
agility: 2
reason: 1
perception: 2
willpower: 4
prowess: 4
accuracy: 3
protection: 3
regeneration: 1
heat_immunity: 12
immunities: [poisons, asphyxia]
weight: 850
attacks:
  - {name: Molten fist, expertise: true}
  - {name: Eruption, range: ranged, rank: 5, exploding: true, radius: 20 ft}
