"""Checks outside an attack: plain, opposed, in a team, extended and in a chase."""

from fractions import Fraction

import pytest

from fracas.errors import CommandError
from tests.systems.rough_magic.cast import (
    added,
    chances,
    conditions,
    duel,
    dv,
    fight,
    pass_turns,
    person,
    roll,
    told,
)

P = Fraction(10, 36)
"""The chance of 9 or more on 2d6, which +3 needs against DV 12."""


@pytest.mark.parametrize(
    ("words", "against"),
    [
        ("", 12),
        ("difficulty remarkable", 15),
        ("difficulty extreme", 18),
        ("difficulty inconceivable", 21),
        ("dv 9", 9),
    ],
)
def test_difficulties(words, against):
    assert dv(duel(), f"check athletics {words}") == against


def test_a_routine_task_takes_no_roll():
    assert "automatic success" in told(duel(), "check culture difficulty routine")


@pytest.mark.parametrize(
    ("words", "bonus"),
    [("tool 1", 4), ("tool 1 magic", 5), ("tool 3 magic", 6), ("attribute brawn", 1)],
)
def test_what_a_check_adds(words, bonus):
    assert added(duel({"power_level": 2, "brawn": 1}), f"check athletics {words}") == bonus


def test_fifteen_against_twelve_is_a_margin_of_three_and_an_insight():
    assert roll(duel(), "check perception", [6, 6]).result == "success by 3"
    assert chances(duel(damage="margin"), "check perception")[
        "success with an insight"
    ] == Fraction(1, 36)
    assert chances(duel(), "check perception") == {"success": P, "failure": 1 - P}


def test_a_failure_may_be_a_success_at_a_cost():
    assert chances(duel(), "check perception costly")["success at a cost"] == 1 - P


def test_an_opposed_check_meets_eight_plus_attribute_and_equipment():
    game = duel(bob={"reason": 5})
    assert dv(game, "check deception against Bob") == 11
    assert dv(game, "check deception against Bob resisted perception their-tool 1") == 14


def test_other_skills_are_the_sheets_own_or_declared_custom():
    game = duel({"other_skills": [{"name": "Engineering", "training": "expertise"}]})
    assert roll(game, "check engineering").roll == "2d6 with Expertise"
    assert roll(game, "check linguistics custom").roll == "2d6 unskilled"
    with pytest.raises(CommandError, match="Did you mean 'athletics'"):
        game.do("check athletcs")


def test_a_team_may_mix_skills():
    game = duel()
    text = told(game, "team athletics helpers Bob skills culture", [6, 6, 3, 4])
    assert "Bob, Culture: 7 on 2d6 unskilled" in text
    assert "Bob: has the lowest roll, 10 + 2 for the team = 12: it succeeds" in text


def test_a_team_adds_ten_at_most():
    game = fight(person("Ann"), person("Mate", count=11))
    helpers = " ".join(f'"Mate {n}"' for n in range(1, 12))
    assert "5 + 10 for the team = 15" in told(game, f"team athletics helpers {helpers}", [1] * 24)


def test_odds_of_a_team():
    """Both succeed when one has 9 or more and the other 7 or more: 21² − 11² of 36²."""
    assert chances(duel(), "team athletics helpers Bob")["2 of 2 succeed"] == Fraction(320, 1296)


def test_an_extended_task_stops_once_it_has_its_successes():
    text = told(duel(), "extended athletics needs 2 attempts 5", [6, 6, 1, 1, 4, 5])
    assert "success, with 2 of 2 successes in 3 attempts" in text


def test_odds_of_two_successes_in_three_attempts():
    found = chances(duel(), "extended athletics needs 2 attempts 3")
    assert found["success"] == P**3 + 3 * P**2 * (1 - P) == 1 - found["failure"]


def test_a_race_goes_to_the_first_with_enough():
    assert "beaten, with 1 of 2" in told(
        duel(), "extended athletics needs 2 rival Bob", [1, 1] + [6] * 6
    )
    found = chances(duel(), "extended athletics needs 1 attempts 1 rival Bob")
    assert found == {
        "success": P * (1 - P),
        "beaten": P * (1 - P),
        "dead heat": P**2,
        "failure": (1 - P) ** 2,
    }


def test_one_roll_at_a_time_keeps_its_count():
    game = duel()
    game.do("extended athletics needs 2 once", dice=[6, 6])
    game.do("extended athletics needs 2 once", dice=[1, 1])
    assert game.fight.status("Ann")["progress"] == 1
    assert chances(game, "extended athletics needs 2 once")["finished"] == P


def test_a_chase_is_won_by_a_lead_of_three_with_ties_to_the_quarry():
    game = duel()
    game.do("chase Bob", dice=[3, 3, 4, 4])
    pass_turns(game)
    event = roll(game, "attack Bob with Sling")
    assert (event.total, event.target_number) == (6 + 3 - 3, 11 + 3)
    for _ in range(3):
        assert "gets away" not in told(game, "chase Bob", [3, 3, 3, 3])
    assert "Ann: gets away" in told(game, "chase Bob", [4, 4, 3, 3])
    assert conditions(game, "Ann") == conditions(game) == []
