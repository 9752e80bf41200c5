"""Weather, falls, collisions and other harm that nobody aimed."""

import difflib
from dataclasses import dataclass
from typing import Final, Literal, get_args

from pydantic import Field, field_validator

from fracas.engine import (
    ACTOR,
    DAY,
    Action,
    AnyStep,
    Effect,
    Metres,
    Name,
    Ongoing,
    Total,
)
from fracas.names import folded, unknown
from fracas.systems.worlds.body import body
from fracas.systems.worlds.gear import Harm
from fracas.systems.worlds.harm import (
    CRITICAL,
    Shaken,
    Wound,
    damage,
)
from fracas.systems.worlds.levels import DR, GR, PR, RANKS, WK, Level, Trait, level, value
from fracas.systems.worlds.measures import Challenge, metres
from fracas.systems.worlds.sheet import Sheet
from fracas.systems.worlds.status import PHASED, Scene
from fracas.systems.worlds.strikes import harms

# [W-40] Each kind of weather: its condition, the harm that it is, and where it begins to hurt.
WEATHER: Final = {
    "cold": ("freezing", "cold", WK),
    "heat": ("sweltering", "fire", PR),
    "pollution": ("breathing pollution", "poison", DR),
}
_SAME_HARM: Final = {"acid": "corrosives", "heat": "fire", "ice": "cold"}


class Hazard(Action):
    any_time = True
    group = "hazard"


@dataclass(frozen=True)
class Suffer(Effect[Scene]):
    """Put something on the clock."""

    condition: str
    rank: int
    every: int

    def apply(self, scene: Scene) -> Scene:
        return scene.with_actor(scene.actor.status.suffering(self.condition, self.rank, self.every))


@dataclass(frozen=True)
class Weathered(Effect[Scene]):
    """[W-40] A day of it costs its value."""

    weather: Ongoing

    def apply(self, scene: Scene) -> Scene:
        name, rank = self.weather.name, self.weather.rank
        _, harm, least = next(each for each in WEATHER.values() if each[0] == name)
        if scene.actor.status.fallen:
            return scene.with_actor(scene.actor.status.ending(name))
        if rank < least or (harm != "poison" and "Adapted to Vacuum" in body(scene.actor).powers):
            return scene
        return scene.followed_by(
            Wound(ACTOR, "W-40", damage(scene, ACTOR, name, rank, frozenset({harm})))
        )


class Weather(Hazard):
    """Go unprotected in cold, heat or pollution, which costs Health Points each day."""

    verb = "weather"
    rule = "W-40"

    kind: Literal["cold", "heat", "pollution"] = "cold"
    level: Challenge = "Pr"
    """A level, or a temperature such as 50 C."""

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return Suffer(WEATHER[self.kind][0], RANKS[self.level], DAY)


@dataclass(frozen=True)
class Injure(Effect[Scene]):
    name: str
    rank: int
    harms: frozenset[str]

    def apply(self, scene: Scene) -> Scene:
        return scene.followed_by(
            Wound(ACTOR, "W-32", damage(scene, ACTOR, self.name, self.rank, self.harms))
        )


class Hurt(Hazard):
    """Take the value of a level from fire, acid or anything else, less protections."""

    verb = "hurt"
    rule = "W-32"

    level: Challenge
    by: Name = Field("physical", examples=["fire", "cold", "electricity", "corrosives", "sound"])
    """The kind of harm: physical, fire, cold, electricity, corrosives, sound, light..."""

    @field_validator("by")
    @classmethod
    def _is_no_slip(cls, typed: str) -> str:
        """Any word is a kind of harm, but "fier" must not pass a Protection from Fire."""
        kinds = [*get_args(Harm), *_SAME_HARM]
        if folded(typed) not in kinds and difflib.get_close_matches(folded(typed), kinds, 1, 0.75):
            raise ValueError(unknown("kind of harm", typed, kinds))
        return typed

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        kind = folded(self.by)
        return Injure(self.by, RANKS[self.level], harms(_SAME_HARM.get(kind, kind)))


@dataclass(frozen=True)
class Crash(Effect[Scene]):
    """[W-27] [W-84] Hit an obstacle, or turn solid inside one."""

    material: int

    def apply(self, scene: Scene) -> Scene:
        status, now = scene.actor.status, body(scene.actor)
        if PHASED in status.conditions:
            wound = Wound(ACTOR, "W-84", Total("damage from turning solid", value(self.material)))
            return scene.with_actor(status.ending(PHASED)).followed_by(
                wound, Shaken(CRITICAL, ACTOR)
            )
        hardest = max(now.ranks[Trait.ENDURANCE], now.powers.get("Armor", DR))
        if hardest > self.material:
            return scene.noting(
                ACTOR, "W-27", f"is harder than the obstacle, which takes {value(hardest)}"
            )
        wound = Wound(
            ACTOR, "W-27", damage(scene, ACTOR, "obstacle", self.material, harms("physical"))
        )
        return scene.followed_by(wound)


class Collide(Hazard):
    """Be knocked into an obstacle; or while phased, turn solid inside it."""

    verb = "collide"
    rule = "W-27"

    material: Level

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return Crash(RANKS[self.material])


def falling(height: float) -> tuple[int, int]:
    """[W-37] The turns that a fall takes, and its last Speed: it gains a level a turn."""
    for turns, speed in enumerate(range(DR, GR), 1):
        height -= metres(speed)
        if height <= 0:
            return turns, speed
    return GR - DR + int(-(-height // metres(GR))), GR


@dataclass(frozen=True)
class Plummet(Effect[Scene]):
    height: float
    ground: int | None

    def apply(self, scene: Scene) -> Scene:
        turns, speed = falling(self.height)
        note = (
            f"falls {self.height:g} m, landing in turn {turns} at {level(speed, long=True)} speed"
        )
        scene = scene.noting(ACTOR, "W-37", note)
        if self.ground is None:
            return scene.noting(
                ACTOR, "W-37", "the book gives no damage; add `onto` for a Material's"
            )
        return scene.followed_by(Injure("the ground", self.ground, harms("physical")))


class Fall(Hazard):
    """Fall: how long it takes, and what the ground does."""

    verb = "fall"
    rule = "W-37"

    height: Metres
    onto: Level | None = None
    """The Material of the ground, whose value is the damage."""

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return Plummet(self.height, None if self.onto is None else RANKS[self.onto])
