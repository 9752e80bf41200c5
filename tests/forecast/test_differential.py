"""The kernel, the ordinary engine and the exact solve, on seeded random encounters."""

import math
import threading
from functools import cache

import pytest

import fracas
from fracas.forecast.matchup import Matchup
from fracas.forecast.playout import Ordinary
from tests.forecast.muster import GAMES, at_random, encounter, fighters, four_errors

FIGHTS = 40_000
SLOW_FIGHTS = 40
ROUNDS = 200
CASES = [(1, "plain"), (2, "smart"), (3, "A=smart")]


@cache
def solved(game, seed, tactics):
    """A d20 Hero fighter starts hurt, which spares the solve most of its states."""
    hurt = {"status": {"penalty": 5}} if game == "hero" else {}
    first, second = (fighter | hurt for fighter in fighters(game, seed, 2))
    duel = encounter(game, [first], [second])
    return duel, fracas.solve(duel, tactics=tactics)


def error_in_rounds(forecast, fights):
    spread = sum(share * (n - forecast.rounds) ** 2 for n, share in forecast.lengths.items())
    return 4 * math.sqrt(spread / fights)


@pytest.mark.parametrize("game", GAMES)
def test_the_kernel_agrees_with_the_exact_solve(game):
    for seed, tactics in CASES:
        fight, exact = solved(game, seed, tactics)

        sampled = fracas.simulate(fight, fights=FIGHTS, seed=seed, tactics=tactics)

        assert sampled.engine == "compiled"
        pairs = [(sampled.wins[side], exact.wins[side]) for side in exact.wins]
        pairs += [(sampled.fighters[n].down, fate.down) for n, fate in exact.fighters.items()]
        for found, chance in pairs:
            assert found == pytest.approx(chance, abs=four_errors(chance, FIGHTS)), seed
        assert sampled.rounds == pytest.approx(exact.rounds, abs=error_in_rounds(exact, FIGHTS))


@pytest.mark.parametrize("game", ["blues", "snowballs"])
def test_they_agree_on_a_small_group(game):
    fight = at_random(game, 4, 2, 1).but(order=("A1", "B1", "A2"))

    exact = fracas.solve(fight, tactics="plain")
    sampled = fracas.simulate(fight, fights=FIGHTS, seed=4, tactics="plain")

    for name, fate in exact.fighters.items():
        found = sampled.fighters[name]
        assert found.down == pytest.approx(fate.down, abs=four_errors(fate.down, FIGHTS))
        assert found.dropped == pytest.approx(fate.dropped, abs=0.015)


@pytest.mark.parametrize("game", GAMES)
def test_the_ordinary_engine_agrees_with_the_exact_solve(game):
    """It is slow, so the errors of several duels are pooled, each towards the likelier winner."""
    wins = win_variance = rounds = round_variance = 0.0
    for seed, tactics in CASES:
        fight, exact = solved(game, seed, tactics)
        tally = Ordinary(Matchup(fight, tactics), seed, ROUNDS).play(
            0, SLOW_FIGHTS, threading.Event()
        )

        chance, won = max(zip(exact.wins.values(), tally.wins, strict=False))
        wins += won - SLOW_FIGHTS * chance
        win_variance += SLOW_FIGHTS * chance * (1 - chance)
        rounds += sum(n * count for n, count in enumerate(tally.lengths))
        rounds -= SLOW_FIGHTS * exact.rounds
        round_variance += SLOW_FIGHTS * (error_in_rounds(exact, 1) / 4) ** 2

    assert abs(wins) <= 4 * math.sqrt(win_variance)
    assert abs(rounds) <= 4 * math.sqrt(round_variance)
