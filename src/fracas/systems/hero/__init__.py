"""d20 Hero: super-powered fights with a d20, degrees of failure and no hit points."""

from fracas.systems.hero.game import Hero

__all__ = ["Hero"]
