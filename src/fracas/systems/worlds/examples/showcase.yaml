# Spells, protections, a shapeshifter, a vampire and Story Points.
game: worlds
title: Midnight at the Drowned Abbey
sides:
  Lantern Company:
    - {use: characters/ysolde-varn.yaml, status: {story_spent: 26}}
    - use: characters/old-hrolf.yaml
    - use: characters/cinder.yaml
  The Abbey:
    - use: characters/the-pale-abbot.yaml
    - use: Wolf
    - {use: Crocodile, count: 2}
