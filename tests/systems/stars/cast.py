"""Fighters and short cuts for the tests of Stars and Extras."""

from fractions import Fraction

import pytest

import fracas
from fracas.errors import IllegalActionError
from tests import support

TRAINED = ["combat-training+"]


def star(name, *traits, code="yellow", weapon=None, **fields):
    """Vigor 3, Agility 2, Energy 30, and one weapon, the Tool, with these traits."""
    attack = {"name": "Tool", "code": code, "traits": list(traits), **(weapon or {})}
    return {"name": name, "vigor": 3, "agility": 2, "energy": 30, "attacks": [attack], **fields}


def gunner(name, *traits, weapon=None, **fields):
    return star(name, *traits, weapon={"range": "ranged", **(weapon or {})}, **fields)


def mob(name, extras, **fields):
    return {"name": name, "extras": extras, **fields}


def fight(first, second=None, **options):
    """The first side acts first. The second is a plain Star called Bo, unless given."""
    return support.table("stars", first, second or star("Bo"), options=options)


def status(table, name):
    return table.state()["fighters"][name]


def energy(table, name="Bo"):
    return status(table, name)["energy"]


def conditions(table, name):
    return status(table, name)["conditions"]


def next_round(table):
    for _ in table.fight.members:
        table.do("next")


def chances(table, command, field=None):
    """The odds for the first target, by a field of its status or else by the result's name."""
    found = {}
    for outcome in fracas.odds(table.fight, command)[0].results:
        key = outcome.status[field] if field else outcome.result
        found[key] = found.get(key, Fraction()) + outcome.chance
    return found


def refused(table, command, rule):
    """Check that the rule refuses the command, and that nothing changes."""
    before = table.fight
    with pytest.raises(IllegalActionError) as refusal:
        table.do(command)
    assert refusal.value.rule == rule
    assert table.fight is before
