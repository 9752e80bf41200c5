"""A fight in play: prompts, history and undo, scripts, saved records and recaps."""
