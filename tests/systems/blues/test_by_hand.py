"""Values and conditions that the GM sets."""

import pytest

import fracas
from tests.systems.blues.cast import HIT, conditions, duel, endurance, onward, refusal, rolls, said


@pytest.mark.parametrize(
    ("status", "left", "rested"),
    [({"stunning": 2}, 18, 20), ({"endurance": 14, "stunning": 2}, 14, 18)],
)
def test_stunning_damage_in_a_file_is_endurance_lost(status, left, rested):
    """[BB-50] Rest gives all of it back, and half of any other loss."""
    fight = duel({"status": status})
    assert (endurance(fight, "Ann"), fight.fight.status("Ann")["stunning"]) == (left, 2)
    said(fight, "rest 30 minutes")
    assert endurance(fight, "Ann") == rested


def test_whichever_of_stunning_and_endurance_is_set_has_its_way():
    fight = duel()
    said(fight, "attack Bob", HIT)
    said(fight, "set Bob endurance 19")
    assert (endurance(fight, "Bob"), fight.fight.status("Bob")["stunning"]) == (19, 1)
    said(fight, "set Bob stunning 20")
    assert (endurance(fight, "Bob"), conditions(fight, "Bob")) == (0, ["unconscious"])
    said(fight, "set Bob endurance 20")
    assert fight.fight.status("Bob") == {"endurance": 20, "conditions": [], "out": False}


def test_stunning_damage_is_written_out_and_read_back_unchanged():
    fight = duel()
    said(fight, "attack Bob", HIT)
    again = fracas.start(fracas.load(fracas.Encounter.of_survivors(fight.fight).written()))
    assert again.fight.status("Bob") == fight.fight.status("Bob")


@pytest.mark.parametrize("listed", [False, True])
@pytest.mark.parametrize(
    ("field", "condition"), [("hold", "held"), ("blindness", "blind"), ("control", "controlled")]
)
def test_a_rank_brings_its_condition(field, condition, listed):
    fight = duel({"status": {field: 5}, "conditions": [condition] * listed})
    assert conditions(fight, "Ann") == [condition]
    assert rolls(fight, "break-free", [1, 1]) == [(5, 13)]
    said(fight, f"clear Ann {condition}")
    said(fight, "set Ann endurance 9")
    assert conditions(fight, "Ann") == []


def test_a_fall_that_is_set_lands_as_the_round_ends():
    fight = duel()
    said(fight, "set Bob fall 4")
    assert refusal(fight, "trip Bob") == "BB-42"
    onward(fight, 2)
    assert endurance(fight, "Bob") == 16


def test_the_blind_cannot_shake_off_what_no_power_did():
    assert refusal(duel({"conditions": ["blind"]}), "break-free") == "BB-36"


def test_set_values_keep_to_the_rules_limits():
    """[BB-33] Three at most. [BB-51] An attribute stops at 0."""
    fight = duel(bob={"conditions": ["set up"]})
    said(fight, "set Bob assists 9")
    said(fight, "set Bob lost_brawn 50")
    status = fight.fight.status("Bob")
    assert (status["assists"], status["lost_brawn"]) == (3, 3)


@pytest.mark.parametrize("command", ["injure Bob 99", "condition Bob broken"])
def test_an_object_breaks(command):
    fight = duel(bob={"material": "brick"}, options={"lethal": True})
    said(fight, command)
    assert (conditions(fight, "Bob"), fight.fight.is_out("Bob")) == (["broken"], True)
