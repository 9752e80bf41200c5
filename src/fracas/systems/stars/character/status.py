"""What has happened to a Star or a mob."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Final, Self

from fracas import engine
from fracas.systems.stars.character.sheet import Sheet, Stat
from fracas.systems.stars.options import Options

DAMAGE_OVER_TIME: Final = "damage over time"
DAZED: Final = "dazed"
DEAD: Final = "dead"
ENTANGLED: Final = "entangled"
GUARDING: Final = "guarding"
KNOCKED_OUT: Final = "knocked out"
PRONE: Final = "prone"
UNDER_CARE: Final = "under care"

CONDITIONS: Final[Mapping[str, str]] = {
    DAMAGE_OVER_TIME: "A Star takes 1 damage as each of its turns starts.",
    DAZED: "Cannot take Move actions.",
    DEAD: "Has been finished off.",
    ENTANGLED: "Cannot act. Rolls to get free as each of its turns starts.",
    GUARDING: "Each attack on it loses 1 Success. Cannot move.",
    KNOCKED_OUT: "Helpless for an hour, or until revived.",
    PRONE: "Must stand before it moves.",
    UNDER_CARE: "Rolls to heal Wounds after each 24 hours of rest.",
}

_INTERNAL: Final = {"internal": True}

SHIELD: Final = "Shield"
WAKING: Final = engine.Ongoing("waking", every=engine.HOUR, due=engine.HOUR)


class Gear(StrEnum):
    """What can keep a weapon or a shield from use."""

    STOWED = "stowed"
    DROPPED = "dropped"
    JAMMED = "jammed"
    EMPTY = "empty"
    BROKEN = "broken"

    def of(self, name: str) -> str:
        """As a condition of its owner, so that it shows on the card and can be cleared."""
        return f"{name.lower()} {self}"


@dataclass(frozen=True, kw_only=True)
class Status(engine.Status):
    energy: int = 0
    wounds: int = 0
    extras: int = 0
    lingering: int = field(default=0, metadata=_INTERNAL)
    """Turns of Damage Over Time to come. With 0, the condition lasts until it is cleared."""
    roused: bool = field(default=False, metadata=_INTERNAL)
    """Awake, although its Wounds equal its Vigor."""
    rested: int = field(default=0, metadata=_INTERNAL)
    """Seconds of rest towards the next day of treatment."""
    used: tuple[tuple[str, int], ...] = ()
    """Shots fired since the last reload, and healing items used up, by name."""

    def uses(self, name: str) -> int:
        return dict(self.used).get(name, 0)

    def with_uses(self, name: str, count: int) -> Self:
        used = dict(self.used) | {name: count}
        return self.but(used=tuple(sorted(entry for entry in used.items() if entry[1])))

    def lingering_for(self, turns: int) -> Self:
        """[S-23] A count rather than a timer, so that turns which pass off stage still hurt."""
        return self.gaining(DAMAGE_OVER_TIME).but(lingering=turns)

    def without_lingering(self) -> Self:
        return self.losing(DAMAGE_OVER_TIME).but(lingering=0)


Fighter = engine.Fighter[Sheet, Status]
Scene = engine.Scene[Sheet, Status, Options]


def is_down(fighter: Fighter) -> bool:
    """[S-39] Wounds that equal Vigor knock a Star out. [S-43] A mob lasts while it has Extras."""
    sheet, status = fighter.sheet, fighter.status
    if sheet.is_mob:
        fallen = status.extras <= 0
    else:
        fallen = status.wounds >= sheet.rating(Stat.VIGOR) and not status.roused
    return bool(fallen or KNOCKED_OUT in status.conditions)


def has_shield(fighter: Fighter) -> bool:
    """[S-38] True while a shield takes up one of its hands."""
    return fighter.sheet.shield and Gear.STOWED.of(SHIELD) not in fighter.status.conditions
