"""What a character is, and what has happened to it."""
