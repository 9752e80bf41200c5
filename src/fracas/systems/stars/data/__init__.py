"""The game's tables."""
