"""What must hold in every game as time passes and fighters move."""

import math
import random

import pytest

import fracas
from fracas.engine import Aim
from fracas.engine.commands.words import quote
from fracas.engine.rules.registry import find_game, game_ids
from fracas.errors import FracasError
from tests.engine import chaos

SECONDS = (3, 6, 20, 60, 600, 1800, 3600, 86_400, 8 * 86_400)
HOLDS = ("grab", "grapple", "hold")


def tables(game, count):
    examples = list(find_game(game).examples().values())
    for seed in range(count):
        encounter = fracas.load(examples[seed % len(examples)])
        yield random.Random(seed), fracas.start(encounter, seed=seed)


def attempt(table, command):
    try:
        table.do(command)
        while table.fight.pending:
            table.do("answer " + quote(table.fight.pending.prompt.default))
    except FracasError:
        return False
    return True


def waited(table, parts):
    """The fight after those waits, on one fixed run of dice, or None if one is refused."""
    rolls = []
    for seconds in parts:
        if not attempt(table, f"wait {seconds} seconds"):
            return None
        rolls += [(e.who, e.what, e.dice) for e in table.entries[-1].events if e.kind == "roll"]
    return table.fight.members, table.fight.links, rolls


@pytest.mark.parametrize("game", game_ids())
def test_two_waits_come_to_the_same_as_one(game, monkeypatch):
    compared = 0
    for rng, table in tables(game, 30):
        kinds = [kind for kind in table.fight.game.actions if kind.group in ("hazard", "attack")]
        for _ in range(12):
            attempt(table, chaos.action_command(rng, table.fight, rng.choice(kinds), forced=True))
            attempt(table, "next")
        first, second = rng.choices(SECONDS, k=2)
        start, ends = len(table.entries), []
        for parts in ([first + second], [first, second]):
            with monkeypatch.context() as patch:
                patch.setattr("fracas.engine.play.live_referee.Responder._random", random.Random(7))
                ends.append(waited(table, parts))
            while len(table.entries) > start:
                table.do("undo")
        if None not in ends:
            compared += 1
            assert ends[0] == ends[1], (first, second)
    assert compared >= 20


@pytest.mark.parametrize("game", ["blues", "hero", "rough-magic", "worlds"])
def test_no_hold_outlasts_its_distance(game):
    seen = 0
    for rng, table in tables(game, 8):
        actions = table.fight.game.actions
        holds = [kind for kind in actions if kind.verb in HOLDS]
        others = [kind for kind in actions if kind.moves or kind.aim is not Aim.SELF]
        for name in table.fight.members:
            table.do(f"set {quote(name)} at {rng.random():.2f} 0")
        for _ in range(60):
            kind, fight = rng.choice(rng.choice((holds, others))), table.fight
            shove = f"set {quote(rng.choice(list(fight.members)))} at {rng.choice((0, 1, 9))} 0"
            command = rng.choice(("next", shove, *[chaos.action_command(rng, fight, kind)] * 3))
            attempt(table, command.replace(" distance 9", ""))
            for pair, links in table.fight.links.items():
                gap = math.dist(*(table.fight.members[name].at for name in pair))
                held = [k for k in links if any(word in k.kind for word in (*HOLDS, "held"))]
                seen += len(held)
                assert not held or gap <= 2.01, command
    assert seen >= 10
