game: stars
name: Big Tamsin
vigor: 5
agility: 2
smarts: 2
presence: 3
energy: 18
attacks:
  - {name: Bar Stool, code: yellow, traits: [makeshift, stun]}
  - {name: Fists, weapon: unarmed, code_steps: 1}
