game: blues
sides:
  Wardens:
    - {name: Rampart, brawn: 5, agility: 4, reason: 3, perception: 3, willpower: 4, prowess: 5, accuracy: 3, protection: 2, attacks: [{name: Punch}]}
    - {name: Dusk, brawn: 3, agility: 5, reason: 4, perception: 5, willpower: 4, prowess: 4, accuracy: 5, protection: 1, attacks: [{name: Bolt, range: ranged, rank: 5}]}
    - {name: Menhir, brawn: 7, agility: 3, reason: 2, perception: 2, willpower: 3, prowess: 4, accuracy: 2, protection: 3, attacks: [{name: Punch}]}
    - {name: Linnet, brawn: 3, agility: 6, reason: 3, perception: 4, willpower: 4, prowess: 6, accuracy: 4, protection: 1, attacks: [{name: Staff, rank: 5}]}
  Wreckers:
    - {name: Jetsam, brawn: 6, agility: 3, reason: 3, perception: 3, willpower: 3, prowess: 5, accuracy: 3, protection: 2, attacks: [{name: Punch}]}
    - {name: Ember, brawn: 3, agility: 4, reason: 4, perception: 4, willpower: 5, prowess: 3, accuracy: 5, protection: 2, attacks: [{name: Flame, range: ranged, rank: 6}]}
    - {name: Bodkin, brawn: 3, agility: 6, reason: 3, perception: 5, willpower: 3, prowess: 5, accuracy: 5, protection: 1, attacks: [{name: Blade, rank: 5}]}
    - {name: Mallet, brawn: 6, agility: 3, reason: 2, perception: 2, willpower: 4, prowess: 4, accuracy: 2, protection: 3, attacks: [{name: Punch}]}
