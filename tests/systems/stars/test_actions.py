"""Half and Full Actions: moving, guarding, focusing and handling gear."""

from fractions import Fraction

import pytest

from tests.support import log
from tests.systems.stars.cast import (
    TRAINED,
    chances,
    conditions,
    energy,
    fight,
    gunner,
    mob,
    next_round,
    refused,
    star,
    status,
)


def knight(name, **fields):
    return star(name, shield=True, edges=TRAINED, **fields)


def left(table):
    return table.fight.game.actions_left(table.fight.members["Al"].fighter)


def test_a_turn_is_two_half_actions():
    """[S-02] [S-05]"""
    table = fight(star("Al"))
    assert left(table) == ("2 Half-Actions",)
    table.do("attack Bo", dice=[1, 1, 1])
    assert left(table) == ("1 Half-Action, no Attack",)
    refused(table, "move full", "S-02")
    table.do("interact kicks the door shut")
    assert left(table) == ()
    refused(table, "move", "S-02")


def test_boons_add_half_actions_and_attacks():
    table = fight(star("Al", extra_actions=1, extra_attacks=1))
    table.do("attack Bo", dice=[5, 1, 1])
    table.do("attack Bo", dice=[5, 1, 1])
    refused(table, "attack Bo", "S-09")
    table.do("move")
    refused(table, "move", "S-02")


@pytest.mark.parametrize(
    ("fields", "words", "feet"),
    [
        ({}, "", 30),
        ({}, "full", 60),
        ({"speed": 40}, "", 40),
        ({"armor": 2}, "", 30),
        ({"armor": 3}, "", 25),
        ({"armor": 3, "status": {"wounds": 2}}, "full", 30),
    ],
)
def test_how_far_a_move_goes(fields, words, feet):
    """[S-03] [S-34] [S-37]"""
    table = fight(star("Al", at=[0, 0], **fields))
    metres = round(feet * 0.3048, 3)
    refused(table, f"move {words} to {metres + 0.1} 0", "S-03")
    table.do(f"move {words} to {metres} 0")
    assert table.fight.members["Al"].at == (metres, 0)


def test_speed_stops_at_zero():
    refused(fight(star("Al", speed=5, status={"wounds": 2})), "move", "S-03")


def test_standing_up_is_a_move():
    """[S-04]"""
    table = fight(knight("Al", conditions=["prone"]))
    refused(table, "move", "S-04")
    table.do("stand")
    assert (conditions(table, "Al"), left(table)) == ([], ("1 Half-Action",))
    refused(table, "stand", "S-04")
    refused(table, "guard", "S-06")
    refused(fight(star("Al", conditions=["prone", "dazed"])), "stand", "S-27")


def test_a_guard_takes_one_success_off_every_attack_until_its_next_turn():
    """[S-06] A 6 still leaves one Success."""
    table = fight(knight("Al"), [star("Bo"), mob("Mob", 2)])
    table.do("guard")
    refused(table, "move", "S-06")
    refused(table, "guard", "S-06")
    table.do("attack Bo", dice=[1, 1, 1])
    table.do("next")
    table.do("attack Al", dice=[6, 1, 1])
    table.do("next")
    table.do("attack Al", dice=[5, 1])
    table.do("next")
    assert (energy(table, "Al"), conditions(table, "Al")) == (27, [])


def test_a_guard_counts_with_no_energy_too():
    table = fight(star("Al"), star("Bo", energy=0, conditions=["guarding"]))
    table.do("attack Bo", dice=[6, 1, 1, 1, 1, 1])
    assert status(table, "Bo")["wounds"] == 1


@pytest.mark.parametrize("fields", [{"shield": True}, {"edges": TRAINED}])
def test_guard_needs_both_shield_and_training(fields):
    refused(fight(star("Al", **fields)), "guard", "S-06")


def test_a_stowed_shield_guards_nothing_until_it_is_drawn():
    table = fight(knight("Al"))
    table.do("guard")
    table.do("stow shield")
    assert conditions(table, "Al") == ["shield stowed"]
    next_round(table)
    refused(table, "stow shield", "S-05")
    refused(table, "guard", "S-06")
    table.do("draw shield")
    refused(table, "draw", "S-05")
    table.do("guard")
    assert conditions(table, "Al") == ["guarding"]


@pytest.mark.parametrize(
    ("boons", "smarts_dice", "damage"),
    [([], [5, 1], 3), ([], [4, 1], 0), (["perceptive"], [4, 1], 3)],
)
def test_a_passed_focus_ignores_armor_and_a_failed_one_attacks_as_normal(
    boons, smarts_dice, damage
):
    """[S-07] [S-08]"""
    table = fight(star("Al", boons=boons), star("Bo", armor=4))
    table.do("focus Bo spot the visor", dice=[*smarts_dice, 5, 1, 1])
    assert (energy(table), left(table)) == (30 - damage, ())


def test_the_odds_of_a_focus():
    """One die each: only a Smarts Success and then a hit get through."""
    table = fight(star("Al", code="blue", vigor=1, smarts=1), star("Bo", armor=2))
    assert chances(table, "focus Bo")["hit"] == Fraction(1, 3) * Fraction(1, 3)


def test_focus_needs_both_half_actions():
    table = fight(star("Al"))
    table.do("move")
    refused(table, "focus Bo", "S-07")


def test_a_disarmed_fighter_picks_its_weapon_up_with_an_interact_even_if_heavy():
    table = fight(star("Al"), star("Bo", "heavy"))
    table.do("focus Bo effect disarm", dice=[5, 1, 5, 1, 1])
    table.do("next")
    refused(table, "attack Al", "S-05")
    table.do("draw")
    table.do("attack Al", dice=[5, 1, 1])
    assert energy(table, "Al") == 27


@pytest.mark.parametrize(
    ("target", "vigor_dice", "prone"),
    [
        (star("Bo", armor=2), [], True),
        (star("Bo", armor=3), [], False),
        (star("Bo", energy=0), [1, 1, 1], True),
        (star("Bo", energy=0), [5, 1, 1], False),
        (mob("Bo", 3), [], True),
    ],
)
def test_a_focus_effect_needs_damage(target, vigor_dice, prone):
    table = fight(star("Al"), target)
    table.do("focus Bo effect knock down", dice=[5, 1, 5, 1, 1, *vigor_dice])
    assert conditions(table, "Bo") == ["prone"] * prone


def test_the_narrator_may_choose_the_effect():
    lines = log(fight(star("Al")).do("focus Bo effect other", dice=[5, 1, 5, 1, 1]))
    assert "Bo: suffers an effect of the Narrator's choosing" in lines


@pytest.mark.parametrize(
    ("places", "names"), [({}, "Bo Cy"), ({"Al": [0, 0], "Cy": [9, 1], "Bo": [9, 0]}, "Bo")]
)
def test_a_focused_blast_has_its_effect_on_the_one_aimed_at(places, names):
    foes = [star(name, armor=2, at=places.get(name)) for name in ("Cy", "Bo")]
    table = fight(gunner("Al", "radius", at=places.get("Al")), foes)
    table.do(f"focus {names}", dice=[5, 1, 5, 1])
    assert (energy(table, "Bo"), energy(table, "Cy")) == (27, 29)


@pytest.mark.parametrize(
    ("words", "free"), [("", True), ("distance 6 ft", True), ("distance 5 ft", False)]
)
def test_an_accurate_weapon_focuses_for_free_beyond_melee(words, free):
    """[S-25]"""
    table = fight(gunner("Al", "accurate"))
    table.do(f"focus Bo {words}", dice=[1, 1, 1, 1])
    assert bool(left(table)) == free


def test_an_accurate_weapon_in_melee_needs_the_half_action():
    table = fight(gunner("Al", "accurate"))
    table.do("move")
    refused(table, "focus Bo distance 1", "S-25")


@pytest.mark.parametrize("traits", [["rapid-fire"], ["rapid-fire", "accurate"]])
def test_rapid_fire_cannot_focus(traits):
    refused(fight(gunner("Al", *traits)), "focus Bo", "S-26")
