"""Ann attacks at +3 with any combat skill. Bob's DV is 11 against everything."""

from contextlib import contextmanager

import pytest

import fracas
from fracas.errors import IllegalActionError
from tests.support import log, table

SKILLED = dict.fromkeys(
    ("hand-to-hand", "ranged", "mental", "athletics", "perception", "deception", "survival"),
    "skilled",
)
ATTACKS = [
    {"name": "Fist"},
    {"name": "Sling", "range": "ranged", "band": "short"},
    {"name": "Glare", "range": "ranged", "type": "mental"},
]


def person(name, **changes):
    """3 in every attribute, and so 6 Endurance."""
    ranks = dict.fromkeys(("agility", "brawn", "presence", "reason"), 3)
    return {"name": name, **ranks, "skills": SKILLED, "attacks": ATTACKS, **changes}


def duel(ann=None, bob=None, ask=False, **options):
    return fight(person("Ann", **ann or {}), person("Bob", **bob or {}), ask, **options)


def fight(first, second, ask=False, **options):
    return table("rough-magic", first, second, options=options, ask=ask)


def armed(**attack):
    return {"attacks": [{"name": "It", **attack}]}


def endurance(game, name="Bob"):
    return game.fight.status(name)["endurance"]


def conditions(game, name="Bob"):
    return game.fight.status(name)["conditions"]


def roll(game, command, dice=(3, 3)):
    """The first roll that a command makes."""
    return next(event for event in game.do(command, dice=dice) if event.kind == "roll")


def added(game, command):
    """All that is added to the dice."""
    event = roll(game, command)
    return event.total - event.value


def dv(game, command):
    return roll(game, command).target_number


def told(game, command, dice=()):
    return "\n".join(log(game.do(command, dice=dice)))


def chances(game, command):
    """Of each result that the game names."""
    found = {}
    for outcome in fracas.odds(game.fight, command)[0].results:
        found[outcome.result] = found.get(outcome.result, 0) + outcome.chance
    return found


def pass_turns(game, count=2):
    for _ in range(count):
        game.do("next")


@contextmanager
def refused(game, rule, reason=None):
    before = game.fight
    with pytest.raises(IllegalActionError, match=reason) as caught:
        yield
    assert caught.value.rule == rule
    assert game.fight is before
