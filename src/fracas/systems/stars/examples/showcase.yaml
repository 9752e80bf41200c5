game: stars
title: The foundry of Baron Cinder
sides:
  Stars:
    - use: characters/dame-oriel.yaml
    - use: characters/kestrel.yaml
    - use: characters/doc-marrow.yaml
  Foundry:
    - use: characters/baron-cinder.yaml
    - use: characters/ash-guard.yaml
    - {name: Stokers, extras: 4, attacks: [{name: Chains, code: yellow, traits: [entangle]}]}
