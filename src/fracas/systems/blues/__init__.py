"""Bulletproof Blues, second edition."""

from fracas.systems.blues.game import Blues

__all__ = ["Blues"]
