"""The attack roll, its modifiers and its damage."""

from fractions import Fraction

import pytest

from fracas.errors import DiceError
from tests.support import log
from tests.systems.rough_magic.cast import (
    added,
    armed,
    chances,
    conditions,
    duel,
    dv,
    endurance,
    fight,
    person,
    refused,
    roll,
    told,
)


def test_a_roll_that_meets_the_dv_hits_and_says_why():
    game = duel(armed(power_level=2), {"armor": 1})
    assert told(game, "attack Bob", [3, 4]).splitlines()[-3:] == [
        "Ann, attack: 7 on 2d6 (3 4) + 3 Brawn + 2 It = 12 "
        "against DV 12 (8 base + 3 Brawn + 1 armor): hit, exactly",
        "Bob: takes 1 damage",
        "Bob: endurance 6 → 5",
    ]


def test_one_short_misses():
    game = duel()
    game.do("attack Bob", dice=[3, 4])
    assert endurance(game) == 6


@pytest.mark.parametrize(
    ("training", "lowest", "highest", "mean"),
    [("unskilled", 2, 8, 5), ("skilled", 2, 12, 7), ("expertise", 6, 12, 9)],
)
def test_the_three_kinds_of_dice(training, lowest, highest, mean):
    """[RM-12] The chance of reaching each number adds up to the mean."""
    game = duel({"skills": {"culture": training}})
    reach = {n: chances(game, f"check culture dv {n + 3}").get("success", 0) for n in range(1, 14)}
    assert reach[lowest] == 1 > reach[lowest + 1]
    assert reach[highest] > 0 == reach[highest + 1]
    assert sum(reach.values()) == mean


@pytest.mark.parametrize(("training", "face"), [("unskilled", 5), ("expertise", 2)])
def test_a_face_that_would_be_rerolled_is_refused(training, face):
    game = duel({"skills": {"hand-to-hand": training}})
    with pytest.raises(DiceError, match="reroll"):
        game.do("attack Bob", dice=[3, face])


@pytest.mark.parametrize(
    ("attack", "bonus", "against"), [("Fist", 1, 12), ("Sling", 2, 13), ("Glare", 4, 14)]
)
def test_each_style_uses_one_attribute_on_both_sides(attack, bonus, against):
    game = duel(
        {"brawn": 1, "agility": 2, "presence": 4}, {"brawn": 4, "agility": 5, "presence": 6}
    )
    event = roll(game, f"attack Bob with {attack}")
    assert (event.total, event.target_number) == (6 + bonus, against)


@pytest.mark.parametrize(
    ("attack", "bonus"),
    [
        ({"power_level": 2}, 5),
        ({"power_level": 2, "magic": True}, 7),
        ({"power_level": 5, "magic": True}, 8),
    ],
)
def test_only_the_greater_of_weapon_and_magic_counts(attack, bonus):
    assert added(duel({"power_level": 4, **armed(**attack)}), "attack Bob") == bonus


@pytest.mark.parametrize(
    ("bob", "normal", "mental", "alteration"),
    [
        ({"armor": 2}, 13, 11, 11),
        ({"charm": 1}, 12, 12, 12),
        ({"armor": 2, "charm": 1}, 13, 12, 12),
        ({"armor": 2, "powers": ["arcane-shield", "damage-resistance"]}, 15, 11, 11),
        ({"powers": ["force-field"], "conditions": ["unshielded"]}, 11, 11, 11),
        ({"powers": ["mental-resistance"]}, 11, 15, 11),
        ({"powers": ["alteration-resistance"]}, 11, 11, 15),
    ],
)
def test_the_best_one_protection_for_the_type_counts(bob, normal, mental, alteration):
    found = [
        dv(duel(armed(type=kind), {"power_level": 4, **bob}), "attack Bob")
        for kind in ("normal", "mental", "alteration")
    ]
    assert found == [normal, mental, alteration]


@pytest.mark.parametrize(
    ("attack", "rule", "margins", "damage"),
    [
        ("Fist", "flat", (0, 2, 4), [1, 1, 1]),
        ("Fist", "by_type", (0, 1, 2, 4), [1, 1, 2, 3]),
        ("Glare", "flat", (0, 4, 8), [1, 1, 1]),
        ("Glare", "by_type", (0, 3, 4, 8), [1, 1, 2, 3]),
        ("Fist", "margin", (2, 3, 5, 6), [1, 2, 2, 3]),
        ("Glare", "margin", (2, 3), [1, 2]),
    ],
)
def test_the_three_damage_rules(attack, rule, margins, damage):
    games = [duel(damage=rule) for _ in margins]
    for game, margin in zip(games, margins, strict=True):
        game.do(f"attack Bob with {attack} +{margin}", dice=[4, 4])
    assert [6 - endurance(game) for game in games] == damage


@pytest.mark.parametrize(("rule", "damage"), [("flat", 1), ("margin", 3), ("by_type", 5)])
def test_nineteen_against_eleven(rule, damage):
    game = duel(armed(power_level=4), damage=rule)
    assert roll(game, "attack Bob", [6, 6]).result == "hit by 8"
    assert endurance(game) == 6 - damage


@pytest.mark.parametrize(("player", "left"), [(True, 4), (False, 5)])
def test_margin_for_players_only(player, left):
    game = duel({"player": player}, damage="margin", margin_players_only=True)
    game.do("attack Bob", dice=[6, 6])
    assert endurance(game) == left


@pytest.mark.parametrize(("dice", "left"), [([2, 2, 1, 3], 5), ([6, 5, 6, 6], 6)])
def test_a_rolled_defence_replaces_the_eight_and_loses_ties(dice, left):
    game = duel(rolled_defence=True)
    game.do("attack Bob", dice=dice)
    assert endurance(game) == left


def test_odds_against_a_rolled_defence():
    """Two equal rolls tie in 146 of 1296 ways, and the attacker takes half of the rest."""
    assert chances(duel(rolled_defence=True), "attack Bob")["hit"] == Fraction(575 + 146, 1296)


def test_the_gms_modifier_to_a_defence_goes_on_the_dv_once():
    assert dv(duel(), "attack Bob target-modifier 3") == 14
    game = duel()
    game.do("modify Bob -3 on defence")
    assert dv(game, "attack Bob") == 8
    assert dv(game, "force attack Bob") == 11


@pytest.mark.parametrize(
    "condition",
    ["blinded", "distracted", "surprised", "restrained", "bound", "running", "underwater"],
)
def test_each_penalty_to_attack_is_three(condition):
    game = duel()
    game.do(f"condition Ann {condition}")
    assert added(game, "attack Bob") == 0


def test_penalties_add_up_but_a_row_counts_once():
    game = duel(armed(two_handed=True))
    for condition in ("surprised", "distracted", "restrained", "underwater"):
        game.do(f"condition Ann {condition}")
    assert added(game, "attack Bob one-handed") == 3 - 12


@pytest.mark.parametrize(
    ("held", "close", "ranged", "mental"),
    [
        (["prone"], 8, 14, 14),
        (["cover"], 14, 14, 14),
        (["cover", "prone"], 11, 14, 14),
        (["blinded"], 8, 8, 11),
        (["surprised", "distracted"], 8, 8, 8),
        (["restrained", "dodging"], 11, 11, 11),
        (["running", "fleeing", "dodging"], 17, 17, 17),
        (["sprinting"], 14, 14, 14),
        (["cowering"], 8, 8, 8),
    ],
)
def test_modifiers_to_defence(held, close, ranged, mental):
    found = [
        dv(duel(bob={"conditions": held}), f"attack Bob with {a}")
        for a in ("Fist", "Sling", "Glare")
    ]
    assert found == [close, ranged, mental]


def test_an_unseen_attacker_and_blindness_are_one_penalty():
    assert dv(duel({"conditions": ["unseen"]}), "attack Bob") == 8
    assert dv(duel({"conditions": ["unseen"]}, {"conditions": ["blinded"]}), "attack Bob") == 8


@pytest.mark.parametrize(
    "sides", [({"conditions": ["blinded"]}, {}), ({}, {"conditions": ["unseen"]})]
)
def test_attacking_what_cannot_be_perceived(sides):
    assert added(duel(*sides), "attack Bob") == 0
    assert added(duel(*sides), "attack Bob with Sling located") == 0
    assert chances(duel(*sides), "attack Bob with Glare located") == {"miss": 1}
    assert "attack fails: cannot perceive" in told(duel(*sides), "attack Bob with Sling")


def test_range_is_free_in_its_band_harder_in_the_next_and_hopeless_beyond():
    assert added(duel(), "attack Bob with Sling distance 10") == 3
    assert added(duel(), "attack Bob with Sling distance 100") == 0
    assert chances(duel(), "attack Bob with Sling distance 101") == {"miss": 1}
    game = duel()
    with refused(game, "RM-28", "reach is 1 m"):
        game.do("attack Bob distance 2")


@pytest.mark.parametrize(("level", "metres"), [(2, 10), (3, 100), (6, 1000)])
def test_a_spells_range_follows_its_power_level(level, metres):
    mage = {"power_level": level, "attacks": [{"spell": "Arcane Blast"}]}
    assert added(duel(mage), f"attack Bob distance {metres}") == 3 + level
    assert added(duel(mage), f"attack Bob distance {metres + 1}") == level


@pytest.mark.parametrize("level", [3, 4])
def test_burst_fire_is_three_more_on_one_roll_for_one_hit(level):
    game = duel(armed(range="ranged", power_level=level, burst=True))
    assert added(game, "attack Bob") == 3 + level + 3
    assert endurance(game) == 5


def test_the_helpless_are_hit_with_no_roll_and_cannot_act():
    game = duel(bob={"conditions": ["helpless"]}, damage="margin")
    game.do("attack Bob", dice=[])
    assert endurance(game) == 5
    game.do("next")
    with refused(game, "RM-27"):
        game.do("attack Ann")


def test_being_reduced_to_one_endurance_costs_three_on_actions():
    assert added(duel({"status": {"endurance": 1}}), "attack Bob") == 0
    assert added(duel({"endurance": 1}), "attack Bob") == 3


@pytest.mark.parametrize(("option", "against"), [(False, 11), (True, 8)])
def test_wounded_defence(option, against):
    assert (
        dv(duel(bob={"status": {"endurance": 1}}, wounded_defence=option), "attack Bob") == against
    )


def test_defeat_comes_at_zero_and_no_lower():
    game = duel(bob={"status": {"endurance": 1}}, damage="by_type")
    game.do("attack Bob", dice=[6, 6])
    assert game.fight.status("Bob") == {"endurance": 0, "conditions": [], "out": True}
    assert game.fight.winner == "A"


@pytest.mark.parametrize(
    ("verb", "out"), [("attack", True), ("grapple", True), ("distract", False)]
)
def test_any_successful_attack_defeats_the_unnamed(verb, out):
    game = duel(bob={"unnamed": True})
    game.do(f"{verb} Bob", dice=[4, 4])
    assert game.fight.is_out("Bob") is out


def test_an_object_is_damaged_past_half_and_destroyed_at_zero():
    game = fight(person("Ann"), {"name": "Door", "inanimate": True, "endurance": 4})
    seen = []
    for _ in range(4):
        assert roll(game, "attack Door", [4, 5]).result == "hit, exactly"
        seen.append(conditions(game, "Door"))
        game.do("next")
    assert seen == [[], [], ["damaged"], ["destroyed"]]


def test_an_area_is_one_roll_against_each_defence_in_it():
    foes = [person("Bob", at=[8, 0]), person("Cy", at=[8, 10], agility=4), person("Di", at=[8, 11])]
    game = fight(person("Ann", at=[0, 0], attacks=[{"weapon": "Grenade"}]), foes)
    events = game.do("attack Bob", dice=[2, 3])
    assert events[0].targets == ("Bob", "Cy", "Ann")
    assert [endurance(game, name) for name in ("Bob", "Cy", "Di")] == [5, 6, 6]
    assert "Cy, DV: 8 base + 4 Agility = 12: attack of 11, miss by 1" in log(events)


def test_only_an_area_takes_several_targets():
    game = fight(person("Ann"), [person("Bob"), person("Cy")])
    with refused(game, "RM-51"):
        game.do("attack Bob Cy")


@pytest.mark.parametrize(("metres", "left"), [(4, 5), (11, 6)])
def test_an_area_catches_a_thrower_inside_it(metres, left):
    """[RM-51] 12 beats 11."""
    game = duel({"attacks": [{"weapon": "Grenade"}]})
    game.do(f"attack Bob distance {metres}", dice=[3, 3])
    assert endurance(game, "Ann") == left


def test_running_for_cover_leaves_the_area():
    """[RM-48]"""
    game = duel({"attacks": [{"weapon": "Grenade"}], "at": [0, 0]}, {"at": [20, 0]}, ask=True)
    game.do("attack Bob", dice=[6, 6])
    game.do("answer run for cover")
    assert (game.state()["positions"]["Bob"], endurance(game)) == ([30.01, 0], 6)


def test_a_night_in_a_hazard_heals_nothing_once_it_has_done_harm():
    """[RM-35] Doses at three hours and at six."""
    game = duel()
    game.do("hazard Bob cold every 3 hours")
    game.do("rest 8 hours")
    assert endurance(game) == 4
