"""Whole fights: the reference duel, and what smart tactics make of a sheet."""

import json

import pytest

import fracas
from fracas.forecast.exact.solving import solve
from fracas.tactics.choosing import Tactics
from tests.support import shared
from tests.systems.stars.cast import TRAINED, fight, gunner, mob, star


@pytest.mark.parametrize("tactics", ["plain", "smart"])
def test_the_reference_duel_has_the_reference_odds(tactics):
    """Neither side has anything better to do than attack."""
    expected = json.loads(shared("encounters", "expected.json").read_text())["stars-duel.yaml"]
    forecast = solve(fracas.load(shared("encounters", "stars-duel.yaml")), tactics=tactics)
    assert forecast.wins["Stars"] == pytest.approx(expected["first_side_wins"], abs=1e-8)


def test_a_mob_with_no_smarts_does_not_focus_its_way_past_armor():
    assert choice(fight(mob("Al", 5), star("Bo", armor=5)))[0] == "attack"


def choice(table):
    found = Tactics(table.fight, ["A"]).choose(table.fight, "Al")
    return found.plan.action.verb, found.targets


@pytest.mark.parametrize(
    ("allies", "verb"),
    [
        (star("Al", shield=True, edges=TRAINED), "guard"),
        (gunner("Al", weapon={"ammo": 1}), "reload"),
        (star("Al", items=[{"name": "Tonic", "energy": 9}], status={"energy": 1}), "heal"),
        ([star("Al", boons=["doctor"]), star("Cy", status={"wounds": 3})], "revive"),
    ],
)
def test_smart_tactics_find_a_use_for_the_second_half_action(allies, verb):
    table = fight(allies)
    table.do("attack Bo")
    assert choice(table)[0] == verb


@pytest.mark.parametrize(
    ("fighter", "foe", "verb"),
    [
        (star("Al"), star("Bo"), "attack"),
        (star("Al"), star("Bo", armor=5), "focus"),
        (star("Al", weapon={"stowed": True}), star("Bo"), "draw"),
        (star("Al", "two-handed", shield=True, edges=TRAINED), star("Bo"), "stow"),
        (gunner("Al", "unreliable", status={"conditions": ["tool jammed"]}), star("Bo"), "unjam"),
    ],
)
def test_smart_tactics_open_with_what_the_sheet_calls_for(fighter, foe, verb):
    assert choice(fight(fighter, foe))[0] == verb


def test_smart_tactics_catch_three_foes_in_a_radius():
    table = fight(gunner("Al", "radius"), mob("Mob", 3, count=4))
    assert choice(table) == ("attack", ("Mob 1", "Mob 2", "Mob 3"))


def test_smart_tactics_do_not_expect_a_focus_to_pierce_everyone_in_a_radius():
    table = fight(gunner("Al", "radius"), star("Bo", armor=1, count=3))
    assert choice(table) == ("attack", ("Bo 1", "Bo 2", "Bo 3"))
