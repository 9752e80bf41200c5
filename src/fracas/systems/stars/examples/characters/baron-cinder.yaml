game: stars
name: Baron Cinder
vigor: 4
agility: 3
smarts: 3
presence: 4
energy: 22
wearing: half-plate
edges: [combat-training+]
attacks:
  - {name: Furnace Maul, code: red, traits: [heavy, brutal]}
  - {name: Firepot, weapon: grenade, traits: [mayhem]}
