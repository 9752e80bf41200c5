"""What a game is written with: sheets, statuses, actions, steps, scenes and referees."""
