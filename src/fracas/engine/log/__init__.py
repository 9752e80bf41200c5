"""What happened, as data: events, who may see what in them, and their sentences."""
