# A reckless wrestler whose thorns sap whoever they scratch.
game: hero
name: Bramblejack
power_level: 9
dodge: 9
parry: 9
fortitude: 10
toughness: 9
will: 7
initiative: 3
strength: 8
skills: {athletics: 6, stealth: 8}
advantages: [Fast Grab, Improved Hold, All-out Attack, Luck 2]
attacks:
  - {name: Unarmed, bonus: 10, rank: 8}
  - name: Thorn
    range: ranged
    bonus: 10
    rank: 6
    linked: [{effect: weaken, rank: 8, weakens: [strength], descriptors: [poison]}]
