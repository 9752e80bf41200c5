# Hired muscle. Use `count` for a gang of them.
game: hero
name: Dock Guard
power_level: 4
minion: true
dodge: 3
parry: 3
fortitude: 4
toughness: 4
will: 1
initiative: 1
strength: 2
attacks:
  - {name: Carbine, range: ranged, bonus: 3, rank: 5, multiattack: true, weapon: true, descriptors: [ballistic]}
  - {name: Baton, bonus: 4, plus: 2, weapon: true}
