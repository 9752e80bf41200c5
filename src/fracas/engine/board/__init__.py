"""Where fighters stand: places, distances and areas. It knows no game."""
