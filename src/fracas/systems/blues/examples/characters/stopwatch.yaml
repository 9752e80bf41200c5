game: blues
name: Stopwatch
brawn: 3
agility: 5
reason: 4
perception: 4
willpower: 4
prowess: 6
accuracy: 4
armor: heavy vest
extra_attacks: 2
expertise: [trip]
weight: 165
attacks:
  - {name: Second hand, weapon: sword, rank: 6, expertise: true}
  - {name: Stasis, effect: hold, rank: 4}
