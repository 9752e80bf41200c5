game: rough-magic
title: Ambush in the kiln yard
options: {damage: margin, margin_players_only: true}
sides:
  Investigators:
    - {use: characters/ines-varga.yaml, at: [0, 0], conditions: [surprised]}
    - {use: characters/bram-holloway.yaml, at: [1, 0], conditions: [surprised]}
  Thieves:
    - {use: characters/sable-quill.yaml, at: [9, 8], conditions: [ambushing]}
    - {use: characters/kiln-golem.yaml, at: [4, 0], conditions: [ambushing]}
