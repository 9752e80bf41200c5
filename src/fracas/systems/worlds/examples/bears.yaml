game: worlds
title: Soldiers against bears
sides:
  Patrol:
    - {use: Soldier, count: 3, gear: [Katana, Cuirass]}
  Bears:
    - {use: Bear, count: 4}
