game: stars
title: Trouble on the docks
sides:
  Stars:
    - {name: Juno Varga, vigor: 3, agility: 3, smarts: 2, presence: 2, energy: 14, armor: 1, attacks: [machete]}
  Extras:
    - {name: Wharf Rats, extras: 5, attacks: [{name: Boathooks, code: yellow}]}
    - {name: Lookouts, extras: 3, attacks: [{name: Pistols, code: yellow, range: ranged}]}
