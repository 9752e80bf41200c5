game: snowballs
title: Schoolyard
sides:
  Fort:
    - {name: Mittens, aim: 2, ducks: 1}
    - {name: Scarf, aim: 1, warmth: 4}
  Hill:
    - {name: Earmuffs, aim: 1, attacks: [{name: Snowball}, {name: Slushball, size: 2}]}
    - {name: Tagalong, count: 2, aim: 0, warmth: 2}
