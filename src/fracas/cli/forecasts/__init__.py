"""The commands that foretell: `odds`, `simulate`, `balance` and `sweep`."""
