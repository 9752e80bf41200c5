"""A fight, and how it moves on: the order of turns, the clock, dice and choices."""
