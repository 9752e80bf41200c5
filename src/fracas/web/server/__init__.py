"""Putting the application together, and serving it."""
