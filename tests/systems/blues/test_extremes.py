"""Overwhelm, slam and stagger."""

import pytest

from tests.systems.blues.cast import (
    HIT,
    blast,
    conditions,
    duel,
    endurance,
    onward,
    pending,
    refusal,
    rolls,
    said,
    turn,
)

EXTREME = [5, 6]


def expert(bob=None, ann=None):
    """Ann has just rolled an extreme success with a rank 6 blast."""
    fight = duel({"attacks": blast(6, expertise=True), "prompts": "ask", **(ann or {})}, bob)
    said(fight, "attack Bob", EXTREME)
    return fight


def test_the_choice_is_asked_and_overwhelm_adds_three():
    """[BB-21] [BB-22]"""
    fight = expert()
    assert pending(fight)["choices"] == ["overwhelm", "slam", "stagger"]
    assert pending(fight)["default"] == "overwhelm"
    said(fight, "answer overwhelm")
    assert endurance(fight, "Bob") == 11


@pytest.mark.parametrize(("expertise", "dice"), [(True, [5, 5]), (False, [6, 6])])
def test_it_takes_both_expertise_and_a_margin_of_three(expertise, dice):
    fight = duel({"attacks": blast(6, expertise=expertise), "prompts": "ask"})
    said(fight, "attack Bob", dice)
    assert (pending(fight), endurance(fight, "Bob")) == (None, 14)


def test_a_hold_can_only_overwhelm():
    fight = expert(ann={"attacks": blast(6, expertise=True, effect="hold")})
    assert pending(fight) is None
    assert fight.fight.status("Bob")["hold"] == 9


def test_a_slam_missed_by_three_throws_25_feet():
    """[BB-23]"""
    fight = expert({"at": [10, 0]}, {"at": [0, 0]})
    assert "knocked back 25 ft" in said(fight, "answer slam", [4, 4])  # 11 against 14
    assert (endurance(fight, "Bob"), conditions(fight, "Bob")) == (14, ["prone"])
    assert fight.state()["positions"]["Bob"] == [17.62, 0]


@pytest.mark.parametrize("choice", ["slam", "stagger"])
def test_a_resisted_effect_leaves_only_the_damage(choice):
    fight = expert()
    assert rolls(fight, f"answer {choice}", [5, 6]) == [(14, 14)]
    assert (endurance(fight, "Bob"), conditions(fight, "Bob")) == (14, [])


def test_a_stagger_costs_this_rounds_turn_even_without_damage():
    """[BB-24]"""
    fight = expert({"protection": 9})
    said(fight, "answer stagger", [5, 5])
    assert conditions(fight, "Bob") == ["staggered"]
    onward(fight)
    assert (turn(fight), conditions(fight, "Bob")) == ((2, "Ann"), [])
    onward(fight)
    assert turn(fight) == (2, "Bob")


def test_a_field_that_drops_stays_down_until_a_turn_is_taken():
    """[BB-25] It still counts against the hit that dropped it."""
    fight = expert({"force_field": 5})
    assert rolls(fight, "answer stagger", [1, 1], [4, 4]) == [(5, 14), (11, 12)]
    assert endurance(fight, "Bob") == 19
    onward(fight)
    assert refusal(fight, "activate Bob") == "BB-25"
    said(fight, "attack Bob", HIT)
    assert endurance(fight, "Bob") == 13
    onward(fight)
    assert (turn(fight), conditions(fight, "Bob")) == ((2, "Bob"), [])


def test_willpower_twelve_keeps_the_field_up():
    fight = expert({"force_field": 5})
    said(fight, "answer stagger", [1, 1], [4, 5])
    assert conditions(fight, "Bob") == ["staggered"]
