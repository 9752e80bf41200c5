"""What has happened to a character."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, Literal, Self

from fracas import engine
from fracas.systems.blues.character.sheet import Sheet
from fracas.systems.blues.options import Options

Gift = Literal[
    "skill", "blade", "blast", "mind-blast", "hold", "protection", "movement", "extra-attacks"
]
"""What a stunt can give."""

CONDITIONS: Final[Mapping[str, str]] = {
    "airborne": "Off the ground, so it cannot be tripped.",
    "blind": "+6 difficulty on its attacks, and +6 to attackers who can see.",
    "blocking": "May block each hit until its next turn, each try 1 harder.",
    "broken": "An object at 0 Endurance.",
    "controlled": "Does as its controller says, or tries to break free.",
    "dead": "Out of the fight, and beyond rest or a rally.",
    engine.DELAYING: "Keeps its turn for later.",
    "dodging": "May dodge each hit until its next turn, each try 1 harder.",
    "falling": "Lands when the round ends.",
    "forced": "Has used this round's forced action.",
    "held": "Restrained by a power until it breaks free.",
    "helpless": "Cannot act or defend itself. +6 to hit it.",
    "in cover": "+3 difficulty to hit it, under the prone_cover_3 option.",
    "in darkness": "As blind, unless it has super senses.",
    "in fog": "Cannot see its foes: +3 difficulty on its attacks, +3 to attackers who see it.",
    "invisible": "+3 on its attacks, and +3 difficulty to hit it.",
    "mortally hurt": "At minus its maximum Endurance. The GM decides whether it dies.",
    "powers disrupted": "Its activated powers are off until the next turn that it takes.",
    "powers off": "Its activated powers are switched off.",
    "prone": "Needs a movement action to stand.",
    "restrained": "Cannot move. +3 difficulty on its attacks, and +3 to hit it.",
    "running": "+3 difficulty on its tasks.",
    "set up": "The next attack on it gets the bonus from those who coordinated.",
    "sheltered": "Has dived clear of the next hit.",
    "sprinting": "+6 difficulty on its tasks, and +3 difficulty to hit it.",
    "staggered": "Loses its next turn.",
    "surprised": "+3 to hit it until its turn comes. At the start, it acts after the others.",
    "taunted": "Its next task action must be an attack on the taunter.",
    "treated": "Under medical care: heals 1 a day, +3 against radiation, half an acute disease.",
    "turn forfeited": "Gave up its next turn for a forced action.",
    "unaware": "Cannot act, and is surprised, until it notices or is attacked.",
    "unconscious": "Out of the fight. +6 to hit it.",
    "winded": "After a sprint, cannot go faster than a walk.",
}
IN_STRIDE = "in stride"
"""Not shown: it sprinted on its last turn, so it may sprint on."""
GOADED = "goaded"
"""Not shown: it times a taunt, which lasts through the next turn that is really taken."""
STUNT = "stunt"


@dataclass(frozen=True, kw_only=True)
class Status(engine.Status):
    endurance: int
    """What is left after damage of both kinds. It can fall below 0."""
    stunning: int = 0
    """[BB-50] How much of the loss is temporary."""
    stunning_taken: int = field(default=0, metadata={"internal": True})
    """The same as `stunning`, until the GM sets that: so `settle` can tell what was set."""
    plot_points: int = 0
    extra_attacks: int = 0

    lost_brawn: int = 0
    lost_agility: int = 0
    lost_reason: int = 0
    lost_perception: int = 0
    lost_willpower: int = 0
    lost_prowess: int = 0
    lost_accuracy: int = 0
    lost_powers: int = 0

    old_wounds: int = 0
    """How much of the loss has already had its half hour of rest."""
    mending: int = field(default=0, metadata={"internal": True})
    """Seconds towards the next point of slow healing. A second of rest counts seven."""

    # Each of these counts only while its condition lasts.
    defences: int = 0
    """Tries so far, while blocking or dodging."""
    assists: int = 0
    """The bonus, while set up."""
    hold: int = 0
    blindness: int = 0
    control: int = 0
    fall: int = 0
    """The damage rating, while falling."""
    sprints: int = field(default=0, metadata={"internal": True})
    """Rounds in a row, while in stride."""
    stunt: Gift = "skill"
    stunt_rank: int = 0
    """Before any drain."""

    def stunned_by(self, stunning: int) -> Self:
        return self.but(stunning=stunning, stunning_taken=stunning)


Fighter = engine.Fighter[Sheet, Status]
Scene = engine.Scene[Sheet, Status, Options]
