game: rough-magic
name: Bram Holloway
player: true
agility: 2
brawn: 4
presence: 2
reason: 2
mass: 120
wears: Thick leather
skills: {hand-to-hand: expertise, mental: skilled, athletics: skilled}
attacks: [{name: Boathook, power_level: 2, two_handed: true}]
