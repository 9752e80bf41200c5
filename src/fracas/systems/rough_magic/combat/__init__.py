"""A turn of a fight: attacks, manoeuvres, movement and harm."""
