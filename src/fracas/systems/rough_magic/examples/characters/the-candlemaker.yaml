game: rough-magic
name: The Candlemaker
agility: 3
brawn: 3
presence: 4
reason: 4
power_level: 3
charm: 2
skills: {mental: expertise, ranged: skilled, perception: skilled, deception: expertise}
attacks:
  - {name: Wax Fire, range: ranged, magic: true}
  - {name: Guttering Whisper, range: ranged, magic: true, type: mental}
