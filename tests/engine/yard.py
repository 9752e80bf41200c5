"""Small fights in the toy game, and variants of it for rules that it lacks."""

import pytest
from snowballs import Snowballs

import fracas
from fracas.errors import FracasError


def kid(name, **fields):
    """With aim 0, a throw hits on a 5, and a 6 also leaves the target shivering."""
    return {"name": name, "aim": 0, **fields}


def encounter(fort=("Ann", "Bea"), hill=("Xan", "Yul"), *, game=None, **fields):
    sides = {
        side: [kid(entry) if isinstance(entry, str) else entry for entry in entries]
        for side, entries in (("Fort", fort), ("Hill", hill))
    }
    loaded = fracas.load({"game": "snowballs", "sides": sides, **fields})
    return loaded if game is None else loaded.but(game=game)


def yard(*sides, ask=False, seed=0, **fields):
    """A fight in which they act as they are listed."""
    lined_up = encounter(*sides, **fields)
    order = tuple(member.name for member in lined_up.members)
    return fracas.start(lined_up.but(order=order), ask=ask, seed=seed)


def variant(*actions, **members):
    """The toy game with more actions, or with some of its members replaced."""
    return type("Variant", (Snowballs,), {"actions": (*Snowballs.actions, *actions), **members})()


def play(table, *commands):
    for command in commands:
        table.do(command)
    return table


def turns(table, count):
    """Whose turn it is after each of that many `next`s."""
    return [play(table, "next").fight.turn for _ in range(count)]


def warmth(table, name):
    return table.fight.status(name)["warmth"]


def conditions(table, name):
    return table.fight.status(name)["conditions"]


def refusal(table, command, dice=None):
    """The message with which a command is refused, having checked that nothing changed."""
    before = table.fight
    with pytest.raises(FracasError) as caught:
        table.do(command, dice)
    assert table.fight is before
    return str(caught.value)
