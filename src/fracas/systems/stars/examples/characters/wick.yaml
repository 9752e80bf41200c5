game: stars
name: Wick
vigor: 3
agility: 4
smarts: 3
presence: 2
energy: 13
wearing: leather
dual_wield: true
initiative: 2
attacks:
  - {name: Twin Knives, weapon: dagger, knack: true, traits: [damage-over-time]}
  - {name: Bolas, code: blue, traits: [light-thrown, entangle], max_range: 40 ft, ammo: 1}
