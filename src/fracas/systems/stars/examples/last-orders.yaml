game: stars
title: Last orders at the Drowned Bell
sides:
  Regulars:
    - use: characters/big-tamsin.yaml
    - {name: Drinkers, extras: 4, attacks: [{name: Bottles, code: yellow}]}
  Strangers:
    - use: characters/wick.yaml
    - use: characters/juno-varga.yaml
