"""What has happened to a character."""

from dataclasses import dataclass

from fracas import engine
from fracas.systems.blues.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class Status(engine.Status):
    endurance: int
    """What is left after damage of both kinds. It can fall below 0."""
    stunning: int = 0
    """[BB-50] How much of the loss is temporary."""


class Options(engine.Model):
    """The other readings of the rulebook."""


Fighter = engine.Fighter[Sheet, Status]
Scene = engine.Scene[Sheet, Status, Options]
