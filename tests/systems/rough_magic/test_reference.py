"""The odds of the reference duel."""

import json
from fractions import Fraction

import fracas
from tests.support import shared


def test_the_first_attack_of_the_duel_has_the_expected_odds():
    name = "rough-magic-duel.yaml"
    expected = json.loads(shared("encounters", "expected.json").read_text())[name]
    fight = fracas.start(fracas.load(shared("encounters", name)), dice=[6, 6, 1, 1]).fight

    (odds,) = fracas.odds(fight, "attack Enforcer")

    assert odds.out == Fraction(expected["first_attack_out"])
    assert odds.unchanged == Fraction(expected["unchanged"])
