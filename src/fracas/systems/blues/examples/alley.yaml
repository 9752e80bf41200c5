game: blues
title: Trouble in the alley
sides:
  Heroes:
    - name: Rivet
      brawn: 6
      agility: 3
      perception: 3
      willpower: 3
      prowess: 4
      protection: 2
      attacks: [{name: Punch}]
  Villains:
    - name: Cinder
      brawn: 4
      agility: 4
      perception: 4
      willpower: 4
      prowess: 3
      accuracy: 4
      protection: 2
      attacks: [{name: Ember bolt, range: ranged, rank: 5, expertise: true}]
