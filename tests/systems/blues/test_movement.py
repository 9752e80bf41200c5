"""Moving, and the tables as look-ups."""

import pytest

from fracas.errors import IllegalActionError
from fracas.systems.blues.tools import Benchmarks, Lift, Range, Speed, Tables
from tests.systems.blues.cast import (
    conditions,
    duel,
    endurance,
    melee,
    onward,
    person,
    refusal,
    rolls,
    said,
)


@pytest.mark.parametrize(
    ("weight", "brawn"),
    [
        *[(100, 1), (200, 2), (300, 3), ("500 lbs", 4), ("1,300 lb", 5), ("8 tons", 7)],
        *[("450 tons", 10), ("2,200 tons", 11), ("Compact Car", 5), ("100 kg", 2)],
    ],
)
def test_the_brawn_to_lift(weight, brawn):
    """[BB-05]"""
    assert f"takes Brawn {brawn} to lift" in Lift.read({"weight": weight}).run().summary


@pytest.mark.parametrize(
    ("weight", "brawn", "answer"),
    [
        (100, 4, "throws it 25 ft"),
        (50, 4, "throws it 50 ft"),
        ("30 tons", 8, "carries it freely"),
        ("31 tons", 8, "a step or two"),
        ("101 tons", 8, "Brawn 8 cannot"),
        ("mount everest", 14, "off the scale"),
    ],
)
def test_carrying_and_throwing(weight, brawn, answer):
    """[BB-06]"""
    assert answer in Lift.read({"weight": weight, "brawn": brawn}).run().summary


def test_natural_speeds():
    """[BB-07]"""
    assert Speed(agility=3, brawn=3).run().rows == (
        ("ground", "30 ft", "60 ft", "180 ft", "20 mph"),
        ("swim", "6 ft", "12 ft", "36 ft", "4 mph"),
        ("jump", "9 ft", "9 ft", "9 ft", ""),
        ("running jump", "39 ft", "69 ft", "189 ft", ""),
    )


def test_benchmarks_and_ranges():
    """[BB-04] [BB-11]"""
    row = "4|bone|900 lb|50 ft|1,600 ft|1,600 ft|3,200 ft|2 miles|1,000 mph"
    assert Benchmarks(rank=4).run().rows == (tuple(row.split("|")),)
    assert Range(rank=7).run().summary == "Rank 7 reaches 20 miles."
    assert "+3 difficulty" in Range.read({"rank": 3, "target": "1600 ft"}).run().summary


@pytest.mark.parametrize(
    ("of", "row"),
    [
        ("gear", ("grenade", "5", "ranged, 50 ft radius")),
        ("difficulties", ("frustrating", "18")),
        ("weights", ("blue whale", "100 tons", "8")),
        ("fires", ("lava", "11")),
        ("poisons", ("mustard gas", "6", "inhaled", "blindness, corrosive")),
        ("radiation", ("plutonium", "6")),
    ],
)
def test_the_other_tables(of, row):
    assert row in Tables(of=of).run().rows


@pytest.mark.parametrize(
    ("ann", "words", "difficulty"),
    [
        ({}, "distance 30 ft", 11),
        ({}, "distance 31 ft", 14),
        ({}, "distance 180 ft", 17),
        ({}, "run", 14),
        ({}, "by swim distance 12 ft", 14),
        ({}, "carrying 225 lb distance 30 ft", 11),
        ({"movement": 5}, "distance 1 mile", 11),
        ({"movement": 5}, "distance 2 miles", 14),
    ],
)
def test_the_pace_follows_the_distance_and_hinders_until_the_next_turn(ann, words, difficulty):
    """[BB-08] [BB-09]"""
    fight = duel(ann)
    said(fight, f"move {words}")
    assert rolls(fight, "attack Bob", [1, 1]) == [(5, difficulty)]
    onward(fight, 2)
    assert rolls(fight, "attack Bob", [1, 1]) == [(5, 11)]


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("distance 181 ft", "BB-07"),
        ("walk distance 31 ft", "BB-07"),
        ("by jump distance 10 ft", "BB-07"),
        ("run by jump", "BB-07"),
        ("by power", "BB-08"),
        ("carrying 451 lb", "BB-05"),
        ("carrying 226 lb distance 6 ft", "BB-05"),
    ],
)
def test_moves_that_are_too_much(words, rule):
    assert refusal(duel(), f"move {words}") == rule


def sprint(fight, rounds):
    for _ in range(rounds):
        said(fight, "move sprint")
        onward(fight, 2)
    return fight


def test_three_rounds_of_sprinting_cost_thirty_at_a_walk():
    """[BB-10]"""
    fight = sprint(duel(), 3)
    assert refusal(fight, "move run") == "BB-10"
    onward(fight, 2 * 29)
    assert refusal(fight, "move sprint") == "BB-10"
    onward(fight, 2)
    said(fight, "move sprint")


def test_only_a_power_sprints_past_a_minute():
    assert refusal(sprint(duel(), 10), "move sprint") == "BB-10"
    assert conditions(sprint(duel({"movement": 1}), 11), "Ann") == []


def test_standing_up_is_the_movement_action():
    """[BB-03]"""
    fight = duel({"conditions": ["prone"]})
    said(fight, "stand")
    assert conditions(fight, "Ann") == []
    assert refusal(fight, "move") == "BB-02"


@pytest.mark.parametrize(("ann", "words"), [({}, "obstacle 12"), ({"agility": 0}, "")])
@pytest.mark.parametrize(("dice", "x"), [([4, 5], 1), ([4, 4], 0)])
def test_a_move_that_takes_a_roll(ann, words, dice, x):
    fight = duel({"at": [0, 0], **ann})
    said(fight, f"move to 1 0 {words}", dice)
    assert fight.state()["positions"]["Ann"] == [x, 0]


@pytest.mark.parametrize("move", ["move sprint", "move run", "move distance 100 ft"])
def test_a_fast_move_cannot_follow_a_roll_that_it_would_have_hampered(move):
    """[BB-09]"""
    fight = duel()
    said(fight, "attack Bob", [1, 1])
    with pytest.raises(IllegalActionError, match="move before the task action"):
        fight.do(move)
    assert "walk" in said(fight, "move")


def test_whoever_breaks_free_may_run():
    """[BB-36]"""
    fight = duel()
    said(fight, "grapple Bob", [4, 4])
    said(fight, "next")
    said(fight, "escape", [4, 4])
    said(fight, "move run")
    assert conditions(fight, "Bob") == ["running"]


@pytest.mark.parametrize("parting", ["move to -9 0", "set Bob at 5 0"])
def test_a_hold_ends_once_the_two_are_out_of_reach(parting):
    """[BB-35]"""
    fight = duel({"at": [0, 0]}, {"at": [1, 0]})
    said(fight, "grapple Bob", [4, 4])
    said(fight, "set Bob at 2 0")
    assert conditions(fight, "Bob") == ["restrained"]
    said(fight, parting)
    assert conditions(fight, "Bob") == []


@pytest.mark.parametrize(("metres", "left"), [(1, 15), (10, 17), (16, 20)])
@pytest.mark.parametrize("placed", [True, False])
def test_a_grenade_catches_its_thrower(metres, left, placed):
    """[BB-48] 5 within 25 ft, and 3 out to 50 ft."""
    places = ({"at": [0, 0]}, {"at": [metres, 0]}) if placed else ({}, {})
    fight = duel({"attacks": ["grenade"], **places[0]}, places[1])
    said(fight, "attack Bob" if placed else f"attack Bob distance {metres}", [3, 3])
    assert (endurance(fight, "Ann"), endurance(fight, "Bob")) == (left, 15)


def test_a_dive_goes_straight_out_from_the_blast():
    """[BB-46] 50 ft is 15.24 m."""
    foes = [person("Bob", at=[0, 0]), person("Cy", at=[0, 12])]
    fight = melee(person("Ann", attacks=["grenade"], at=[-30, 0]), foes, ask=True)
    said(fight, "attack Bob", [3, 3])
    said(fight, "answer dive")
    assert (fight.state()["positions"]["Cy"], endurance(fight, "Cy")) == ([0, 15.25], 20)
