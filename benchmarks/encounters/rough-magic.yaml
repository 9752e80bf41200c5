game: rough-magic
sides:
  Wardens:
    - {name: Rampart, agility: 2, brawn: 3, presence: 3, reason: 2, armor: 1, skills: {hand-to-hand: skilled}, attacks: [{name: Truncheon, power_level: 1}]}
    - {name: Dusk, agility: 3, brawn: 2, presence: 2, reason: 3, skills: {ranged: skilled, perception: skilled}, attacks: [{name: Revolver, range: ranged, power_level: 2}]}
    - {name: Menhir, agility: 1, brawn: 4, presence: 2, reason: 2, armor: 1, skills: {hand-to-hand: skilled}, attacks: [{name: Crowbar, power_level: 2}]}
    - {name: Linnet, agility: 4, brawn: 2, presence: 2, reason: 2, skills: {ranged: expertise}, attacks: [{name: Knives, range: ranged, power_level: 1}]}
  Wreckers:
    - {name: Jetsam, agility: 2, brawn: 3, presence: 2, reason: 2, skills: {hand-to-hand: expertise}, attacks: [{name: Boathook, power_level: 2}]}
    - {name: Ember, agility: 3, brawn: 2, presence: 3, reason: 3, skills: {ranged: skilled}, attacks: [{name: Shotgun, range: ranged, power_level: 2}]}
    - {name: Bodkin, agility: 4, brawn: 2, presence: 1, reason: 2, skills: {hand-to-hand: skilled, perception: skilled}, attacks: [{name: Stiletto, power_level: 1}]}
    - {name: Mallet, agility: 2, brawn: 4, presence: 2, reason: 1, armor: 1, skills: {hand-to-hand: skilled}, attacks: [{name: Sledge, power_level: 2}]}
