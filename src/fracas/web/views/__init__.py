"""What the pages and the API show, as plain data."""
