# The fight that ../baseline.py plays.
game: hero
sides:
  Wardens:
    - {name: Rampart, power_level: 10, dodge: 10, parry: 10, toughness: 10, initiative: 2, attacks: [{name: Blow, bonus: 10, rank: 10}]}
    - {name: Dusk, power_level: 10, dodge: 12, parry: 12, toughness: 8, initiative: 5, attacks: [{name: Blow, bonus: 12, rank: 8}]}
    - {name: Menhir, power_level: 10, dodge: 8, parry: 8, toughness: 12, initiative: 1, attacks: [{name: Blow, bonus: 8, rank: 12}]}
    - {name: Linnet, power_level: 10, dodge: 14, parry: 14, toughness: 6, initiative: 6, attacks: [{name: Blow, bonus: 14, rank: 6}]}
  Wreckers:
    - {name: Jetsam, power_level: 10, dodge: 9, parry: 9, toughness: 11, initiative: 3, attacks: [{name: Blow, bonus: 10, rank: 10}]}
    - {name: Ember, power_level: 10, dodge: 11, parry: 11, toughness: 9, initiative: 4, attacks: [{name: Blow, bonus: 11, rank: 9}]}
    - {name: Bodkin, power_level: 10, dodge: 13, parry: 13, toughness: 7, initiative: 7, attacks: [{name: Blow, bonus: 9, rank: 11}]}
    - {name: Mallet, power_level: 10, dodge: 7, parry: 7, toughness: 13, initiative: 0, attacks: [{name: Blow, bonus: 13, rank: 7}]}
