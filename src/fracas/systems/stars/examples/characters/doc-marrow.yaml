game: stars
name: Doc Marrow
vigor: 2
agility: 3
smarts: 4
presence: 3
energy: 12
wearing: padded cloth
boons: [doctor]
attacks:
  - {name: Dart Gun, weapon: pistol, traits: [silent]}
items:
  - {name: Tonic, energy: 6, count: 2}
