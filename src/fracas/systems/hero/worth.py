"""How much of a threat a fighter still is, for smart tactics."""

from collections.abc import Mapping
from typing import Final

from fracas.engine import staying_power
from fracas.systems.hero.status import Fighter

FULL = 12
"""About how many points of penalty a fresh fighter is from certain defeat."""
STAGGERED = 3
MOST_COUNTED = 8

# The share of its threat that a fighter keeps. Of each row, only the worst counts.
HAMPERED: Final[tuple[Mapping[str, float], ...]] = (
    {"controlled": 0.2, "stunned": 0.65, "compelled": 0.65},
    {"defenseless": 0.7, "vulnerable": 0.9},
    {"unaware": 0.5, "blind": 0.55, "disabled": 0.75, "impaired": 0.9},
    {"prone": 0.85},
)
# The same, for an impairment of one trait.
HAMPERED_ATTACK: Final[Mapping[str, float]] = {"attack disabled": 0.8, "attack impaired": 0.92}


def worth(fighter: Fighter) -> float:
    status = fighter.status
    left = FULL - int(min(status.penalty, MOST_COUNTED)) - STAGGERED * status.holds("staggered")
    share = staying_power(left, FULL)
    if status.eventful:
        for row in HAMPERED:
            share *= next((kept for name, kept in row.items() if status.suffers(name)), 1.0)
        share *= next((kept for name, kept in HAMPERED_ATTACK.items() if status.holds(name)), 1.0)
        lost = sum(loss.points for loss in status.weakened)
        share *= max(0.4, 1 - 0.025 * lost)
    return share
