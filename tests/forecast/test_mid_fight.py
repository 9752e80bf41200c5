"""What is waiting to happen counts in a forecast."""

import pytest

import fracas
from tests.support import table


def both_ways(fight):
    """The first side's share of wins, solved and simulated."""
    solved = fracas.solve(fight, tactics="plain").wins["A"]
    forecast = fracas.simulate(fight, fights=40_000, seed=1, tactics="plain")
    assert forecast.engine == "compiled"
    assert forecast.wins["A"] == pytest.approx(solved, abs=0.01)
    return solved


@pytest.mark.parametrize(
    ("command", "share"),
    [
        ("note nothing", 2 / 3),
        ("modify Ann +3", 1),
        ("modify Ann -3", 1 / 3),
        ("modify Bob -3", 1 / 2 + 1 / 2 * 2 / 3),
        ("modify Ann +3 on swimming", 2 / 3),
    ],
)
def test_a_waiting_modifier_counts_once(command, share):
    """Each hits on a 4 or more, and one hit is enough: whoever throws first wins two in three."""
    game = table("snowballs", *({"name": name, "aim": 1, "warmth": 1} for name in ("Ann", "Bob")))
    game.do(command)
    assert both_ways(game.fight) == pytest.approx(share)


@pytest.mark.parametrize("commands", [["delay"], ["ready", "next"]])
def test_a_turn_that_is_held_is_still_to_come(commands):
    """Minions who hit half the time, and cannot resist."""
    blow = {"name": "Blow", "bonus": 0, "rank": 30}
    minion = {"dodge": 1, "parry": 1, "toughness": 0, "minion": True, "attacks": [blow]}
    game = table(
        "hero",
        {"name": "Ann", **minion},
        {"name": "Bob", **minion},
        options={"resist_nat20": False},
    )
    for command in commands:
        game.do(command)
    assert game.fight.turn == "Bob"
    assert both_ways(game.fight) == pytest.approx(2 / 3)
