game: stars
name: Baron Cinder
vigor: 3
agility: 4
smarts: 3
presence: 4
energy: 18
wearing: half-plate
edges: [combat-training+]
attacks:
  - {name: Furnace Maul, code: red, traits: [heavy, brutal]}
  - {name: Firepot, weapon: grenade, traits: [mayhem]}
