game: worlds
title: Knives in Lantern Alley
sides:
  Watch:
    - name: Sergeant Oda
      brawling: Gd
      strength: Gd
      endurance: Gd
      armor: Wk
      attacks: [{name: Truncheon, material: Gr}]
  Cutpurses:
    - name: Quick Mirel
      brawling: Gd
      agility: Gd
      perception: Gd
      skills: [Weapons Sharp]
      attacks: [{name: Dirk, edge: sharp, material: Ou}]
