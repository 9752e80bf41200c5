# A 1,500-point spellcaster.
game: worlds
name: Ysolde Varn
budget: 1500
player: true
willpower: Gr
intelligence: Gd
skills: [Arcana]
powers:
  - name: Magic
    level: Gd
    spells: [{name: Project Fire, bonus: 1}, Armor, Jump]
gear: [Knife]
limitations: [{name: Phobia, level: Gd, of: deep water}]
contacts: ["Mother Quill, bookseller: Cm"]
