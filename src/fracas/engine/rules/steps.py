"""A step is one rule at work on a scene. An action is a chain of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from fracas.engine.rules.referee import Referee
from fracas.engine.rules.scene import AnyScene

C = TypeVar("C", bound=AnyScene)
N = TypeVar("N", bound=Hashable)
R = TypeVar("R", bound=Hashable)

MAX_CHAIN = 20_000
"""Steps that may follow from one, on the same fighters."""


class Step(ABC, Generic[C, N, R]):
    """A rule with dice or a choice in it. Subclass as a frozen dataclass.

    Its three stages let every way that `resolve` can go be listed once for each set of numbers.
    That list multiplies with each roll, so give a step one or two and chain the rest with
    `scene.followed_by`.
    """

    @abstractmethod
    def assess(self, scene: C) -> N:
        """The few hashable numbers that the roll depends on. Refuse with `scene.require`."""

    @staticmethod
    @abstractmethod
    def resolve(numbers: N, referee: Referee, /) -> R:
        """Roll, ask and explain. Gives a small hashable outcome, such as a degree."""

    @abstractmethod
    def apply(self, scene: C, outcome: R, /) -> C:
        """The scene after that outcome."""


class Effect(ABC, Generic[C]):
    """A rule that leaves nothing to chance. Subclass as a frozen dataclass."""

    @abstractmethod
    def apply(self, scene: C) -> C:
        """The scene afterwards. Refuse with `scene.require`."""


@dataclass(frozen=True)
class Do(Effect[C]):
    """A function of the scene as an effect. Give it a module's function, never a lambda."""

    rule: Callable[[C], C]

    def apply(self, scene: C) -> C:
        return self.rule(scene)


AnyStep = Step[Any, Any, Any] | Effect[Any]
Steps = tuple[AnyStep, ...]
