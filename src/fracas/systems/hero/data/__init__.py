"""The game's tables, to be proofread against the book row by row."""
