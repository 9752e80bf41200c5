game: hero
title: Trouble in Tannery Lane
sides:
  Heroes:
    - {name: Lamplighter, power_level: 8, dodge: 9, parry: 9, fortitude: 7, toughness: 7, will: 8, initiative: 4, victory_points: 1, attacks: [{name: Staff, bonus: 9, rank: 7, weapon: true}, {name: Flare, range: ranged, bonus: 8, rank: 8}]}
  Villains:
    - {name: Knuckles, power_level: 7, dodge: 6, parry: 6, fortitude: 8, toughness: 8, will: 4, initiative: 1, attacks: [{name: Haymaker, bonus: 6, rank: 8}]}
    - {name: Lookout, count: 2, minion: true, power_level: 3, dodge: 2, parry: 2, fortitude: 3, toughness: 2, will: 0, attacks: [{name: Cosh, bonus: 3, rank: 3, weapon: true}]}
