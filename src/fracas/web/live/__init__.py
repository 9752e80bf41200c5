"""Following a fight as it changes."""
