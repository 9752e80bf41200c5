"""Encounter and character files."""
