"""Changing one side until a fight is as hard as the GM asks."""
