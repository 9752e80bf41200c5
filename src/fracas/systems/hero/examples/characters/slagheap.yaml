# A furnace on legs that patches itself as it fights.
game: hero
name: Slagheap
power_level: 11
body: construct
dodge: 7
parry: 9
toughness: 13
will: 8
initiative: 0
strength: 11
impervious: 6
regeneration: 2
immunities: [fire, heat]
attacks:
  - {name: Unarmed, bonus: 11, rank: 11}
  - {name: Furnace Door, area: cone, rank: 10, descriptors: [fire]}
