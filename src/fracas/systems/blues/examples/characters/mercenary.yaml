game: blues
name: Mercenary
brawn: 3
agility: 3
reason: 2
perception: 3
willpower: 2
prowess: 3
accuracy: 4
armor: standard vest
attacks: [rifle, grenade, knife]
