"""What a seat may know of a fight. Everything that a player is sent is filtered here."""
