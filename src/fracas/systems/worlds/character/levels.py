"""Levels. The rules work on a level's rank: its modifier, plus 6 for each magnitude."""

import re
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, Final, Literal

from pydantic import BeforeValidator, Field

from fracas.engine import shorthand
from fracas.names import unknown

# [W-01] Each level's abbreviation, name and value, from rank -3 up.
LEVELS: Final = (
    ("Dr", "Dreadful", 1),
    ("Wk", "Weak", 2),
    ("Pr", "Poor", 4),
    ("Cm", "Common", 6),
    ("Gd", "Good", 10),
    ("Gr", "Great", 15),
    ("Ou", "Outstanding", 20),
    ("Ex", "Extraordinary", 30),
    ("Ph", "Phenomenal", 40),
    ("Fa", "Fantastic", 60),
    ("Wo", "Wondrous", 100),
)
DR, WK, PR, CM, GD, GR, OU, EX, PH, FA, WO = range(-3, 8)
PER_MAGNITUDE: Final = 6
MAX_MAGNITUDE: Final = 6
MAX_RANK: Final = WO + PER_MAGNITUDE * MAX_MAGNITUDE

LEVEL_NAMES: Final = [word for entry in LEVELS for word in entry[:2]]
_WORDS = {word.casefold(): DR + n for n, level in enumerate(LEVELS) for word in level[:2]}
_TYPED = re.compile(
    r"(?:m(?:agnitude)?\s*([0-9]{1,9})[\s\\/]*)?([a-z]+)"
    r"\s*(?:\(([-+]?[0-9]{1,3})\)\s*\(([0-9]{1,3})\))?"
)


class Trait(StrEnum):
    BRAWLING = "brawling"
    AGILITY = "agility"
    STRENGTH = "strength"
    ENDURANCE = "endurance"
    WILLPOWER = "willpower"
    INTELLIGENCE = "intelligence"
    PERCEPTION = "perception"
    RESOURCEFULNESS = "resourcefulness"


PHYSICAL: Final = tuple(Trait)[:4]
MENTAL: Final = tuple(Trait)[4:]


def magnitude(rank: int) -> int:
    """[W-02] The lowest magnitude at which a rank can be written."""
    return max(0, (rank - GR) // PER_MAGNITUDE)


def value(rank: int) -> int:
    """[W-02] Ten times as much for each magnitude. Below Dreadful there is nothing left."""
    if rank < DR:
        return 0
    order = magnitude(rank)
    return int(LEVELS[rank - PER_MAGNITUDE * order - DR][2] * 10**order)


def level(rank: int, long: bool = False) -> str:
    """As it is written: "Gd", "M1 Gr", or in full, "Good"."""
    order = magnitude(rank)
    short, full, _ = LEVELS[max(rank, DR) - PER_MAGNITUDE * order - DR]
    return (f"M{order} " if order else "") + (full if long else short)


def felt(points: int, order: int) -> int:
    """[W-03] Something of a higher magnitude feels only whole tens, hundreds and so on."""
    return points - points % int(10**order)


def across(rank: int, order: int) -> tuple[int, int]:
    """[W-03] A rank's modifier and value, as they are written at another magnitude."""
    return rank - PER_MAGNITUDE * order, value(rank) // int(10**order)


def _parts(typed: str) -> re.Match[str] | None:
    return _TYPED.fullmatch(typed.strip().casefold().replace("−", "-"))


def is_level(typed: str) -> bool:
    """Whether it names one, though its magnitude or its figures may be wrong."""
    match = _parts(typed)
    return match is not None and match[2] in _WORDS


def rank_of(typed: str) -> int:
    """The rank of `Gd`, `good`, `M1 Good` or `Gd(+1)(10)`."""
    match = _parts(typed)
    if match is None or match[2] not in _WORDS:
        hint = "Levels are Dr, Wk, Pr, Cm, Gd, Gr, Ou, Ex, Ph, Fa, Wo, then M1 Gr and so on."
        near = unknown("level", typed, LEVEL_NAMES) if match else f"{typed[:40]!r} is not a level."
        raise ValueError(f"{near} {hint}")
    order, rank = int(match[1] or 0), _WORDS[match[2]]
    if match[3] and (int(match[3]), int(match[4])) != (rank, value(rank)):
        raise ValueError(f"{level(rank, long=True)} is ({rank:+})({value(rank)}). Write one level.")
    if order > MAX_MAGNITUDE:
        raise ValueError(f"The highest magnitude is M{MAX_MAGNITUDE}.")
    if order and rank < PR:
        raise ValueError(f"M{order} begins at Poor. Write M{order - 1} Ex or M{order} Pr.")
    return rank + PER_MAGNITUDE * order


_ANY_WORD = "|".join(f"[{word[0].upper()}{word[0]}]{word[1:]}" for word in _WORDS)


@shorthand(Annotated[str, Field(pattern=rf"^([Mm][1-{MAX_MAGNITUDE}] )?({_ANY_WORD})( ?\(.*\))?$")])
def _spelt(typed: object) -> object:
    return level(rank_of(str(typed)))


RANKS: Final = {level(rank): rank for rank in range(DR, MAX_RANK + 1)}
_IN_FULL: Final[dict[str, Any]] = {
    "x-labels": {short: level(rank, long=True) for short, rank in RANKS.items()}
}

if TYPE_CHECKING:
    Level = str
else:
    Level = Annotated[
        Literal[tuple(RANKS)], Field(json_schema_extra=_IN_FULL), BeforeValidator(_spelt)
    ]


def split_levels(text: str) -> list[str]:
    """The levels in a line, keeping `M1 Gr` whole."""
    return re.findall(r"(?i)(?:m[0-9]+[\s\\]+)?[^\s,]+", text)


def whole_levels(typed: object) -> object:
    """Rejoin the words of a typed list, where `M1 Gr` has been split in two."""
    if not isinstance(typed, list | tuple) or not all(isinstance(word, str) for word in typed):
        return typed
    return split_levels(" ".join(typed))
