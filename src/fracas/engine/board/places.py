"""Positions and distances, in metres."""

import math
import re
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

FOOT = 0.3048

Point = tuple[float, float]

_UNITS = {
    **dict.fromkeys(("", "m", "metre", "metres", "meter", "meters"), 1.0),
    **dict.fromkeys(("ft", "foot", "feet", "'"), FOOT),
    **dict.fromkeys(("yd", "yard", "yards"), 3 * FOOT),
    **dict.fromkeys(("mi", "mile", "miles"), 5280 * FOOT),
    "km": 1000.0,
}


def _in_metres(typed: object) -> object:
    if not isinstance(typed, str):
        return typed
    match = re.fullmatch(r"\+?(\d+\.?\d*|\.\d+)\s*(\D*)", typed.strip().casefold())
    if match is None or match[2] not in _UNITS:
        raise ValueError(f"{typed[:40]!r} is not a distance. Write 12, 12 m, 30 ft or 2 km.")
    return float(match[1]) * _UNITS[match[2]]


IN_METRES = BeforeValidator(_in_metres)
"""What marks a field as a distance."""
Metres = Annotated[float, Field(ge=0, le=1e12), IN_METRES]
"""A distance, typed in metres or with its unit: "30 ft"."""
Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]


def between(start: Point | None, end: Point | None) -> float | None:
    return None if start is None or end is None else math.dist(start, end)


def shifted(point: Point, start: Point, end: Point, metres: float) -> Point:
    """`point`, moved that far in the direction from `start` to `end`."""
    length = math.dist(start, end)
    x, y = ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (1.0, 0.0)
    return round(point[0] + x * metres, 3), round(point[1] + y * metres, 3)


@dataclass(frozen=True)
class Area:
    """The ground that an action covers, given where the actor stands and aims."""

    shape: Literal["around-target", "around-actor", "cone", "line"]
    size: float
    """The radius, or the length from the actor. A cone is as wide as it is long."""
    width: float = 0.0
    """Of a line."""
    catches_user: bool = False
    """True if the actor is its last target too, when it stands inside."""

    def centre(self, actor: Point, aim: Point) -> Point:
        return aim if self.shape == "around-target" else actor

    def covers(self, point: Point, actor: Point, aim: Point) -> bool:
        if math.dist(point, self.centre(actor, aim)) > self.size + 1e-6:
            return False
        if self.shape in ("around-target", "around-actor") or actor == aim:
            return True
        ahead = shifted((0.0, 0.0), actor, aim, 1000.0)
        x, y = point[0] - actor[0], point[1] - actor[1]
        along = (x * ahead[0] + y * ahead[1]) / 1000
        across = abs(x * ahead[1] - y * ahead[0]) / 1000
        return along >= 0 and across <= (along if self.shape == "cone" else self.width) / 2 + 1e-6
