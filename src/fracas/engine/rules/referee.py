"""Whom a rule asks for what it cannot know. Who answers decides what the rule does."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum
from typing import Generic, NamedTuple, TypeVar

from fracas.dice import Roll
from fracas.engine.log.events import Modifier, Modifiers, Total
from fracas.names import squashed

V = TypeVar("V", bound=Hashable)


class Role(Enum):
    """The two fighters that a step may touch."""

    ACTOR = 0
    TARGET = 1

    __hash__ = object.__hash__  # Enum's own is written in Python, and roles key hot caches

    @property
    def other(self) -> "Role":
        return TARGET if self is ACTOR else ACTOR


ACTOR = Role.ACTOR
TARGET = Role.TARGET


class Rolled(NamedTuple, Generic[V]):
    value: V
    """What the dice alone gave."""
    total: int
    """With every modifier, the GM's included."""


@dataclass(frozen=True)
class Question:
    """A choice that the rules leave to a fighter. With one choice, nobody is asked."""

    text: str
    choices: tuple[str, ...]
    default: str
    """The answer of a fighter who is not asked: no reaction, no point spent."""
    always: str | None = None
    """The answer of a fighter set to `prompts: always`, if it differs."""
    rule: str = ""
    advised: str | None = None
    """The game's own rule of thumb, which smart tactics follow in place of weighing each choice."""


class Adjustment(NamedTuple):
    """The GM's modifier, waiting for a fighter's next roll, or its next for `purpose`."""

    who: Role
    purpose: str
    modifier: Modifier

    def fits(self, who: Role, purpose: str) -> bool:
        return self.who is who and squashed(self.purpose) in squashed(purpose)


class Referee(ABC):
    """A rule's only source of dice and decisions, and where it explains itself."""

    def __init__(self, adjustments: tuple[Adjustment, ...] = ()) -> None:
        self.adjustments = adjustments

    @abstractmethod
    def roll(self, who: Role, purpose: str, roll: Roll[V], modifiers: Modifiers = ()) -> Rolled[V]:
        """Have `who` roll. Use the `total`, so that the GM's modifiers count."""

    @abstractmethod
    def ask(self, who: Role, question: Question) -> str:
        """One of the question's choices."""

    def judge(self, rule: str, result: str = "", against: Total | None = None) -> None:  # noqa: B027
        """Say what the last roll meant: `judge("H-07", "hit", against=parry)`."""

    def tell(  # noqa: B027
        self, who: Role, rule: str, what: str | Total, result: str = ""
    ) -> None:
        """Log something that took no roll, such as how damage was worked out."""

    def _adjusted(self, who: Role, purpose: str, modifiers: Modifiers) -> Modifiers:
        """Add and use up the GM's modifiers for this roll."""
        if not self.adjustments:
            return modifiers
        used = [a for a in self.adjustments if a.fits(who, purpose)]
        self.adjustments = tuple(a for a in self.adjustments if a not in used)
        return (*modifiers, *(adjustment.modifier for adjustment in used))
