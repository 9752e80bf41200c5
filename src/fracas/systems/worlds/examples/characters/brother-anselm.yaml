# A healer whose spells come out of his own strength.
game: worlds
name: Brother Anselm
budget: 1500
willpower: Gr
endurance: Gd
skills: [Medicine]
powers:
  - name: Magic
    level: Gd
    source: within
    spells: [{name: Heal, bonus: 2}, {name: Protection from Magic, bonus: 1}, Entangling Attack]
limitations: [Limp]
