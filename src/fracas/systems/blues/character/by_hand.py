"""Values and conditions that the GM sets, at the table or in a file."""

from collections.abc import Mapping
from typing import Final, get_args

from fracas.engine import DELAYING, Moment
from fracas.systems.blues.character.sheet import Drainable
from fracas.systems.blues.character.status import Fighter, Status
from fracas.systems.blues.combat import defence, economy, harm
from fracas.systems.blues.combat.teamwork import MOST_HELP
from fracas.systems.blues.hazards.recovery import LOSSES

RANKED: Final[Mapping[str, str]] = {
    "falling": "fall",
    **{bond.condition: bond.field for bond in harm.BONDS.values()},
}
"""Conditions that last for as long as a field holds their rank."""
TALLIES: Final[Mapping[str, str]] = {
    "blocking": "defences",
    "dodging": "defences",
    "set up": "assists",
    **RANKED,
}
"""The number that goes with a condition."""

_COUNTS = (
    *("stunning", "plot_points", "extra_attacks", "old_wounds", "mending", "sprints"),
    *("stunt_rank", *LOSSES, *TALLIES.values()),
)


def impose(fighter: Fighter, condition: str, turns: int | None) -> Status:
    sheet, status = fighter.sheet, fighter.status
    if condition == "mortally hurt":
        return _brought_to(fighter, -sheet.full_endurance - status.stunning)
    if condition == "broken":
        return _brought_to(fighter, 0)
    if condition == "set up" and condition not in status.conditions:
        status = status.but(assists=1)
    if condition in ("blocking", "dodging") and condition not in status.conditions:
        status = defence.guarding(status, condition)
    if turns is not None:
        return status.gaining(condition, turns)
    if condition in economy.TURN_LOSSES:
        return economy.losing_turn(status, condition)
    if condition in economy.UNTIL_NEXT_TURN:
        return economy.until_next_turn(status, condition)
    if condition in ("surprised", "running", "sprinting", DELAYING):
        return status.gaining(condition, 1, Moment.START)
    return status.gaining(condition, 1 if condition == "taunted" else None)


def _brought_to(fighter: Fighter, endurance: int) -> Status:
    status = fighter.status.but(endurance=min(fighter.status.endurance, endurance))
    return settle(Fighter(fighter.sheet, status))


def lift(status: Status, condition: str) -> Status:
    status = status.losing(condition)
    return status.but(**{TALLIES[condition]: 0}) if condition in TALLIES else status


def settle(fighter: Fighter) -> Status:
    """Stunning damage that is set costs Endurance, and a rank that is set brings its condition."""
    sheet, status = fighter.sheet, fighter.status
    status = status.but(**{name: max(0, getattr(status, name)) for name in _COUNTS})
    status = status.but(assists=min(status.assists, MOST_HELP))
    if status.stunning > status.stunning_taken:
        status = status.but(endurance=min(status.endurance, sheet.full_endurance - status.stunning))
    status = status.stunned_by(status.stunning)
    for condition, field in RANKED.items():
        if getattr(status, field):
            status = status.gaining(condition)
    for what in get_args(Drainable):
        status = harm.drained(Fighter(sheet, status), what, 0)
    return harm.regenerating(Fighter(sheet, harm.healed(Fighter(sheet, status), 0)))
