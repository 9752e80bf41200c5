game: rough-magic
name: Ines Varga
player: true
agility: 3
brawn: 2
presence: 3
reason: 3
wears: Bullet-proof vest
skills: {ranged: expertise, hand-to-hand: skilled, mental: skilled, perception: skilled}
other_skills: [{name: Law}]
attacks: [{weapon: Pistol}, {name: Truncheon, weapon: Club, stunning: true}]
