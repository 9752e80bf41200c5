"""Rough Magic, fourth edition."""

from fracas.systems.rough_magic.game import RoughMagic

__all__ = ["RoughMagic"]
