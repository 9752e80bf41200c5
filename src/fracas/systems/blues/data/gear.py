"""Weapons and armour by name."""

from collections.abc import Mapping
from typing import Final, Literal, NamedTuple

WeaponName = Literal[
    "knife", "club", "sword", "pistol", "rifle", "shotgun", "gatling gun", "grenade"
]
ArmorName = Literal["light vest", "standard vest", "heavy vest"]


class Weapon(NamedTuple):
    rank: int
    ranged: bool = False
    radius: int = 0
    """In feet, if it explodes."""
    assumed: bool = False
    """True where the rulebook gives no rank."""


WEAPONS: Final[Mapping[WeaponName, Weapon]] = {
    "knife": Weapon(1),
    "club": Weapon(2, assumed=True),
    "sword": Weapon(3, assumed=True),
    "pistol": Weapon(3, ranged=True),
    "rifle": Weapon(4, ranged=True, assumed=True),
    "shotgun": Weapon(4, ranged=True, assumed=True),
    "gatling gun": Weapon(6, ranged=True),
    "grenade": Weapon(5, ranged=True, radius=50),
}
ARMOR: Final[Mapping[ArmorName, int]] = {"light vest": 1, "standard vest": 2, "heavy vest": 3}
