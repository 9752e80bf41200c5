"""What has happened to a fighter, and the conditions that it may be in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, Literal

from fracas import engine
from fracas.systems.rough_magic.character.sheet import Sheet
from fracas.systems.rough_magic.data.gear import Arm
from fracas.systems.rough_magic.data.tables import ATTRIBUTES, Attribute
from fracas.systems.rough_magic.options import Options

Affliction = Literal[
    "asleep", "controlled", "cowering", "fleeing", "blinded", "bound", "restrained", "transformed"
]  # fmt: skip
"""The lasting effects, gravest first."""
Remedy = Literal["athletics", "mental", "perception", "survival"]

GRAPPLE: Final = "grapple"
_INTERNAL: Final = {"internal": True}

CONDITIONS: Final[Mapping[str, str]] = {
    "ambushing": "Has the drop on its foes: +3 to initiative.",
    "asleep": "Helpless, but may try to break out.",
    "blinded": "−3 to hand-to-hand attacks and physical defence. Other attacks fail.",
    "bound": "Restrained by a spell or a net until it breaks out.",
    "controlled": "Its mind is not its own. It may only try to break out.",
    "cover": "+3 to defence, until it moves.",
    "cowering": "Terrified: −3 to defence, and it may only try to recover.",
    "dead": "Gone for good, as its player and the GM agreed.",
    "disarmed": "A weapon has been knocked or taken from its hand.",
    "distracted": "−3 to its next attack or defence, whichever comes first.",
    "dodging": "+3 to defence until it next takes a turn.",
    "fleeing": "Terrified: +3 to defence, and it may only run or try to recover.",
    "helpless": "Makes no rolls. Every attack hits it.",
    "moving": "Moved on its last turn: −3 to defence against a slam.",
    "prone": "−3 to defence hand-to-hand, +3 against ranged and mental attacks.",
    "restrained": "Cannot move. −3 to defence and to every roll but an escape.",
    "running": "+3 to defence and −3 to rolls until it next takes a turn.",
    "sprinting": "+3 to defence, and its rolls fail, until it next takes a turn.",
    "surprised": "−3 to attacks and defence until it has taken a turn.",
    "transformed": "Changed as the GM describes, until it breaks out.",
    "unconscious": "Makes no rolls. Every attack hits it.",
    "underwater": "−3 to attacks.",
    "unseen": "Others cannot perceive it: it is harder to hit and to defend against.",
    "unshielded": "Its Arcane Shield or Force Field is switched off.",
    **{f"{name} surge": f"+1 {title}." for name, title in ATTRIBUTES.items()},
}


@dataclass(frozen=True, order=True)
class Lasting:
    """How to break out of a condition that an attack left."""

    condition: Affliction
    remedy: Remedy
    dv: int


@dataclass(frozen=True, kw_only=True)
class Status(engine.Status):
    endurance: int
    plot_points: int = 0
    stun: int = 0
    """The part of its lost Endurance that stunning attacks took."""
    lingering: int = 0
    """The part that a short rest has already failed to restore."""
    agility_lost: int = 0
    brawn_lost: int = 0
    presence_lost: int = 0
    reason_lost: int = 0
    power_level_lost: int = 0
    lasting: tuple[Lasting, ...] = ()
    dropped: tuple[str, ...] = ()
    """The attacks whose weapons are out of its hands."""
    seized: tuple[str, ...] = ()
    """Those of them that somebody else holds."""
    taken: tuple[Arm, ...] = ()
    """The weapons that it has taken from others."""
    turns_owed: int = 0
    """Turns given up for forced actions, and not yet skipped."""
    has_forced: bool = field(default=False, metadata=_INTERNAL)
    """True once it has forced an action this round."""
    falling: int = 0
    """The damage that awaits it at the end of the round."""
    stunt: str = field(default="", metadata=_INTERNAL)
    """The skill that a power stunt lends it."""
    progress: int = 0
    """Successes so far in an extended task."""


def lost_field(attribute: Attribute) -> str:
    return f"{attribute.replace('-', '_')}_lost"


Fighter = engine.Fighter[Sheet, Status]
Scene = engine.Scene[Sheet, Status, Options]
