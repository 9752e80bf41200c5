game: blues
name: Madame Hush
brawn: 3
agility: 3
reason: 5
perception: 4
willpower: 5
prowess: 4
accuracy: 4
force_field: 5
mental_protection: 3
weight: 140
attacks:
  - {name: Migraine, effect: mind-blast, rank: 3, expertise: true}
  - {name: Lullaby, effect: mind-control, rank: 6}
  - {name: Languor, effect: drain, drains: agility, rank: 2}
