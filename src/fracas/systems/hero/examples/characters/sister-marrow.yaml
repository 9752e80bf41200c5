# A healer who can also make a foe very ill.
game: hero
name: Sister Marrow
power_level: 10
victory_points: 1
dodge: 10
parry: 10
fortitude: 9
toughness: 10
will: 11
initiative: 2
healing: 8
skills: {insight: 10, treatment: 12}
advantages: [Diehard]
immunities: [disease, poison]
attacks:
  - {name: Bone Needle, bonus: 10, rank: 10, descriptors: [piercing]}
  - {name: Fever, range: ranged, bonus: 10, effect: affliction, rank: 10, conditions: [fatigued, exhausted, incapacitated], progressive: true, descriptors: [disease]}
