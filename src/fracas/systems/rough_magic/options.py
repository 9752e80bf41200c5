"""The readings of the rulebook that a table may choose between."""

from typing import Literal

from fracas.engine import Model


class Options(Model):
    damage: Literal["flat", "margin", "by_type"] = "flat"
    """A hit costs 1; or 1 more per 3 of margin; or 1 more per 2 of margin (per 4 if mental)."""
    margin_players_only: bool = False
    """Only player characters add damage for their margin."""
    rolled_defence: bool = False
    """Defenders roll their own dice in place of the 8."""
    combine_highest: bool = False
    """Combined effort raises the highest roll, not the lowest."""
    wounded_defence: bool = False
    """The penalty at 1 Endurance lowers defence too."""
    slam_no_damage: bool = False
    """A slam only knocks its target down."""
