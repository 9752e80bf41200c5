"""The roll to hit, damage and protection."""

from fractions import Fraction

import pytest

from tests.systems.blues.cast import (
    HIT,
    MISS,
    blast,
    chances,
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


def test_an_attack_is_explained():
    fight = duel({"accuracy": 5, "attacks": blast(6)}, {"agility": 4, "protection": 2})
    text = said(fight, "attack Bob", [3, 4])
    assert "7 on 2d6 (3 4) + 5 Accuracy = 12 against difficulty 12 (8 base + 4 Agility)" in text
    assert "damage: 6 rank − 2 protection = 4" in text
    assert endurance(fight, "Bob") == 16


def test_equals_hit_on_eight_or_more():
    assert chances(duel(), "attack Bob") == {"hit": Fraction(15, 36), "miss": Fraction(21, 36)}


@pytest.mark.parametrize(
    ("brawn", "attack", "loss", "stunning"),
    [
        (3, {"name": "Punch"}, 3, 3),
        (4, {"name": "Punch"}, 4, 0),
        (2, "knife", 3, 0),
        (1, "sword", 3, 0),
        (9, "pistol", 3, 0),
        (3, {"name": "Taser", "range": "ranged", "rank": 5, "stunning": True}, 5, 5),
    ],
)
def test_damage_ratings(brawn, attack, loss, stunning):
    """[BB-47]"""
    fight = duel({"brawn": brawn, "attacks": [attack]})
    said(fight, "attack Bob", HIT)
    assert endurance(fight, "Bob") == 20 - loss
    assert fight.fight.status("Bob").get("stunning", 0) == stunning


@pytest.mark.parametrize(
    ("target", "attack", "loss"),
    [
        ({"protection": 6, "force_field": 5, "armor": "standard vest"}, {}, 3),
        ({"protection": 1, "armor": "heavy vest"}, {}, 6),
        ({"protection": 5}, {"penetrating": True}, 6),
        ({"protection": 12}, {}, 0),
        ({"force_field": 5, "conditions": ["powers off"]}, {}, 9),
        ({"protection": 8, "mental_protection": 2}, {"effect": "mind-blast"}, 7),
    ],
)
def test_only_the_best_protection_of_the_right_kind_counts(target, attack, loss):
    """[BB-49] [BB-51]"""
    fight = duel({"attacks": blast(9, **attack)}, target)
    said(fight, "attack Bob", HIT)
    assert endurance(fight, "Bob") == 20 - loss


@pytest.mark.parametrize(
    ("attack", "options", "shown"),
    [
        (blast(5), {}, []),
        (blast(6), {}, ["unconscious"]),
        (blast(11), {}, ["unconscious"]),
        (blast(12), {}, ["mortally hurt", "unconscious"]),
        (blast(12), {"lethal": True}, ["dead"]),
        (blast(12, stunning=True), {"lethal": True}, ["unconscious"]),
    ],
)
def test_six_endurance_is_out_at_zero_and_dying_at_minus_six(attack, options, shown):
    """[BB-53]"""
    fight = duel({"attacks": attack}, {"endurance": None}, options=options)
    said(fight, "attack Bob", HIT)
    assert conditions(fight, "Bob") == shown
    assert fight.fight.winner == ("A" if shown else None)


@pytest.mark.parametrize(
    ("ann", "bob", "bonus", "harder"),
    [
        (["invisible"], ["surprised"], 3, 0),
        (["sprinting"], ["sprinting"], 0, 6),
        (["running"], [], 0, 3),
        ([], ["running"], 0, 0),
        ([], ["sprinting"], 0, 3),
        (["restrained"], ["held"], 3, 3),
        ([], ["helpless"], 6, 0),
        ([], ["blind"], 6, 0),
        (["blind"], ["blind"], 0, 6),
        ([], ["invisible"], 0, 3),
        ([], ["in fog"], 3, 0),
        (["in fog"], ["in fog"], 0, 3),
        ([], ["prone", "in cover"], 0, 0),
    ],
)
def test_only_the_largest_circumstance_counts(ann, bob, bonus, harder):
    """[BB-15] [BB-16] [BB-17] [BB-62]"""
    fight = duel(bob={"conditions": bob})
    for condition in ann:
        fight.do(f"condition Ann {condition}")
    assert rolls(fight, "attack Bob", [1, 1]) == [(5 + bonus, 11 + harder)]


def test_super_senses_see_in_the_dark():
    fight = duel({"super_senses": True})
    fight.do("darkness Ann")
    fight.do("darkness Bob")
    assert rolls(fight, "attack Bob", [1, 1]) == [(11, 11)]
    onward(fight)
    assert rolls(fight, "attack Ann", [1, 1]) == [(5, 17)]
    fight.do("darkness Bob lifted")
    assert conditions(fight, "Bob") == []


def test_the_gms_circumstances_compete_and_a_bare_modifier_adds():
    fight = duel(bob={"conditions": ["surprised"]})
    assert rolls(fight, "attack Bob bonus 2 penalty 4 +1", [1, 1]) == [(9, 15)]


@pytest.mark.parametrize(
    ("option", "ann", "bob", "roll"),
    [
        ("stack_modifiers", {"conditions": ["invisible"]}, ["surprised"], (11, 11)),
        ("stack_modifiers", {"conditions": ["blind"]}, ["sprinting"], (5, 20)),
        ("prone_cover_3", {}, ["prone", "in cover"], (8, 14)),
        ("prone_cover_3", {"attacks": blast(3)}, ["prone"], (5, 11)),
        ("expertise_plus_3", {"attacks": blast(3, expertise=True)}, [], (8, 11)),
    ],
)
def test_options_that_change_the_roll(option, ann, bob, roll):
    fight = duel(ann, {"conditions": bob}, options={option: True})
    assert rolls(fight, "attack Bob", [1, 1]) == [roll]


@pytest.mark.parametrize(("feet", "difficulty"), [(400, 11), (401, 14), (1600, 14), (5280, 17)])
def test_a_pistol_past_its_range(feet, difficulty):
    """[BB-11]"""
    fight = duel({"attacks": ["pistol"]})
    assert rolls(fight, f"attack Bob distance {feet} ft", [1, 1]) == [(5, difficulty)]


def test_a_fist_needs_reach_and_takes_one_target():
    fight = melee(person("Ann"), [person("Bob"), person("Cy")])
    assert refusal(fight, "attack Bob distance 10 ft") == "BB-31"
    assert refusal(fight, "attack Bob Cy") == "BB-48"


def test_hitting_a_held_item_spares_its_holder():
    fight = duel()
    assert rolls(fight, "attack Bob held-item", [5, 6]) == [(14, 14)]
    assert endurance(fight, "Bob") == 20


def test_a_grenade_does_five_to_25_feet_and_three_to_50():
    """[BB-48] One roll against 9, however nimble the targets, and never extreme."""
    places = {"Bob": 0, "Cy": 25, "Di": 50, "Ed": 51}
    crowd = [person(name, agility=9, at=[100 + ft * 0.3048, 0]) for name, ft in places.items()]
    thrower = person("Ann", at=[0, 0], attacks=[{"weapon": "grenade", "expertise": True}])
    fight = melee(thrower, crowd)
    assert rolls(fight, "attack Bob", [6, 6]) == [(15, 9)]
    assert [endurance(fight, name) for name in places] == [15, 15, 17, 20]


@pytest.mark.parametrize(("dice", "left"), [([3, 3], [15, 17]), ([2, 3], [20, 20])])
def test_an_explosion_without_positions(dice, left):
    fight = melee(person("Ann", attacks=["grenade"]), [person("Bob"), person("Cy")])
    said(fight, "attack Bob Cy fringe 1", dice)
    assert [endurance(fight, "Bob"), endurance(fight, "Cy")] == left


def test_a_drain_stops_at_zero_where_every_roll_fails():
    drain = blast(9, effect="drain", drains="prowess")
    fight = duel({"attacks": drain}, {"protection": 9, "attribute_protection": 2})
    assert "9 rank − 2 attribute protection = 7" in said(fight, "attack Bob", HIT)
    assert fight.fight.status("Bob")["lost_prowess"] == 3
    onward(fight)
    assert chances(fight, "attack Ann") == {"miss": 1}


def test_drained_powers_are_weaker_but_weapons_are_not():
    fight = duel({"attacks": [*blast(6), "pistol"], "status": {"lost_powers": 2}})
    said(fight, "attack Bob", HIT)
    said(fight, "force attack Bob with Pistol", HIT)
    assert endurance(fight, "Bob") == 20 - 4 - 3


def test_a_mind_blast_is_willpower_against_willpower():
    fight = duel({"willpower": 6, "attacks": blast(3, effect="mind-blast")}, {"willpower": 5})
    assert rolls(fight, "attack Bob", [1, 1]) == [(8, 13)]


def test_extra_attacks_come_one_a_turn_until_they_run_out():
    fight = duel({"extra_attacks": 2})
    for allowed in (2, 2, 1):
        for _ in range(allowed):
            said(fight, "attack Bob", MISS)
        assert refusal(fight, "attack Bob") == "BB-02"
        onward(fight, 2)
