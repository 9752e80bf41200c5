"""Initiative, attacks, Energy, Wounds and mobs, with the chapter's worked examples."""

import json
from fractions import Fraction

import pytest

import fracas
from tests.support import log, shared
from tests.systems.stars.cast import (
    TRAINED,
    chances,
    energy,
    fight,
    gunner,
    mob,
    next_round,
    refused,
    star,
    status,
)


def order(first, second, dice):
    encounter = fracas.load({"game": "stars", "sides": {"A": [first], "B": [second]}})
    return fracas.start(encounter, dice=dice, seed=0).fight.order


def test_initiative_adds_the_dice_up():
    """[S-01] 3 against 4 + 2."""
    assert order(star("Dave", agility=1), star("Child"), [3, 4, 2]) == ("Child", "Dave")


def test_an_initiative_bonus_is_added():
    assert order(star("Al", agility=1, initiative=4), star("Bo"), [3, 4, 2]) == ("Al", "Bo")


def test_initiative_ties_go_to_more_dice_and_then_to_a_star():
    assert order(star("Al", agility=1), mob("Mob", 2), [6, 3, 3]) == ("Mob", "Al")
    assert order(mob("Mob", 2), star("Al"), [3, 3, 3, 3]) == ("Al", "Mob")


def test_a_mob_of_four_rolls_four_dice_until_it_loses_two():
    """[S-41]"""
    assert order(mob("Mob", 4), star("Bo"), [2, 2, 2, 2, 4, 3]) == ("Mob", "Bo")
    table = fight(mob("Mob", 4))
    table.do("attack Bo", dice=[5, 5, 5, 5])
    table.do("next")
    table.do("attack Mob", dice=[5, 5, 1])
    table.do("next")
    table.do("attack Bo", dice=[5, 5])
    assert energy(table) == 30 - 12 - 6


@pytest.mark.parametrize(
    ("code", "damage"), [("blue", 2), ("yellow", 6), ("orange", 10), ("red", 14)]
)
def test_two_successes_deal_the_code_twice(code, damage):
    """[S-10]"""
    table = fight(star("Al", code=code, edges=TRAINED))
    table.do("attack Bo", dice=[5, 5, 4])
    assert energy(table) == 30 - damage


def test_a_ranged_attack_rolls_agility():
    """[S-09]"""
    table = fight(gunner("Al"))
    table.do("attack Bo", dice=[5, 6])
    assert energy(table) == 21


def test_armor_comes_off_once_and_the_log_shows_the_working():
    """[S-35]"""
    table = fight(star("Al", code="orange", edges=TRAINED), star("Bo", armor=2))
    lines = log(table.do("attack Bo", dice=[5, 5, 1]))
    assert energy(table) == 22
    assert "Al, attack (Vigor): 2 on 3d6 at 5+ (5 5 1): 2 Successes" in lines
    assert "Bo, damage: 10 (2 Successes × 5, Code Orange) − 2 Armor = 8" in lines


def test_armor_can_stop_a_hit_but_never_heals():
    table = fight(star("Al", code="blue"), star("Bo", armor=2, status={"energy": 9}))
    table.do("attack Bo", dice=[5, 1, 1])
    assert energy(table) == 9


def test_damage_past_the_last_energy_is_lost():
    """[S-31] 10 damage against 2 Energy."""
    table = fight(star("Al", code="orange", edges=TRAINED), star("Bo", energy=2))
    table.do("attack Bo", dice=[5, 5, 1])
    assert status(table, "Bo") == {"energy": 0, "wounds": 0, "conditions": [], "out": False}


def test_with_no_energy_unnegated_successes_are_wounds_whatever_the_armor():
    """[S-32] 4 Successes less the 2 of a 6."""
    table = fight(star("Al", code="blue"), star("Bo", energy=0, armor=2))
    table.do("attack Bo", dice=[6, 6, 1, 6, 4, 1])
    assert status(table, "Bo")["wounds"] == 2


def test_a_miss_calls_for_no_vigor_roll():
    table = fight(star("Al"), star("Bo", energy=0))
    table.do("attack Bo", dice=[4, 4, 4])
    assert status(table, "Bo")["wounds"] == 0


def test_high_pain_tolerance_gives_knack_against_wounds():
    table = fight(star("Al"), star("Bo", energy=0, boons=["High Pain Tolerance"]))
    table.do("attack Bo", dice=[6, 5, 1, 4, 4, 3])
    assert status(table, "Bo")["wounds"] == 1


def test_a_wounded_star_endures_with_single_sixes():
    """[S-34]"""
    table = fight(star("Al"), star("Bo", energy=0, status={"wounds": 1}))
    table.do("attack Bo", dice=[6, 1, 1, 6, 1, 1])
    assert status(table, "Bo")["wounds"] == 2


def test_wounds_equal_to_vigor_knock_out_and_go_no_higher():
    """[S-39]"""
    table = fight(star("Al"), star("Bo", energy=0))
    table.do("attack Bo", dice=[6, 6, 6, 1, 1, 1])
    assert status(table, "Bo") == {
        "energy": 0,
        "wounds": 3,
        "conditions": ["knocked out"],
        "out": True,
    }
    assert table.state()["winner"] == "A"


@pytest.mark.parametrize(
    ("size", "options", "words", "left"),
    [
        (3, {}, "", 0),
        (2, {}, "", 0),
        (4, {}, "", 1),
        (4, {}, "undescribed", 3),
        (4, {"describe_kills": False}, "", 3),
        (4, {"describe_kills": False}, "described", 1),
    ],
)
def test_three_successes_drop_three_extras_if_described(size, options, words, left):
    """[S-43] [S-44]"""
    table = fight(star("Al", code="blue"), mob("Mob", size), **options)
    table.do(f"attack Mob {words}", dice=[6, 5, 4])
    assert status(table, "Mob") == {"extras": left, "conditions": [], "out": left == 0}


@pytest.mark.parametrize(("training", "damage"), [("untrained", 3), ("trained", 5), ("elite", 7)])
def test_a_mobs_training_sets_its_code(training, damage):
    """[S-42]"""
    table = fight(mob("Mob", 1, training=training))
    table.do("attack Bo", dice=[5])
    assert energy(table) == 30 - damage


@pytest.mark.parametrize(
    ("fields", "options", "dice", "successes"),
    [
        ({}, {}, [6, 5, 4], 3),
        ({"weapon": {"knack": True}}, {}, [6, 5, 4], 4),
        ({"status": {"wounds": 1}}, {}, [6, 5, 4], 2),
        ({}, {"success_on": 4}, [6, 5, 4], 4),
        ({"weapon": {"knack": True}}, {"success_on": 4}, [4, 3, 2], 2),
        ({"weapon": {"knack": True}}, {"knack": "extra_die"}, [6, 5, 4, 5], 4),
        ({"weapon": {"knack": True}}, {"knack": "reroll_failures"}, [4, 5, 1, 6, 4], 3),
    ],
)
def test_counting_successes(fields, options, dice, successes):
    table = fight(star("Al", code="blue", **fields), **options)
    table.do("attack Bo", dice=dice)
    assert energy(table) == 30 - successes


def test_the_narrators_modifier_adds_successes():
    table = fight(star("Al"))
    table.do("attack Bo +1", dice=[5, 1, 1])
    assert energy(table) == 24


def test_one_attack_a_turn():
    """[S-09]"""
    table = fight(star("Al"))
    table.do("attack Bo", dice=[5, 1, 1])
    refused(table, "attack Bo", "S-09")
    next_round(table)
    table.do("attack Bo", dice=[5, 1, 1])
    assert energy(table) == 24


def test_the_odds_of_three_dice():
    left = chances(fight(star("Al"), mob("Mob", 3)), "attack Mob", "extras")
    assert 1 - left[3] == Fraction(19, 27)
    assert left[0] == Fraction(11, 54)


def test_the_reference_duel_opens_with_the_reference_odds():
    expected = json.loads(shared("encounters", "expected.json").read_text())["stars-duel.yaml"]
    table = fracas.start(fracas.load(shared("encounters", "stars-duel.yaml")), seed=1)
    (odds,) = fracas.odds(table.fight, "attack Boarders", "Captain")
    assert odds.out == Fraction(expected["first_attack_out"])
    assert odds.unchanged == Fraction(expected["unchanged"])
