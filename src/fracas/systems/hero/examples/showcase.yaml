# Afflictions, areas, Multiattack, Impervious, Healing, Regeneration, minions and victory points.
game: hero
title: The Foundry Sings
sides:
  Heroes:
    - use: characters/breakwater.yaml
    - use: characters/kestrel.yaml
    - use: characters/sister-marrow.yaml
  Villains:
    - use: characters/madame-lull.yaml
    - use: characters/slagheap.yaml
    - {use: characters/dock-guard.yaml, count: 4}
