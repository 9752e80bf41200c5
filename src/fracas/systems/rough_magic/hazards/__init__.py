"""Harm that nobody aimed, and getting better."""
