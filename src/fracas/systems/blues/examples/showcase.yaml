# Slagheap shrugs off lone attacks: overwhelm him, combine attacks on him, or stagger him.
# Madame Hush ignores armour, and her force field can drop when she is staggered.
game: blues
title: Showdown at the foundry
sides:
  Heroes:
    - use: characters/rivet.yaml
    - use: characters/kestrel.yaml
    - use: characters/lumen.yaml
  Villains:
    - use: characters/slagheap.yaml
    - use: characters/madame-hush.yaml
    - use: characters/stopwatch.yaml
