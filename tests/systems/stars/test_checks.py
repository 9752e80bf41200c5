"""Tests outside the turn order."""

from fractions import Fraction

import pytest

from fracas.errors import CommandError
from tests.support import log
from tests.systems.stars.cast import chances, fight, mob, star


@pytest.mark.parametrize(
    ("fields", "words", "chance"),
    [
        ({}, "vigor", Fraction(19, 27)),
        ({}, "vigor need 3", Fraction(11, 54)),
        ({}, "vigor knack", Fraction(7, 8)),
        ({}, "presence", Fraction(5, 9)),
        ({}, "agility rolls 2", 1 - Fraction(2, 3) ** 4),
        ({}, "agility helpers Mob", 1 - Fraction(2, 3) ** 6),
        ({"status": {"wounds": 1}}, "vigor need 3", Fraction(1, 27)),
        ({"armor": 2}, "agility task stealth", Fraction(5, 9)),
        ({"armor": 3}, "agility", Fraction(5, 9)),
        ({"armor": 3}, "agility task athletics", Fraction(5, 9) ** 2),
    ],
)
def test_the_odds_of_a_check(fields, words, chance):
    table = fight(star("Al", **fields), mob("Mob", 4))
    assert chances(table, f"check {words}")["passed"] == chance


def test_medium_armor_keeps_the_worse_of_two_rolls():
    """[S-37]"""
    lines = log(fight(star("Al", armor=3)).do("check agility task stealth", dice=[6, 6, 4, 1]))
    assert lines[-1].endswith(
        "0 on 2d6 at 5+, the worse of two (6 6 4 1) against a need of 1: failed"
    )


def test_helpers_roll_first_and_their_successes_are_added():
    table = fight([star("Al"), star("Cy")])
    lines = log(table.do("check agility need 3 helpers Cy", dice=[6, 1, 5, 1]))
    assert lines[-1].endswith("+ 2 from helpers = 3 against a need of 3: passed")
    with pytest.raises(CommandError, match="helper"):
        table.do("check agility helpers Al")


def test_a_contest_goes_to_more_successes():
    """One die each, worth 0, 1 or 2 with chances 4, 1 and 1 in 6."""
    table = fight(star("Al", agility=1), star("Bo", smarts=1))
    odds = chances(table, "contest Bo stat agility against smarts")
    assert odds == {"won": Fraction(1, 4), "tied": Fraction(1, 2), "lost": Fraction(1, 4)}
    lines = log(table.do("contest Bo stat agility against smarts their-knack", dice=[4, 4]))
    assert lines[-1] == "Al: 0 against 1: lost"
