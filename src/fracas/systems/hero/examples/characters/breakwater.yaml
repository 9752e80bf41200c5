# A slow, nearly unbreakable brawler who likes to get hold of things.
game: hero
name: Breakwater
power_level: 10
victory_points: 1
strength: 12
stamina: 10
agility: 0
dexterity: 0
fighting: 6
intellect: 0
awareness: 2
presence: 1
bought: {dodge: 6, fortitude: 3, will: 5}
protection: 4
impervious: 8
skills: {athletics: 2, intimidation: 9}
advantages: [Power Attack, Improved Grab, Improved Hold, Interpose]
immunities: [cold, suffocation]
attacks:
  - {name: Unarmed, skill: 2}
  - {name: Ground Swell, area: burst, rank: 9}
