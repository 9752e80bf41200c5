"""Whole fights: the reference duel, and what smart tactics make of a sheet."""

import json

import pytest

import fracas
from fracas.engine.rules.enumeration import outcomes
from fracas.forecast.exact.solving import solve
from fracas.systems.blues import Blues
from fracas.systems.blues.combat.attacks import Attack
from fracas.tactics.choosing import Tactics
from tests.support import shared
from tests.systems.blues.cast import blast, duel, melee, person


def test_the_reference_duel_has_the_reference_odds():
    expected = json.loads(shared("encounters", "expected.json").read_text())["blues-duel.yaml"]
    forecast = solve(fracas.load(shared("encounters", "blues-duel.yaml")), tactics="plain")
    assert forecast.wins["Heroes"] == pytest.approx(expected["first_side_wins"], abs=1e-8)


@pytest.mark.parametrize("tactics", ["plain", "smart"])
@pytest.mark.parametrize("example", Blues().examples())
def test_each_example_is_a_fair_fight_that_ends(example, tactics):
    encounter = fracas.load(Blues().examples()[example])
    forecast = fracas.simulate(encounter, fights=400, tactics=tactics, seed=1, workers=1)
    assert 1 / 3 < forecast.wins["Heroes"] < 2 / 3
    assert (forecast.draws, forecast.engine) == (0, "compiled")


@pytest.mark.parametrize(
    ("ann", "verb", "targets"),
    [
        ({"attacks": blast(6)}, "attack", 1),
        ({"attacks": ["grenade"]}, "attack", 3),
        ({"movement": 9}, "ram", 1),
        ({"agility": 9}, "trip", 1),
        ({"brawn": 6, "prowess": 9}, "sweep", 3),
        ({"plot_points": 1, "status": {"endurance": 1}}, "rally", 1),
        ({"conditions": ["controlled"]}, "break-free", 1),
    ],
)
def test_the_action_that_smart_tactics_choose(ann, verb, targets):
    fight = melee(person("Ann", **ann), person("Thug", count=3)).fight
    choice = Tactics(fight, ["A"]).choose(fight, "Ann")
    assert (choice.plan.action.verb, len(choice.targets)) == (verb, targets)


def smart_ends(ann, bob):
    """Every way that Ann's attack can end when both sides answer smartly."""
    fight = duel(ann, bob).fight
    policy = Tactics(fight, ["A", "B"]).policies(fight, "Ann", "Bob")
    steps = Attack().steps(fight.members["Ann"].sheet, 1)
    return [end for _, end in outcomes(steps, fight.scene("Ann", "Bob"), policy)]


@pytest.mark.parametrize(
    ("attacks", "left", "answers"),
    [
        (blast(4), 5, set()),
        (blast(4), 4, {"dodged"}),
        (blast(12), 4, set()),
        (["grenade"], 5, {"dived clear"}),
    ],
)
def test_a_turn_is_given_up_only_to_stay_in_the_fight(attacks, left, answers):
    ends = smart_ends({"attacks": attacks}, {"agility": 4, "status": {"endurance": left}})
    assert {end.result for end in ends} - {"hit", "miss"} == answers


@pytest.mark.parametrize(("left", "spent"), [(13, False), (12, True)])
def test_a_point_is_kept_for_a_knock_out(left, spent):
    ends = smart_ends({"attacks": blast(12), "plot_points": 1}, {"status": {"endurance": left}})
    assert any(end.actor.status.plot_points == 0 for end in ends) == spent


@pytest.mark.parametrize(("protection", "staggers"), [(4, False), (9, True)])
def test_a_target_too_tough_to_overwhelm_is_staggered(protection, staggers):
    ends = smart_ends({"attacks": blast(5, expertise=True)}, {"protection": protection})
    assert any("staggered" in end.target.status.conditions for end in ends) == staggers
