"""Plain fighters for the tests: 3 in everything and 20 Endurance, unless a test says otherwise."""

import pytest

import fracas
from fracas.errors import IllegalActionError
from fracas.systems.blues.character.sheet import ATTRIBUTES
from tests.support import log, table

HIT, MISS = [4, 4], [3, 4]
"""The least that hits, and the most that misses, between equals."""


def person(name, **fields):
    return {"name": name, "endurance": 20, **dict.fromkeys(ATTRIBUTES, 3), **fields}


def blast(rank, **fields):
    return [{"name": "Blast", "range": "ranged", "rank": rank, **fields}]


def duel(ann=None, bob=None, **settings):
    """Ann against Bob. Ann goes first."""
    return table("blues", person("Ann", **ann or {}), person("Bob", **bob or {}), **settings)


def melee(ours, theirs, **settings):
    return table("blues", ours, theirs, **settings)


def said(fight, command, *dice):
    """The log of a command. Every face given must be used, and no others are rolled."""
    return "\n".join(log(fight.do(command, dice=[face for pair in dice for face in pair])))


def rolls(fight, command, *dice):
    """The total and the difficulty of each roll."""
    events = fight.do(command, dice=[face for pair in dice for face in pair])
    return [(event.total, event.target_number) for event in events if event.kind == "roll"]


def endurance(fight, name):
    return fight.fight.status(name)["endurance"]


def conditions(fight, name):
    return fight.fight.status(name)["conditions"]


def pending(fight):
    return fight.state()["pending"]


def turn(fight):
    return fight.fight.round, fight.fight.turn


def onward(fight, turns=1):
    for _ in range(turns):
        fight.do("next")


def chances(fight, command):
    found = {}
    for outcome in fracas.odds(fight.fight, command)[0].results:
        found[outcome.result] = found.get(outcome.result, 0) + outcome.chance
    return found


def refusal(fight, command):
    """The rule that forbids a command. No die is rolled, and nothing changes."""
    before = fight.fight
    with pytest.raises(IllegalActionError) as caught:
        fight.do(command, dice=[])
    assert fight.fight is before
    return caught.value.rule
