"""The duel whose odds were worked out independently."""

import json
from fractions import Fraction

import fracas
from tests.support import shared


def test_the_first_attack_of_the_duel():
    expected = json.loads(shared("encounters", "expected.json").read_text())["blues-duel.yaml"]
    fight = fracas.start(fracas.load(shared("encounters", "blues-duel.yaml"))).fight

    (odds,) = fracas.odds(fight, "attack Flare", "Anvil")

    assert fight.order == ("Flare", "Anvil")
    assert odds.out == Fraction(expected["first_attack_out"])
    assert odds.unchanged == Fraction(expected["unchanged"])
