game: rough-magic
name: Sable Quill
agility: 4
brawn: 2
presence: 3
reason: 3
power_level: 2
charm: 1
skills: {ranged: skilled, mental: skilled, athletics: expertise, finesse: expertise}
attacks:
  - {weapon: Crossbow}
  - {name: Withering Touch, magic: true, type: alteration, drains: brawn}
