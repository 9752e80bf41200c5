"""Who is asking and what they may ask: keys, origins, limits and refusals."""
