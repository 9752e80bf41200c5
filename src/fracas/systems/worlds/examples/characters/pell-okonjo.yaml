# An engineer with a weapon of her own design.
game: worlds
name: Pell Okonjo
budget: 750
agility: Gd
intelligence: Ou
resourcefulness: Gd
skills: [Engineer, Electronics, Weaponsmith, Firearms, "Vehicle: Motorcycle"]
gear: [Motorcycle, Electronics Kit, Flak Jacket]
designs:
  - name: Arc Rifle
    traits: {Material: Gd}
    attacks:
      - {name: Arc Rifle, range: ranged, damage: Gr, max_range: Pr, harm: electricity, shots: 4}
