game: worlds
name: Cinder
budget: 1500
brawling: Gd
agility: Gr
endurance: Gr
powers:
  - name: Body of Fire
    level: Gd
    feats: [{name: Project Fire, level: Gd}, Fly]
  - {name: Protection from Fire, level: Ex}
limitations: [{name: Allergy, level: Gr, of: cold, form: weapons}]
