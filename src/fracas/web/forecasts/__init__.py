"""Forecasts for the pages and the API, worked out in a process of their own."""
