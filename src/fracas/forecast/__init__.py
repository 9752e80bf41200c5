"""Foretelling: exact odds of an action, and how whole fights will go."""
