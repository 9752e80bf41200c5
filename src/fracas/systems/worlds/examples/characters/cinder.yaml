game: worlds
name: Cinder
budget: 2000
brawling: Gd
agility: Gr
endurance: Gr
powers:
  - name: Body of Fire
    level: Gd
    feats: [{name: Project Fire, level: Gd}, Fly]
  - {name: Protection from Fire, level: Ex}
  - name: Control Light
    level: Gd
    limitations: ["Limited Number of Uses: Pr"]
limitations: [{name: Allergy, level: Gr, of: cold, form: weapons}]
