game: stars
title: Trouble on the docks
sides:
  Stars:
    - use: characters/juno-varga.yaml
  Extras:
    - {name: Wharf Rats, extras: 5, attacks: [{name: Boathooks, code: yellow}]}
    - {name: Lookouts, extras: 2, attacks: [{name: Pistols, code: yellow, range: ranged}]}
