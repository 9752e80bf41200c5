game: rough-magic
name: Old Tamsin
player: true
agility: 2
brawn: 1
presence: 4
reason: 3
power_level: 3
powers: [arcane-shield, mental-resistance]
skills: {ranged: skilled, mental: skilled, perception: skilled, culture: expertise}
attacks: [{spell: Arcane Blast}, {spell: Dazzle}]
