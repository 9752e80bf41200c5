"""Plot points, and getting better."""

import pytest

import fracas
from tests.systems.blues.cast import (
    HIT,
    MISS,
    blast,
    conditions,
    duel,
    endurance,
    melee,
    onward,
    pending,
    person,
    refusal,
    rolls,
    said,
)

POINT = {"plot_points": 1}


def points(fight):
    return fight.fight.status("Ann")["plot_points"]


def test_a_point_turns_a_miss_into_a_plain_hit():
    """[BB-55]"""
    fight = duel({"attacks": blast(6, expertise=True), "prompts": "ask", **POINT})
    said(fight, "attack Bob", [1, 1])
    assert pending(fight)["default"] == "no"
    said(fight, "answer spend a plot point")
    assert (endurance(fight, "Bob"), points(fight)) == (14, 0)
    said(fight, "force attack Bob", [1, 1])
    assert pending(fight) is None


def test_the_defender_pays_for_its_own_roll():
    fight = duel(POINT, {"prompts": "always", **POINT})
    said(fight, "attack Bob", HIT, [1, 1])
    assert (points(fight), fight.fight.status("Bob")["plot_points"]) == (1, 0)
    assert endurance(fight, "Bob") == 20


@pytest.mark.parametrize("command", ["rally", "boost brawn", "stunt Blast", "plot retcon"])
def test_a_point_that_is_not_there(command):
    assert refusal(duel(), command) == "BB-54"


def test_points_are_awarded_spent_and_not_carried_over():
    """[BB-54] [BB-59]"""
    fight = duel(POINT)
    said(fight, "award Ann 2")
    assert "retcon: a year in Kyoto" in said(fight, 'plot retcon about "a year in Kyoto"')
    assert points(fight) == 2
    said(fight, "award Ann new-game")
    assert points(fight) == 1


@pytest.mark.parametrize(("words", "later"), [("", 5), ("scene", 6)])
def test_brawn_five_is_boosted_to_six(words, later):
    """[BB-56]"""
    fight = duel({"brawn": 5, **POINT})
    said(fight, f"boost brawn {words}")
    said(fight, "attack Bob", HIT)
    onward(fight, 2)
    said(fight, "attack Bob", HIT)
    assert endurance(fight, "Bob") == 20 - 6 - later


def test_a_boost_out_of_turn_lasts_through_the_next_turn():
    fight = duel(bob={"prowess": 3, **POINT})
    said(fight, "boost Bob prowess")
    assert rolls(fight, "attack Bob", [1, 1]) == [(5, 12)]
    onward(fight)
    assert rolls(fight, "attack Ann", [1, 1]) == [(6, 11)]
    onward(fight, 2)
    assert conditions(fight, "Bob") == []


def test_flight_seven_is_boosted_to_eight_and_nothing_past_fourteen():
    fight = duel({"movement": 7, "brawn": 14, **POINT})
    assert refusal(fight, "boost brawn") == "BB-56"
    said(fight, "boost movement")
    assert "up to 80 miles" in said(fight, "move")


def test_a_boost_can_make_a_blast_explode():
    fight = melee(person("Ann", attacks=blast(6), **POINT), [person("Bob"), person("Cy")])
    said(fight, "boost Blast enhancement exploding")
    assert rolls(fight, "attack Bob Cy", [3, 3]) == [(9, 9)]
    assert (endurance(fight, "Bob"), endurance(fight, "Cy")) == (14, 14)


def test_a_rank_four_blast_hacks_a_computer():
    """[BB-57]"""
    fight = duel({"attacks": blast(4), "reason": 1, **POINT})
    assert refusal(fight, "check reason stunt") == "BB-57"
    said(fight, "stunt Blast")
    assert rolls(fight, "check reason stunt", HIT) == [(12, 12)]


def test_a_rank_eight_field_becomes_a_blade_for_a_round():
    fight = duel({"force_field": 8, **POINT})
    said(fight, "stunt force field gives blade")
    said(fight, "attack Bob stunt", HIT)
    assert endurance(fight, "Bob") == 12
    onward(fight, 2)
    assert refusal(fight, "attack Bob stunt") == "BB-57"


def test_time_control_gives_six_extra_attacks_until_the_scene_ends():
    """[BB-01]"""
    fight = duel({"powers": [{"name": "Time Control", "rank": 6}], "plot_points": 2})
    said(fight, "stunt time control gives extra-attacks")
    said(fight, "boost brawn scene")
    said(fight, "attack Bob", MISS)
    said(fight, "attack Bob", MISS)
    assert fight.fight.status("Ann")["extra_attacks"] == 5
    later = fracas.start(fracas.Encounter.of_survivors(fight.fight))
    assert "extra_attacks" not in later.fight.status("Ann")
    assert conditions(later, "Ann") == []


def test_a_rally_regains_half_even_from_a_knock_out():
    """[BB-58]"""
    fight = duel({"plot_points": 2})
    assert refusal(fight, "rally") == "BB-58"
    fight.do("set Ann endurance -1")
    said(fight, "rally Ann")
    assert (endurance(fight, "Ann"), conditions(fight, "Ann")) == (10, [])
    said(fight, "rally Ann")
    assert endurance(fight, "Ann") == 15


def test_half_an_hour_gives_back_all_stunning_and_half_of_the_rest_once():
    """[BB-50] [BB-52]"""
    fight = duel({"status": {"endurance": 9, "stunning": 4, "lost_agility": 2}})
    said(fight, "rest 29 minutes")
    assert endurance(fight, "Ann") == 9
    for _ in range(2):
        said(fight, "rest 30 minutes")
        assert fight.fight.status("Ann") == {"endurance": 17, "conditions": [], "out": False}
    said(fight, "injure Ann 4")
    said(fight, "rest 30 minutes")
    assert endurance(fight, "Ann") == 15


@pytest.mark.parametrize(
    ("commands", "left"),
    [
        (["rest 3 days"], 15),
        (["rest 12 hours"] * 2, 13),
        (["wait 6 days"], 4),
        (["wait 1 day"] * 14, 6),
        (["rest 30 days"], 20),
    ],
)
def test_slow_healing(commands, left):
    fight = duel({"status": {"endurance": 4}})
    for command in commands:
        said(fight, command)
    assert endurance(fight, "Ann") == left


def test_the_dead_do_not_recover():
    fight = duel({"status": {"endurance": -20}, **POINT}, options={"lethal": True})
    assert refusal(fight, "rally Ann") == "BB-53"
    said(fight, "rest 1 week")
    assert endurance(fight, "Ann") == -20


@pytest.mark.parametrize(("damage", "later"), [(21, 20), (40, -20)])
def test_regeneration_works_short_of_death(damage, later):
    fight = duel(bob={"regeneration": 1})
    said(fight, f"injure Bob {damage}")
    said(fight, "wait 1 day")
    assert endurance(fight, "Bob") == later


def test_regeneration_is_one_a_round():
    fight = duel(bob={"regeneration": 1})
    said(fight, "attack Bob", HIT)
    onward(fight, 4)
    assert fight.fight.status("Bob") == {
        "endurance": 19,
        "stunning": 1,
        "conditions": [],
        "out": False,
    }


def test_regeneration_counts_each_round_of_a_wait_once():
    fight = duel(bob={"regeneration": 2, "status": {"endurance": 1}})
    said(fight, "wait 3 rounds")
    assert endurance(fight, "Bob") == 7
    said(fight, "suffer Bob thirst")
    said(fight, "wait 3 rounds")
    assert endurance(fight, "Bob") == 13


def test_the_gm_may_set_endurance_past_its_maximum():
    fight = duel({"status": {"endurance": 25}})
    said(fight, "rest 1 day")
    assert endurance(fight, "Ann") == 25


def test_medical_care_heals_one_a_day_until_the_patient_is_well():
    """[BB-52] Care does as well as rest."""
    fight = duel({"status": {"endurance": 15}})
    said(fight, "treat Ann")
    said(fight, "wait 3 days")
    assert (endurance(fight, "Ann"), conditions(fight, "Ann")) == (18, ["treated"])
    said(fight, "wait 2 days")
    assert (endurance(fight, "Ann"), conditions(fight, "Ann")) == (20, [])


def test_too_short_a_rest_says_so():
    assert "needs half an hour" in said(duel({"status": {"endurance": 9}}), "rest 10 minutes")


def test_a_rally_leaves_old_wounds_alone():
    """[BB-58] Of 10 lost, 5 stay after a rest. Only the 4 stunning that follow are recent."""
    fight = duel({"status": {"endurance": 10}, **POINT})
    said(fight, "rest 30 minutes")
    said(fight, "injure Ann 4 stunning")
    said(fight, "rally")
    assert endurance(fight, "Ann") == 13
    said(fight, "rest 30 minutes")
    assert endurance(fight, "Ann") == 15


@pytest.mark.parametrize("first", [True, False])
def test_a_drain_lowers_a_stunt_once(first):
    """[BB-57] Rank 8 less 2, whichever comes first."""
    fight = duel({"force_field": 8, **POINT})
    commands = ["injure Ann 2 drains powers", "stunt force field gives blade"]
    for command in commands if first else reversed(commands):
        said(fight, command)
    said(fight, "attack Bob stunt", HIT)
    assert endurance(fight, "Bob") == 14


def test_no_point_goes_on_an_enhancement_that_the_attack_has():
    fight = duel({"attacks": blast(5, penetrating=True, exploding=True), **POINT})
    for enhancement in ("penetrating", "exploding"):
        assert refusal(fight, f"boost Blast enhancement {enhancement}") == "BB-56"
