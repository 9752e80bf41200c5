game: stars
name: Juno Varga
vigor: 3
agility: 3
smarts: 2
presence: 2
energy: 14
wearing: reinforced clothing
attacks:
  - machete
