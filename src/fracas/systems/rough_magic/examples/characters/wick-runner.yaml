game: rough-magic
name: Wick Runner
unnamed: true
agility: 2
brawn: 2
presence: 1
reason: 1
skills: {hand-to-hand: skilled}
attacks: [{weapon: Club}]
