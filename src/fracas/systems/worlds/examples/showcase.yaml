# Spells, protections, a shapeshifter, a vampire and Story Points.
game: worlds
title: Midnight at the Drowned Abbey
sides:
  Lantern Company:
    - use: characters/ysolde-varn.yaml
    - use: characters/old-hrolf.yaml
    - use: characters/cinder.yaml
  The Abbey:
    - use: characters/the-pale-abbot.yaml
    - {use: Wolf, count: 2}
    - {use: "Snake, Constrictor", name: Crypt Python}
    - {name: Web Spinner, agility: Gd, powers: ["Entangling Attack: Gd", "Poison Attack: Cm"]}
