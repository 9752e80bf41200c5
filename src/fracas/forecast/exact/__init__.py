"""The true odds of a whole fight, from a sparse solve over its states."""
