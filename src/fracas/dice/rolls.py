"""A roll is the quantity that a rule needs: it can be thrown, or listed with its odds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    import icepool

MAX_DEPTH = 20
"""Where an open-ended roll stops, in play and in the odds alike."""

V = TypeVar("V", bound=Hashable)


@dataclass(frozen=True)
class Die:
    """Equally likely faces from `lowest` to `highest`."""

    name: str
    lowest: int
    highest: int
    hint: str = ""
    """How to type it, where that is not plain: "reroll 1s and 2s"."""
    zero_is_highest: bool = False
    """True for dice that print their top face as 0 or 00."""

    @property
    def faces(self) -> range:
        return range(self.lowest, self.highest + 1)

    def distribution(self) -> "icepool.Die[int]":
        import icepool  # slow to import, and playing never needs it

        return icepool.Die(self.faces)


D6 = Die("d6", 1, 6)
D20 = Die("d20", 1, 20)
COIN = Die("coin", 0, 1, hint="1 or H for heads, 0 or T for tails")

Draw = Callable[[], int]
"""Gives the next face of the roll's die."""


class Roll(ABC, Generic[V]):
    """Subclass as a frozen dataclass. `throw` and `distribution` must agree."""

    die: Die

    @property
    @abstractmethod
    def label(self) -> str:
        """What to pick up: "2d6"."""

    @property
    @abstractmethod
    def size(self) -> int | None:
        """How many faces it takes, or None when that depends on what they show."""

    @abstractmethod
    def throw(self, draw: Draw) -> V:
        """The quantity, from faces drawn one at a time."""

    @abstractmethod
    def distribution(self) -> "icepool.Die[Any]":
        """Every quantity that `throw` can give, with its weight."""

    def points(self, value: V) -> int:
        """The number that modifiers add to. Override it when the quantity is no integer."""
        assert isinstance(value, int)
        return value


@dataclass(frozen=True)
class Sum(Roll[int]):
    """The total of some dice."""

    count: int
    die: Die

    @property
    def label(self) -> str:
        return self.die.name if self.count == 1 else f"{self.count}{self.die.name}"

    @property
    def size(self) -> int:
        return self.count

    def throw(self, draw: Draw) -> int:
        return sum(draw() for _ in range(self.count))

    def distribution(self) -> "icepool.Die[int]":
        return self.count @ self.die.distribution()


@lru_cache(maxsize=4096)
def weights(roll: Roll[V]) -> tuple[tuple[V, int], ...]:
    """Each quantity that can come up, with a whole-number weight, lowest first."""
    return tuple((value, weight) for value, weight in roll.distribution().items() if weight)
