"""Choosing what a fighter does, for `auto`, advice and the forecasts."""
