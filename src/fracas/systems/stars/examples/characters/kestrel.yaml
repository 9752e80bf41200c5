game: stars
name: Kestrel
vigor: 2
agility: 4
smarts: 3
presence: 1
energy: 12
edges: [combat-training]
boons: [perceptive]
attacks:
  - {name: Long Rifle, weapon: sniper rifle, traits: [unreliable]}
