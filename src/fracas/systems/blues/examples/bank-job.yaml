game: blues
title: The bank job
sides:
  Heroes:
    - {use: characters/kestrel.yaml, at: [0, 0]}
    - {use: characters/lumen.yaml, at: [2, -2]}
  Robbers:
    - {use: characters/stopwatch.yaml, at: [2, 0], conditions: [surprised]}
    - use: characters/mercenary.yaml
      name: Lookout
      accuracy: 5
      attacks: [gatling gun, knife]
      at: [0, 2]
      conditions: [surprised]
    - {use: characters/mercenary.yaml, name: Driver, at: [24, 6], conditions: [unaware]}
