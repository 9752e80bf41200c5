"""What smart tactics make of a sheet."""

import pytest

from fracas.forecast.simulation import simulate
from fracas.tactics.choosing import Tactics
from tests.systems.rough_magic.cast import armed, fight, person

MOOKS = person("Mook", count=3, unnamed=True, brawn=1)


@pytest.mark.parametrize(
    ("ann", "foes", "verb"),
    [
        (armed(power_level=4), MOOKS, "sweep"),
        ({"conditions": ["asleep"]}, person("Bob"), "break-out"),
        ({"conditions": ["asleep"], "player": True}, person("Bob"), "shake-off"),
        ({"status": {"endurance": 1}, "player": True}, person("Bob"), "rally"),
        ({"brawn": 6, **armed()}, person("Bob", endurance=20), "grapple"),
    ],
)
def test_the_first_choice(ann, foes, verb):
    game = fight(person("Ann", **ann), foes)
    assert Tactics(game.fight, ["A"]).choose(game.fight, "Ann").plan.action.verb == verb


def test_plot_points_win_fights():
    game = fight(person("Ann", plot_points=2), person("Bob"))
    without = fight(person("Ann"), person("Bob"))
    lucky, plain = (simulate(g.fight, fights=2000, seed=1, workers=1) for g in (game, without))
    assert lucky.engine == "compiled"
    assert lucky.wins["A"] > plain.wins["A"] + 0.1
