"""Plain, opposed and extended tasks."""

from fractions import Fraction

import pytest

from fracas.errors import CommandError
from tests.systems.blues.cast import (
    HIT,
    chances,
    duel,
    refusal,
    rolls,
    said,
)


@pytest.mark.parametrize(
    ("words", "dice", "verdict"),
    [
        ("", [3, 3], "= 9 against difficulty 12: failure"),
        ("", [6, 6], "= 15 against difficulty 12: success"),
        ("expertise", [6, 6], "= 15 against difficulty 12: extreme success"),
        ("difficulty routine", [3, 3], "= 9 against difficulty 9: success"),
        ("difficulty easy", [], "needs no roll"),
        ("cost red herring", [3, 3], "succeeds at a cost: red herring"),
        ("difficulty 10 take average", [], "= 10: success against difficulty 10"),
        ("difficulty 11 take average +1", [], "= 11: success against difficulty 11"),
        ("expertise take max", [], "= 15: success against difficulty 12"),
        ("difficulty 16 take max", [], "= 15: failure against difficulty 16"),
    ],
)
def test_a_task(words, dice, verdict):
    """[BB-12] [BB-13] [BB-19] [BB-20] [BB-21]"""
    assert verdict in said(duel(), f"check reason {words}", dice)


def test_the_odds_of_a_task():
    assert chances(duel(), "check reason expertise") == {
        "failure": Fraction(26, 36),
        "success": Fraction(9, 36),
        "extreme success": Fraction(1, 36),
    }
    assert chances(duel(), "check reason difficulty 15")["success"] == Fraction(1, 36)
    assert chances(duel(), "check reason difficulty 16") == {"impossible": 1}


def test_when_the_average_may_not_be_taken():
    assert refusal(duel(), "check reason difficulty 11 take average") == "BB-20"
    literal = duel(options={"literal_take_average": True})
    assert refusal(literal, "check reason difficulty 9 take average") == "BB-20"


def test_a_misspelt_difficulty_gets_the_nearest():
    with pytest.raises(CommandError, match="Did you mean 'demanding'"):
        duel().do("check reason difficulty demandng")


def test_an_opposed_task():
    """[BB-14]"""
    fight = duel(bob={"reason": 4, "perception": 6})
    assert rolls(fight, "contest Bob using reason", HIT) == [(11, 12)]
    assert rolls(fight, "contest Bob using reason against perception", HIT) == [(11, 14)]


def test_an_extreme_success_counts_three():
    """[BB-18]"""
    text = said(duel(), "extended reason successes 4 expertise", [4, 5], [1, 1], [6, 6])
    assert text.endswith("4 of 4 successes\nAnn: extended task: success")


def test_the_odds_of_an_extended_task():
    p = Fraction(10, 36)
    done = 3 * p**2 * (1 - p) + p**3
    found = chances(duel(), "extended reason successes 2 attempts 3")
    assert found == {"success": done, "out of attempts": 1 - done}


def test_a_team_mixes_its_skills():
    fight = duel(bob={"perception": 6})
    command = "extended reason perception successes 4 helpers Bob experts Bob"
    assert rolls(fight, command, [4, 5], [4, 5]) == [(12, 12), (15, 12)]


def test_a_race_goes_to_the_first_there():
    p = Fraction(10, 36)
    assert chances(duel(), "extended reason successes 1 attempts 1 rivals Bob") == {
        "success": p,
        "the rivals win": (1 - p) * p,
        "out of attempts": (1 - p) ** 2,
    }


def test_an_attribute_that_nobody_would_roll_is_refused():
    """[BB-18]"""
    assert refusal(duel(), "extended reason brawn agility successes 2 helpers Bob") == "BB-18"
