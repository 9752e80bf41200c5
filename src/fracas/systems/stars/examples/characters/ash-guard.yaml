game: stars
name: Ash Guard
extras: 5
training: trained
attacks:
  - {name: Carbines, range: ranged, traits: [rapid-fire]}
