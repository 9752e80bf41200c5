game: worlds
name: Kestrel Anh
budget: 1000
player: true
brawling: Ex
agility: Ou
strength: Gd
endurance: Gr
perception: Gd
skills: [Weapons Sharp, "Specialist: Katana", Acrobatics, Quickstrike, Pressure Points]
gear: [Katana, Longbow, Chain Mail]
limitations: [{name: Fugitive, level: Gr, of: the Heron School}]
