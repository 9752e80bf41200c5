"""The one grammar of the terminal, scripts and the API."""
