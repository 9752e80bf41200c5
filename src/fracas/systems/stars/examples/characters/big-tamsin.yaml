game: stars
name: Big Tamsin
vigor: 5
agility: 2
smarts: 2
presence: 3
energy: 18
boons: [high-pain-tolerance]
attacks:
  - {name: Fists, weapon: unarmed, code_steps: 1}
  - {name: Bar Stool, code: yellow, knack: true, traits: [makeshift, stun]}
