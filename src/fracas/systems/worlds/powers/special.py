"""Actions that only some characters have."""

from abc import abstractmethod
from typing import ClassVar, Self

from fracas.engine import Action
from fracas.systems.worlds.character.body import Body, body, usual
from fracas.systems.worlds.character.sheet import Sheet
from fracas.systems.worlds.character.status import Scene


class Special(Action):
    """It is offered to a sheet that has the means, and refused to a fighter now without them."""

    lacking: ClassVar[str]
    """The reason for refusing it."""

    @staticmethod
    @abstractmethod
    def has_means(now: Body) -> bool: ...

    @classmethod
    def offered(cls, sheet: Sheet) -> list[Self]:
        return [cls()] if cls.has_means(usual(sheet)) else []

    def spend(self, scene: Scene) -> Scene:
        scene.require(self.has_means(body(scene.actor)), self.rule, self.lacking)
        return scene
