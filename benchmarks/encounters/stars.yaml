game: stars
sides:
  Wardens:
    - {name: Rampart, vigor: 2, agility: 1, energy: 10, armor: 1, attacks: [{name: Sword, code: yellow}]}
    - {name: Dusk, vigor: 1, agility: 3, smarts: 2, energy: 8, attacks: [{name: Pistol, range: ranged, code: yellow}]}
    - {name: Menhir, vigor: 3, agility: 1, energy: 12, armor: 1, attacks: [{name: Hammer, code: yellow}]}
    - {name: Linnet, vigor: 2, agility: 3, energy: 8, attacks: [{name: Knife, code: blue}]}
  Wreckers:
    - {name: Jetsam, vigor: 2, agility: 2, energy: 10, armor: 1, attacks: [{name: Hook, code: yellow}]}
    - {name: Ember, vigor: 1, agility: 2, smarts: 2, energy: 8, attacks: [{name: Rifle, range: ranged, code: yellow}]}
    - {name: Bodkin, vigor: 2, agility: 3, energy: 9, attacks: [{name: Dirk, code: blue}]}
    - {name: Mallet, vigor: 3, agility: 1, energy: 11, armor: 1, attacks: [{name: Maul, code: yellow}]}
