game: worlds
sides:
  Wardens:
    - {name: Rampart, brawling: Gd, agility: Cm, strength: Gd, endurance: Gd, perception: Cm, armor: Pr, attacks: [{name: Flail, material: Ou}]}
    - {name: Dusk, brawling: Cm, agility: Gd, strength: Cm, endurance: Cm, perception: Gd, attacks: [{name: Bow, range: ranged, edge: sharp, damage: Gd}]}
    - {name: Menhir, brawling: Cm, agility: Pr, strength: Gd, endurance: Gd, perception: Cm, armor: Pr, attacks: [{name: Hammer, material: Ou}]}
    - {name: Linnet, brawling: Gd, agility: Gd, strength: Cm, endurance: Cm, perception: Gd, skills: [Weapons Sharp], attacks: [{name: Rapier, edge: sharp, material: Ou}]}
  Wreckers:
    - {name: Jetsam, brawling: Gd, agility: Cm, strength: Gd, endurance: Cm, perception: Cm, armor: Pr, attacks: [{name: Axe, edge: sharp, material: Ou}]}
    - {name: Ember, brawling: Cm, agility: Gd, strength: Cm, endurance: Gd, perception: Gd, attacks: [{name: Sling, range: ranged, damage: Gd}]}
    - {name: Bodkin, brawling: Gd, agility: Gd, strength: Cm, endurance: Cm, perception: Gd, attacks: [{name: Dirk, edge: sharp, material: Gd}]}
    - {name: Mallet, brawling: Gd, agility: Pr, strength: Gd, endurance: Gd, perception: Pr, armor: Pr, attacks: [{name: Maul, material: Ou}]}
