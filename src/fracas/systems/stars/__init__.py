"""Stars and Extras: pools of d6, Energy before Wounds, and mobs that fall by the handful."""

from fracas.systems.stars.game import Stars

__all__ = ["Stars"]
