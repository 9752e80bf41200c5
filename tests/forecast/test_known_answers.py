"""Forecasts against answers that were worked out elsewhere."""

import json

import pytest

import fracas
from tests.forecast.muster import GAMES, encounter, four_errors, mirrored
from tests.support import shared

DUELS = [f"{game}-duel.yaml" for game in GAMES if game != "snowballs"]
FIGHTS = 100_000


def known(name):
    expected = json.loads(shared("encounters", "expected.json").read_text())
    return fracas.load(shared("encounters", name)), expected[name]


def first_share(forecast):
    return next(iter(forecast.wins.values()))


@pytest.mark.parametrize("name", DUELS)
def test_a_reference_duel_is_solved_and_simulated(name):
    duel, expected = known(name)
    chance = expected["first_side_wins"]

    exact = fracas.solve(duel, tactics="plain")
    sampled = fracas.simulate(duel, fights=FIGHTS, seed=1, tactics="plain")

    assert (exact.engine, sampled.engine) == ("exact", "compiled")
    assert first_share(exact) == pytest.approx(chance, abs=1e-8)
    assert first_share(sampled) == pytest.approx(chance, abs=four_errors(chance, FIGHTS))


def test_the_reference_four_against_four():
    fight, expected = known("hero-4v4.yaml")

    forecast = fracas.simulate(fight, fights=400_000, seed=1, tactics="plain")

    assert first_share(forecast) == pytest.approx(
        expected["first_side_wins"], abs=expected["within"]
    )


KNIFE = [{"name": "Knife", "edge": "sharp", "material": "Gd"}]
HUMAN = {"attacks": KNIFE}
# The rules' own table: with 3d6 and A first, with 3d6 and rolled initiative, and with d100.
WORLDS_DUELS = {
    "equals": (HUMAN, HUMAN, (0.529836, 0.500000, 0.500000)),
    "armour": (HUMAN | {"armor": "Pr"}, HUMAN, (0.677726, 0.653465, 0.642103)),
    "soldier": (
        {
            "use": "Soldier",
            "attacks": [{"name": "Katana", "edge": "sharp", "material": "Ou"}],
        },
        {"use": "Police Officer", "armor": "Pr", "attacks": KNIFE},
        (0.995651, 0.994661, 0.989295),
    ),
}


@pytest.mark.parametrize("name", WORLDS_DUELS)
def test_the_duels_of_ten_thousand_worlds(name):
    first, second, chances = WORLDS_DUELS[name]
    settings = {"order": ["A1", "B1"]}, {}, {"options": {"dice": "d100"}}
    duels = [encounter("worlds", [first], [second], **setting) for setting in settings]

    solved = [fracas.solve(duel, tactics="plain").wins["A"] for duel in duels]
    sampled = fracas.simulate(duels[0], fights=FIGHTS, seed=2, tactics="plain").wins["A"]

    assert solved == pytest.approx(chances, abs=6e-7)
    assert sampled == pytest.approx(chances[0], abs=four_errors(chances[0], FIGHTS))


def test_the_toy_game_runs_on_the_kernel_and_agrees_with_arithmetic():
    """A hits on 3+ and B on 5+, and one hit is enough: 2/3 over 1 - 1/3 x 2/3 is 6/7."""
    duel = encounter(
        "snowballs", [{"aim": 2, "warmth": 1}], [{"aim": 0, "warmth": 1}], order=["A1", "B1"]
    )

    exact, sampled = fracas.solve(duel), fracas.simulate(duel, fights=FIGHTS, seed=3)

    assert exact.wins == pytest.approx({"A": 6 / 7, "B": 1 / 7})
    assert exact.rounds == pytest.approx(9 / 7)
    assert (exact.lengths[1], exact.lengths[2]) == pytest.approx((7 / 9, 14 / 81))
    assert exact.fighters["A1"].down == pytest.approx(1 / 7)
    assert sampled.engine == "compiled"
    assert sampled.wins["A"] == pytest.approx(6 / 7, abs=four_errors(6 / 7, FIGHTS))
    assert sampled.lengths[1] == pytest.approx(7 / 9, abs=four_errors(7 / 9, FIGHTS))


@pytest.mark.parametrize("game", GAMES)
def test_a_mirror_match_gives_one_half(game):
    exact = fracas.solve(mirrored(game, 0, 1), tactics="plain")
    assert exact.wins["A"] == pytest.approx((1 - exact.draws) / 2, abs=1e-9)

    for tactics, count in (("plain", 3), ("smart", 2)):
        forecast = fracas.simulate(mirrored(game, 1, count), fights=20_000, seed=4, tactics=tactics)
        half = (1 - forecast.draws) / 2
        assert forecast.draws < 0.05
        assert forecast.wins["A"] == pytest.approx(half, abs=four_errors(0.5, 20_000)), tactics
