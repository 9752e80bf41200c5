game: worlds
name: Old Hrolf
budget: 1000
brawling: Gd
strength: Gd
endurance: Gd
skills: ["Survival: Forest", "Tracking: Forest"]
powers:
  - {name: Shapeshift, level: Ou, of: Bear}
gear: [Tomahawk, Cuirass]
limitations: [{name: Allergy, level: Gr, of: silver, form: weapons}]
