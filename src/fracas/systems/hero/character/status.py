"""What has happened to a fighter, and the conditions that follow from it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Self

from pydantic import Field

from fracas import engine
from fracas.engine import Moment
from fracas.systems.hero.character.sheet import Sheet
from fracas.systems.hero.character.traits import DEFENSES
from fracas.systems.hero.combat.blows import Ladder
from fracas.systems.hero.data.conditions import CONDITIONS, PARTS, SUPERSEDED_BY
from fracas.systems.hero.options import Options

BRUISING = ("dazed", "staggered")
"""The conditions of a fight with nothing in it but Damage."""
_BRUISES = (("dazed", 1, Moment.END), ("staggered", None, Moment.END))
_FRESH_DAZE = engine.Status().gaining("dazed", 1).timers
Count = Annotated[int, Field(ge=0)]
INTERNAL = {"internal": True}


@dataclass(frozen=True, order=True)
class Affliction:
    """An Affliction that has taken hold. Its name is the `cause` of its conditions."""

    name: str
    rank: int
    overcome_by: str
    ladder: Ladder
    degree: int
    progressive: bool = False
    lasting: bool = False
    """A disease's: checked each day, not each turn."""

    def __post_init__(self) -> None:
        if self.overcome_by not in DEFENSES or not 1 <= self.degree <= len(self.ladder):
            raise ValueError("An Affliction needs a defense, and a degree that its ladder has.")


@dataclass(frozen=True, order=True)
class Loss:
    """Character points that a Weaken has taken from a trait."""

    trait: str
    points: int
    cause: str = ""
    """The hazard that keeps them from coming back."""


@dataclass(frozen=True, kw_only=True)
class Status(engine.Status):
    penalty: Count = 0
    """Taken from resistance checks against Damage."""
    victory_points: Count = 0
    luck: Count = 0
    guard: int = 0
    """What a trade adds to Dodge and Parry until the next turn."""
    recovered: bool = False
    afflictions: tuple[Affliction, ...] = ()
    weakened: tuple[Loss, ...] = ()
    readied: str = field(default="", metadata=INTERNAL)
    """While `readied`, the verb that waits."""
    borrowed: str = field(default="", metadata=INTERNAL)
    """While `inspired`, the advantage."""
    eventful: bool = field(default=False, metadata=INTERNAL)
    """False promises no guard, no loss, and no condition but Damage's own daze and stagger.

    A plain attack reads this in place of some thirty conditions, which keeps simulation fast.
    """

    def gaining(
        self, condition: str, turns: int | None = None, at: Moment = Moment.END, cause: str = ""
    ) -> Self:
        if self.eventful or cause or (condition, turns, at) not in _BRUISES:
            status = super().gaining(condition, turns, at, cause).but(eventful=True)
            if condition == "incapacitated":  # it falls, and is still down when it comes round
                return status.but(conditions=status.conditions | {"prone"})
            return status
        # The only timer that it can have is an earlier daze, so none needs to be read.
        status = self.but(conditions=self.conditions | {condition})
        return status.but(timers=_FRESH_DAZE) if turns else status

    def reviewed(self) -> Self:
        """With `eventful` worked out afresh."""
        timers = [timer.but(turns=1) if timer.turns == 0 else timer for timer in self.timers]
        usual = tuple(timers) == (_FRESH_DAZE if "dazed" in self.conditions else ())
        usual = usual and all(name in BRUISING for name in self.conditions)
        eventful = bool(not usual or self.guard or self.weakened)
        return self if eventful == bool(self.eventful) else self.but(eventful=eventful)

    def holds(self, condition: str) -> bool:
        """True if it has that very condition, and not just as a part of another."""
        return bool(self.eventful or condition in BRUISING) and condition in self.conditions

    def suffers(self, condition: str) -> str:
        """The condition that it holds which is, or includes, this one. Empty if none."""
        for source in (_SOURCES if self.eventful else _BRUISING_SOURCES)[condition]:
            if source in self.conditions:
                return source
        return ""

    def owns(self, condition: str) -> bool:
        """True if it has the condition for more than an Affliction's or a hold's sake."""
        if not self.holds(condition):
            return False
        if not self.eventful:
            return True
        causes = [timer.cause for timer in self.timers if timer.condition == condition]
        return not causes or "" in causes

    def shedding(self, condition: str) -> Self:
        """Without the condition, except so far as a cause still holds it."""
        kept = [t for t in self.timers if t.condition == condition and t.cause]
        status = self.losing(condition)
        for timer in kept:
            status = status.gaining(condition, cause=timer.cause)
        return status

    def on_clock(self, *names: str) -> engine.Ongoing | None:
        return next((ongoing for ongoing in self.ongoing if ongoing.name in names), None)

    def each_round(self, name: str) -> Self:
        """With this falling due at the end of each of its turns, unless it already does."""
        if self.on_clock(name):
            return self
        return self.starting(engine.Ongoing(name, engine.ROUND_SECONDS, engine.ROUND_SECONDS))


Fighter = engine.Fighter[Sheet, Status]
Scene = engine.Scene[Sheet, Status, Options]


def _parts(condition: str) -> Iterator[str]:
    for part in PARTS.get(condition, ()):
        yield part
        yield from _parts(part)


# Surprised is last in PARTS, so that Uncanny Dodge sees any other reason to be vulnerable first.
_SOURCES = {
    name: (name, *(whole for whole in PARTS if name in _parts(whole))) for name in CONDITIONS
}
_BRUISING_SOURCES = {
    name: tuple(source for source in sources if source in BRUISING)
    for name, sources in _SOURCES.items()
}


def outermost(conditions: Iterable[str]) -> set[str]:
    """[H-27] The conditions without those that are part of another, or superseded."""
    held = set(conditions)
    if "dead" in held:
        return {name for name in held if name == "dead" or name not in CONDITIONS}
    parts = {part for name in held for part in _parts(name)}
    if "restrained" in held:
        parts.add("immobile")
    present = held | parts
    return {name for name in held - parts if present.isdisjoint(SUPERSEDED_BY.get(name, ()))}
