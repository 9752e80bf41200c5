"""Damage codes, weapon traits, and the weapons and armour that have a name."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Final, Literal, NamedTuple


class Code(StrEnum):
    BLUE = "blue"
    YELLOW = "yellow"
    ORANGE = "orange"
    RED = "red"

    def raised(self, steps: int) -> "Code":
        """[S-10] That many codes up or down, stopping at Blue and at Red."""
        ladder = list(Code)
        return ladder[max(0, min(ladder.index(self) + steps, len(ladder) - 1))]


# [S-10] Damage for each Success.
DAMAGE: Final[Mapping[Code, int]] = {Code.BLUE: 1, Code.YELLOW: 3, Code.ORANGE: 5, Code.RED: 7}

Training = Literal["untrained", "trained", "elite"]

# [S-42]
MOB_CODES: Final[Mapping[Training, Code]] = {
    "untrained": Code.YELLOW,
    "trained": Code.ORANGE,
    "elite": Code.RED,
}


class Trait(StrEnum):
    ACCURATE = "accurate"
    BRUTAL = "brutal"
    DAMAGE_OVER_TIME = "damage-over-time"
    ENTANGLE = "entangle"
    HEAVY = "heavy"
    HEAVY_THROWN = "heavy-thrown"
    LIGHT = "light"
    LIGHT_THROWN = "light-thrown"
    MAKESHIFT = "makeshift"
    MAYHEM = "mayhem"
    RADIUS = "radius"
    RAPID_FIRE = "rapid-fire"
    REACH = "reach"
    SILENT = "silent"
    STUN = "stun"
    TWO_HANDED = "two-handed"
    UNRELIABLE = "unreliable"
    VELOCITY = "velocity"
    VERSATILE = "versatile"


Range = Literal["close", "ranged"]

# Traits that make a weapon ranged unless its sheet says otherwise.
RANGED_BY_NATURE: Final = frozenset({Trait.LIGHT_THROWN, Trait.HEAVY_THROWN, Trait.MAYHEM})

# Traits that work at one range only, and the rule that says so.
ONLY_AT: Final[Mapping[Trait, tuple[Range, str]]] = {
    Trait.SILENT: ("ranged", "S-13"),
    Trait.MAKESHIFT: ("close", "S-15"),
    Trait.UNRELIABLE: ("ranged", "S-21"),
    Trait.MAYHEM: ("ranged", "S-30"),
}


class Listed(NamedTuple):
    code: Code
    range: Range
    traits: tuple[Trait, ...] = ()


UNARMED: Final = "unarmed"

# [S-11]
WEAPONS: Final[Mapping[str, Listed]] = {
    UNARMED: Listed(Code.BLUE, "close"),
    "rock": Listed(Code.BLUE, "ranged"),
    "chair": Listed(Code.BLUE, "close", (Trait.MAKESHIFT,)),
    "pool cue": Listed(Code.BLUE, "close", (Trait.MAKESHIFT,)),
    "shiv": Listed(Code.BLUE, "close", (Trait.MAKESHIFT,)),
    "dagger": Listed(Code.YELLOW, "close", (Trait.LIGHT,)),
    "hunting knife": Listed(Code.YELLOW, "close", (Trait.LIGHT,)),
    "machete": Listed(Code.YELLOW, "close"),
    "shortsword": Listed(Code.YELLOW, "close"),
    "hand axe": Listed(Code.YELLOW, "close"),
    "bow": Listed(Code.YELLOW, "ranged", (Trait.TWO_HANDED,)),
    "pistol": Listed(Code.YELLOW, "ranged"),
    "throwing dagger": Listed(Code.YELLOW, "ranged", (Trait.LIGHT_THROWN,)),
    "shuriken": Listed(Code.YELLOW, "ranged", (Trait.LIGHT_THROWN,)),
    "throwing axe": Listed(Code.YELLOW, "ranged", (Trait.HEAVY_THROWN,)),
    "throwing hammer": Listed(Code.YELLOW, "ranged", (Trait.HEAVY_THROWN,)),
    "longsword": Listed(Code.ORANGE, "close"),
    "battleaxe": Listed(Code.ORANGE, "close"),
    "heavy pistol": Listed(Code.ORANGE, "ranged"),
    "shotgun": Listed(Code.ORANGE, "ranged", (Trait.TWO_HANDED, Trait.VELOCITY)),
    "rifle": Listed(Code.ORANGE, "ranged", (Trait.TWO_HANDED,)),
    "sniper rifle": Listed(Code.ORANGE, "ranged", (Trait.ACCURATE, Trait.TWO_HANDED)),
    "light machine gun": Listed(Code.ORANGE, "ranged", (Trait.RAPID_FIRE, Trait.TWO_HANDED)),
    "grenade": Listed(Code.ORANGE, "ranged", (Trait.RADIUS,)),
    "greatsword": Listed(Code.RED, "close", (Trait.TWO_HANDED,)),
    "greataxe": Listed(Code.RED, "close", (Trait.TWO_HANDED,)),
    "rocket launcher": Listed(Code.RED, "ranged", (Trait.RADIUS, Trait.TWO_HANDED)),
    "flamethrower": Listed(Code.RED, "ranged", (Trait.DAMAGE_OVER_TIME, Trait.TWO_HANDED)),
    "heavy machine gun": Listed(Code.RED, "ranged", (Trait.RAPID_FIRE, Trait.TWO_HANDED)),
}

# [S-36] Armor Ratings.
ARMOR: Final[Mapping[str, int]] = {
    "padded cloth": 1,
    "reinforced clothing": 1,
    "leather": 2,
    "chainmail": 3,
    "flak jacket": 3,
    "half-plate": 4,
    "riot gear": 4,
    "full plate": 5,
    "advanced armor": 5,
}
ARMOR_CLASSES: Final = ("None", "Very Light", "Light", "Medium", "Heavy", "Very Heavy")
MEDIUM_ARMOR: Final = 3

if TYPE_CHECKING:
    WeaponName = str
    ArmorName = str
else:
    WeaponName = Literal[tuple(WEAPONS)]
    ArmorName = Literal[tuple(ARMOR)]
