"""Attributes, skills, difficulties, ranges and what each rank can do."""

import math
from collections.abc import Mapping
from typing import Final, Literal

from fracas.dice import Die, Sum

Attribute = Literal["agility", "brawn", "presence", "reason", "power-level"]
Skill = Literal[
    "hand-to-hand", "ranged", "mental", "athletics", "perception", "deception", "survival",
    "culture", "finesse", "performance",
]  # fmt: skip
Training = Literal["unskilled", "skilled", "expertise"]
Difficulty = Literal["routine", "moderate", "remarkable", "extreme", "inconceivable"]
Band = Literal["short", "medium", "long", "extreme"]

BONUS: Final = 3
"""[RM-21] Every bonus and every penalty is this size, and they add up."""
BASE_DV: Final = 8
REACH: Final = 1.0

ATTRIBUTES: Final[Mapping[Attribute, str]] = {
    "agility": "Agility",
    "brawn": "Brawn",
    "presence": "Presence",
    "reason": "Reason",
    "power-level": "Power Level",
}

USUAL_ATTRIBUTE: Final[Mapping[str, Attribute]] = {
    "hand-to-hand": "brawn",
    "ranged": "agility",
    "mental": "presence",
    "athletics": "agility",
    "perception": "reason",
    "deception": "presence",
    "survival": "presence",
    "culture": "reason",
    "finesse": "agility",
    "performance": "presence",
}


class _Rerolled(Sum):
    """Two dice, each thrown until it shows a face that counts."""

    @property
    def label(self) -> str:
        return f"2d6 {'with Expertise' if self.die.lowest > 1 else 'unskilled'}"


# [RM-12]
DICE: Final[Mapping[Training, Sum]] = {
    "unskilled": _Rerolled(2, Die("d6", 1, 4, hint="unskilled: reroll 5s and 6s")),
    "skilled": Sum(2, Die("d6", 1, 6)),
    "expertise": _Rerolled(2, Die("d6", 3, 6, hint="Expertise: reroll 1s and 2s")),
}

# [RM-15] A routine task takes no roll.
DIFFICULTIES: Final[Mapping[Difficulty, int]] = {
    "moderate": 12,
    "remarkable": 15,
    "extreme": 18,
    "inconceivable": 21,
}

# [RM-28] Each band's outer edge, in metres.
BANDS: Final[Mapping[Band, float]] = {"short": 10, "medium": 100, "long": 1000, "extreme": math.inf}

# Metres in one move, by rank from 0.
MOVES: Final = (1, 2, 4, 7, 13, 40, 130, 400, 1300, 4000, 13000)
Pace = Literal["walk", "run", "sprint"]
PACES: Final[Mapping[Pace, int]] = {"walk": 1, "run": 2, "sprint": 6}


def band_at(metres: float) -> Band:
    return next(band for band, edge in BANDS.items() if metres <= edge)


def spell_band(power_level: int) -> Band:
    """[RM-28] One band for every two Power Levels."""
    return list(BANDS)[min(3, max(0, power_level - 1) // 2)]


def move_at(rank: int) -> int:
    return MOVES[min(rank, len(MOVES) - 1)]


def lift_at(brawn: int) -> int:
    """Kilograms."""
    return 25 << brawn


def throw_distance(brawn: int, mass: float) -> int:
    """[RM-47] Metres, by the Brawn left once the mass is lifted; 0 if there is too little."""
    needed = min(range(40), key=lambda rank: abs(lift_at(rank) - mass))
    return 1 << (brawn - needed) if brawn >= needed else 0
