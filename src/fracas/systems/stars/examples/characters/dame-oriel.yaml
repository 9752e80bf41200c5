game: stars
name: Dame Oriel
vigor: 4
agility: 2
smarts: 2
presence: 3
energy: 16
wearing: chainmail
shield: true
edges: [combat-training]
boons: [high-pain-tolerance]
attacks:
  - {weapon: longsword, traits: [versatile]}
