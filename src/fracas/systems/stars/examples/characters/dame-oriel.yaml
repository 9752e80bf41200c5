game: stars
name: Dame Oriel
vigor: 3
agility: 2
smarts: 2
presence: 3
energy: 16
wearing: chainmail
shield: true
edges: [combat-training]
attacks:
  - {weapon: longsword, knack: true, traits: [versatile]}
