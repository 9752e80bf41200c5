"""Powers and their effects."""
