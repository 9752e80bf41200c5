"""The kernel and the ordinary engine, on one random stream, must play the very same fight."""

import threading

import pytest

import fracas
from fracas.engine.registry import games
from fracas.forecast.matchup import Matchup
from fracas.forecast.retelling import Retelling
from fracas.forecast.tables.workers import Compiled

EXAMPLES = {f"{game.id}/{stem}": path for game in games() for stem, path in game.examples().items()}
SEED = 11
ROUNDS = 25


def assert_in_step(source, tactics, fights):
    matchup = Matchup(source, tactics)
    kernel = Compiled(matchup, SEED, ROUNDS)
    for number in range(fights):
        told = Retelling(matchup, SEED, number).play_out(ROUNDS)
        assert kernel.play(number, number + 1, threading.Event()) == told, f"fight {number}"


@pytest.mark.parametrize("tactics", ["plain", "smart"])
@pytest.mark.parametrize("example", EXAMPLES)
def test_from_the_start(example, tactics):
    assert_in_step(fracas.load(EXAMPLES[example]), tactics, fights=6)


@pytest.mark.parametrize("example", EXAMPLES)
def test_from_the_middle_of_a_round(example):
    table = fracas.start(fracas.load(EXAMPLES[example]), seed=3)
    for _ in range(len(table.fight.members) + 1):
        if not table.fight.decided:
            table.do("auto")

    assert_in_step(table.fight, f"{table.fight.sides[0]}=smart", fights=3)
