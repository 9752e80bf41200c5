game: worlds
name: Tomas Ferreira
budget: 750
player: true
brawling: Gr
agility: Gr
strength: Gd
endurance: Gr
perception: Gd
resourcefulness: Pr
skills: [Firearms, Fast Draw, Detective, First Aid, Stealth, Unarmed Combat]
gear: [Pistol, Bullet-Proof Vest, Forensics Kit]
limitations: [{name: Addiction, level: Gd, of: coffee}]
