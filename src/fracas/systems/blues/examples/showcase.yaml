# Slagheap regenerates and shrugs off light hits: overwhelm him, and dive from his Eruption.
# Madame Hush ignores armor and takes over minds, but her force field can drop when she is staggered.
game: blues
title: Showdown at the foundry
sides:
  Heroes:
    - use: characters/kestrel.yaml
    - use: characters/lumen.yaml
  Villains:
    - use: characters/slagheap.yaml
    - use: characters/madame-hush.yaml
