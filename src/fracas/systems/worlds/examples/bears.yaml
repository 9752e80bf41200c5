game: worlds
title: Soldiers against bears
sides:
  Patrol:
    - {use: Soldier, count: 4, gear: [Katana, Chain Mail]}
  Bears:
    - {use: Bear, count: 2}
