"""What has happened to a character."""

from dataclasses import dataclass
from typing import Final

from fracas import engine
from fracas.systems.worlds.options import Options
from fracas.systems.worlds.sheet import Sheet

STUNNED: Final = "stunned"
UNCONSCIOUS: Final = "unconscious"
DYING: Final = "dying"

CONDITIONS: Final = {
    STUNNED: "-3 on every Action Roll.",
    UNCONSCIOUS: "Out of the fight until it wakes.",
    DYING: "At 0 Health Points.",
}


@dataclass(frozen=True, kw_only=True)
class Status(engine.Status):
    health: int


Fighter = engine.Fighter[Sheet, Status]
Scene = engine.Scene[Sheet, Status, Options]
