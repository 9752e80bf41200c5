# With positions, in metres: reach, range and areas follow from them. The guards are surprised.
game: hero
title: Ambush on Pier Nine
sides:
  Heroes:
    - {use: characters/lamplighter.yaml, at: [0, 0]}
    - {use: characters/kestrel.yaml, at: [-4, 6]}
  Smugglers:
    - {use: characters/slagheap.yaml, at: [12, 2]}
    - {use: characters/dock-guard.yaml, name: Gate Guard, at: [2, 1], conditions: [surprised]}
    - {use: characters/dock-guard.yaml, name: Crane Guard, at: [2, -2], conditions: [surprised]}
    - {use: characters/dock-guard.yaml, name: Boat Guard, at: [20, 5], conditions: [surprised]}
