# A villain who wins without throwing a punch.
game: hero
name: Madame Lull
power_level: 11
dodge: 12
parry: 10
fortitude: 7
toughness: 10
will: 14
initiative: 5
skills: {deception: 14, insight: 12}
attacks:
  - {name: Migraine, range: perception, rank: 9, resisted_by: will, descriptors: [mental]}
  - {name: Lullaby, area: burst, effect: affliction, rank: 10, resisted_by: will, conditions: [dazed, stunned, asleep], cumulative: true, descriptors: [sonic]}
