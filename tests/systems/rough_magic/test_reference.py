"""The odds of the reference duel."""

import json
from fractions import Fraction

import pytest

import fracas
from fracas.forecast.exact.solving import solve
from tests.support import shared


def test_the_first_attack_of_the_duel_has_the_expected_odds():
    name = "rough-magic-duel.yaml"
    expected = json.loads(shared("encounters", "expected.json").read_text())[name]
    fight = fracas.start(fracas.load(shared("encounters", name)), dice=[6, 6, 1, 1]).fight

    (odds,) = fracas.odds(fight, "attack Enforcer")

    assert odds.out == Fraction(expected["first_attack_out"])
    assert odds.unchanged == Fraction(expected["unchanged"])


def test_the_duel_is_won_as_often_as_expected():
    name = "rough-magic-duel.yaml"
    expected = json.loads(shared("encounters", "expected.json").read_text())[name]
    forecast = solve(fracas.load(shared("encounters", name)), tactics="plain")
    assert forecast.wins["Agents"] == pytest.approx(expected["first_side_wins"], abs=1e-8)
