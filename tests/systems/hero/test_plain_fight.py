import json
from fractions import Fraction

import fracas
from tests.support import shared, table

TEN = {
    "dodge": 10,
    "parry": 10,
    "toughness": 10,
    "attacks": [{"name": "Hit", "bonus": 10, "rank": 10}],
}


def test_the_reference_odds():
    fight = table("hero", {"name": "Ann", **TEN}, {"name": "Bob", **TEN}).fight
    (odds,) = fracas.odds(fight, "attack Bob")
    assert [outcome.chance * 400 for outcome in odds.results] == [180, 61, 55, 55, 45, 4]


def test_the_shared_duel():
    expected = json.loads(shared("encounters", "expected.json").read_text())["hero-duel.yaml"]
    fight = fracas.load(shared("encounters", "hero-duel.yaml")).lined_up()
    (odds,) = fracas.odds(fight, "attack Needle", "Bastion")
    assert odds.out == Fraction(expected["first_attack_out"])
    assert odds.unchanged == Fraction(expected["unchanged"])
