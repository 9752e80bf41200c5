"""One or two values against the share of wins."""
