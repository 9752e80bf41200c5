game: rough-magic
title: Back alley
sides:
  Watch:
    - name: Sergeant Okoro
      agility: 3
      brawn: 2
      presence: 2
      reason: 3
      wears: Thick leather
      skills: {ranged: skilled, perception: skilled}
      attacks: [{weapon: Pistol}]
  Smugglers:
    - name: Tallow Jack
      agility: 3
      brawn: 3
      presence: 2
      reason: 2
      skills: {hand-to-hand: skilled, perception: skilled}
      attacks: [{weapon: Knife}]
