"""Blocks, dodges, dives and other forced actions."""

import pytest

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
    turn,
)

ASK = {"prompts": "ask"}
GUARDS = [("block", "prowess", "blocking"), ("dodge", "agility", "dodging")]
SURE = "force attack Bob +20"


@pytest.mark.parametrize(("guard", "attribute", "stance"), GUARDS)
@pytest.mark.parametrize(("dice", "left"), [([5, 6], 20), ([5, 5], 11)])
def test_a_rank_nine_blast_is_met_against_17(guard, attribute, stance, dice, left):
    """[BB-43] Success or failure, it costs the next turn."""
    fight = duel({"attacks": blast(9)}, {attribute: 6, **ASK})
    said(fight, "attack Bob", [6, 6])
    assert rolls(fight, f"answer {guard}", dice) == [(sum(dice) + 6, 17)]
    assert endurance(fight, "Bob") == left
    onward(fight)
    assert (turn(fight), conditions(fight, "Bob")) == ((2, "Ann"), [stance])
    onward(fight)
    assert (turn(fight), conditions(fight, "Bob")) == ((2, "Bob"), [])


@pytest.mark.parametrize(
    ("guard", "attacker", "fifth", "sixth"),
    [
        ("block", {"brawn": 6}, (20, 18), 19),
        ("block", {"brawn": 6}, (21, 18), 14),
        ("dodge", {"attacks": blast(7)}, (21, 19), 20),
        ("dodge", {"attacks": blast(7)}, (22, 19), 15),
    ],
)
def test_each_try_is_harder_until_an_extreme_success(guard, attacker, fifth, sixth):
    """[BB-44]"""
    fight = duel(attacker, {"prowess": 12, "agility": 12, "expertise": [guard]})
    said(fight, f"{guard} Bob")
    for _ in range(4):
        said(fight, SURE, HIT, [2, 2])
    assert rolls(fight, SURE, HIT, [4, fifth[0] - 16])[1] == fifth
    assert rolls(fight, SURE, HIT, [2, 2])[1] == (16, sixth)


def test_nobody_is_asked_about_a_miss_and_the_default_is_to_take_a_hit():
    fight = duel(bob=ASK)
    said(fight, "attack Bob", MISS)
    assert pending(fight) is None
    said(fight, "force attack Bob", HIT)
    assert pending(fight)["default"] == "no"
    assert "block (8+ on 2d6)" in pending(fight)["question"]


@pytest.mark.parametrize(
    ("attack", "bob", "choices"),
    [
        (blast(3), {}, ["block", "dodge", "dive"]),
        (blast(8), {"prowess": 4}, ["block", "dive"]),
        (blast(3, huge=True), {}, ["dive"]),
        (["grenade"], {}, ["dive"]),
        (blast(3, effect="hold"), {}, ["dive"]),
        (blast(3, effect="mind-control"), {}, []),
        (
            blast(3, effect="mind-control"),
            {"attacks": blast(1, effect="mind-control")},
            ["block", "dodge"],
        ),
        (blast(3), {"conditions": ["prone"]}, ["block", "dodge"]),
        (blast(3), {"conditions": ["helpless"]}, []),
        (blast(3), {"conditions": ["unaware"]}, []),
        (blast(3), {"conditions": ["forced"]}, []),
    ],
)
def test_only_defences_that_could_work_are_offered(attack, bob, choices):
    """[BB-45] [BB-46]"""
    fight = duel({"attacks": attack}, bob | ASK)
    said(fight, "attack Bob", [6, 6])
    assert (pending(fight)["choices"][1:] if pending(fight) else []) == choices


def test_the_gm_may_allow_a_similar_power():
    fight = duel({"attacks": blast(3, effect="mind-control")}, ASK)
    said(fight, "attack Bob blockable", HIT)
    said(fight, "answer block", HIT)
    assert "controlled" not in conditions(fight, "Bob")


def test_a_dive_avoids_the_hit_and_ends_prone():
    fight = duel({"attacks": ["grenade"]}, ASK)
    said(fight, "attack Bob", HIT)
    said(fight, "answer dive")
    assert endurance(fight, "Bob") == 20
    assert conditions(fight, "Bob") == ["forced", "prone", "turn forfeited"]


def test_no_dive_when_safety_is_past_a_base_move():
    """Agility 3 covers 30 ft, and the edge of the blast is 50 ft off."""
    fight = duel({"attacks": ["grenade"], "at": [0, 0]}, {"at": [30, 0], **ASK})
    assert refusal(fight, "dive Bob distance 31 ft") == "BB-46"
    said(fight, "attack Bob", HIT)
    assert (pending(fight), endurance(fight, "Bob")) == (None, 15)


def test_a_dive_beforehand_clears_one_hit():
    fight = duel()
    said(fight, "dive Bob distance 30 ft")
    said(fight, SURE, HIT)
    said(fight, SURE, HIT)
    assert endurance(fight, "Bob") == 17


def test_a_field_raised_in_time_takes_the_hit():
    fight = duel({"attacks": blast(6)}, {"force_field": 5, "conditions": ["powers off"], **ASK})
    said(fight, "attack Bob", HIT)
    said(fight, "answer raise force field")
    assert endurance(fight, "Bob") == 19
    assert conditions(fight, "Bob") == ["forced", "turn forfeited"]


def test_shielding_someone_else():
    """[BB-30] The hit is rolled against Bob, and meets Cy's protection."""
    fight = melee(person("Ann", attacks=blast(6)), [person("Bob"), person("Cy", protection=4)])
    said(fight, "attack Bob shielded-by Cy", HIT)
    assert (endurance(fight, "Bob"), endurance(fight, "Cy")) == (20, 18)
    fight.do("set Ann extra_attacks 1")
    assert refusal(fight, "attack Bob shielded-by Cy") == "BB-30"


def test_a_block_on_ones_own_turn_costs_only_the_task_action():
    fight = duel()
    said(fight, "block")
    assert refusal(fight, "attack Bob") == "BB-02"
    onward(fight)
    assert rolls(fight, "attack Ann", HIT, HIT) == [(11, 11), (11, 11)]
    onward(fight)
    assert (turn(fight), endurance(fight, "Ann")) == ((2, "Ann"), 20)


def test_always_takes_the_likelier_defence():
    fight = duel(bob={"agility": 6, "prompts": "always"})
    assert "Bob, dodge" in said(fight, "attack Bob", HIT, [1, 1])


def test_a_grapple_can_be_dived_from_and_not_blocked():
    """[BB-45] It costs no Endurance. [BB-46] A dive works on any ordinary attack."""
    fight = duel(bob={"force_field": 5, "conditions": ["powers off"], **ASK})
    said(fight, "grapple Bob", HIT)
    assert pending(fight)["choices"] == ["no", "dive"]
    said(fight, "answer dive")
    assert ("prone" in conditions(fight, "Bob"), fight.state()["links"]) == (True, [])


def test_a_dive_beforehand_clears_a_grapple():
    fight = duel()
    said(fight, "dive Bob")
    said(fight, "grapple Bob", HIT)
    assert fight.state()["links"] == []


@pytest.mark.parametrize(("own", "blocks"), [("reason", True), ("brawn", False)])
def test_only_the_same_drain_is_the_same_power(own, blocks):
    """[BB-45]"""
    ann, bob = ({"attacks": blast(3, effect="drain", drains=what)} for what in ("reason", own))
    fight = duel(ann, bob | ASK)
    said(fight, "attack Bob", HIT)
    assert ("block" in pending(fight)["choices"]) == blocks


@pytest.mark.parametrize(
    ("attacks", "words", "rule"),
    [
        (["grenade"], "blockable", "BB-46"),
        (blast(3, huge=True), "blockable", "BB-46"),
        (blast(3), "held-item shielded-by Cy", "BB-30"),
    ],
)
def test_a_defence_that_would_be_ignored_is_refused(attacks, words, rule):
    fight = melee(person("Ann", attacks=attacks), [person("Bob"), person("Cy")])
    assert refusal(fight, f"attack Bob {words}") == rule


def test_an_object_has_no_mind_to_blast():
    fight = duel({"attacks": blast(9, effect="mind-blast")}, {"material": "brick"})
    said(fight, "attack Bob", HIT)
    assert endurance(fight, "Bob") == 20
