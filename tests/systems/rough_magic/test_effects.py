"""Lasting effects, recovery and plot points."""

from fractions import Fraction

import pytest

import fracas
from tests.systems.rough_magic.cast import (
    added,
    armed,
    chances,
    conditions,
    duel,
    dv,
    endurance,
    pass_turns,
    refused,
    roll,
    told,
)


def under(attack, bob=None, ask=False):
    """Bob has been hit by Ann, whose Power Level is 2, and it is his turn."""
    game = duel({"power_level": 2, "attacks": [attack]}, bob, ask)
    game.do("attack Bob", dice=[6, 6])
    game.do("next")
    return game


@pytest.mark.parametrize(("margin", "levels"), [(0, 1), (3, 1), (4, 2), (8, 3), (40, 5)])
def test_alteration_drains_a_level_for_each_four_and_stops_at_zero(margin, levels):
    game = duel(armed(type="alteration", drains="agility"), {"agility": 5})
    game.do(f"attack Bob +{margin}", dice=[4, 4])
    assert (game.fight.status("Bob")["agility_lost"], endurance(game)) == (levels, 6)


def test_a_drained_attribute_counts_until_a_rest():
    game = duel({"status": {"brawn_lost": 2}})
    assert added(game, "attack Bob") == 1
    game.do("rest 30 minutes")
    assert added(game, "force attack Bob") == 3


def test_a_timed_effect_lasts_a_turn_for_each_level():
    game = under({"spell": "Dazzle", "timed": True})
    pass_turns(game)
    assert conditions(game) == ["blinded"]
    game.do("next")
    assert conditions(game) == []


@pytest.mark.parametrize(
    ("attack", "condition", "bonus", "against", "rule"),
    [
        ({"spell": "Dazzle"}, "blinded", 1, 10, "RM-20"),
        ({"spell": "Telekinesis"}, "bound", 1, 10, "RM-20"),
        ({"spell": "Mind Control"}, "controlled", 4, 10, "RM-20"),
        ({"name": "Lullaby", "magic": True, "effect": "sleep"}, "asleep", 1, 10, "RM-20"),
        ({"name": "Net", "power_level": 1, "effect": "restraining"}, "bound", 1, 9, "RM-20"),
        ({"name": "Flash", "effect": "blinding"}, "blinded", 5, 12, "RM-53"),
        ({"name": "Mask", "effect": "terrifying"}, "fleeing", 4, 15, "RM-56"),
    ],
)
def test_each_effect_has_its_way_out(attack, condition, bonus, against, rule):
    game = under(attack, {"brawn": 1, "presence": 4, "reason": 5})
    assert (conditions(game), endurance(game)) == ([condition], 5)
    event = roll(game, "break-out", [1, 1])
    assert (event.total, event.target_number, event.rule) == (2 + bonus, against, rule)
    with refused(game, "RM-06"):
        game.do("break-out")
    pass_turns(game)
    game.do("break-out", dice=[6, 6])
    assert conditions(game) == []


@pytest.mark.parametrize(
    ("power", "bonus"), [("mental-resistance", 5), ("alteration-resistance", 3)]
)
def test_the_right_resistance_adds_the_power_level_to_breaking_out(power, bonus):
    game = under({"spell": "Mind Control"}, {"power_level": 2, "powers": [power]})
    assert added(game, "break-out") == bonus


def test_the_terrified_choose_to_cower_and_then_cannot_attack():
    game = duel(armed(effect="terrifying"), ask=True)
    game.do("attack Bob")
    game.do("answer no", dice=[6, 6])
    game.do("answer cower")
    assert conditions(game) == ["cowering"]
    game.do("next")
    with refused(game, "RM-56"):
        game.do("attack Ann")


def test_there_is_nothing_to_break_out_of():
    game = duel()
    with refused(game, "RM-20"):
        game.do("break-out")


def test_effects_end_with_the_scene_and_damage_does_not():
    game = under({"spell": "Dazzle"}, {"status": {"endurance": 4}})
    (_, bob) = fracas.Encounter.of_survivors(game.fight).members
    assert (bob.status.conditions, bob.status.endurance) == (frozenset(), 4)
    game.do("rest 1 minute")
    assert (conditions(game), endurance(game)) == ([], 4)


def test_half_an_hour_restores_half_once_and_a_night_restores_all():
    game = duel(bob={"status": {"endurance": 1}})
    seen = []
    for time in ("29 minutes", "30 minutes", "3 hours", "8 hours"):
        game.do(f"rest {time}")
        seen.append(endurance(game))
    assert seen == [1, 4, 4, 6]


def test_stunning_damage_is_kept_apart_and_all_comes_back():
    game = duel(armed(stunning=True), {"status": {"endurance": 2}}, damage="by_type")
    game.do("attack Bob", dice=[6, 6])
    assert game.fight.status("Bob") == {"endurance": 0, "stun": 2, "conditions": [], "out": True}
    game.do("rest 30 minutes")
    assert game.fight.status("Bob") == {"endurance": 4, "conditions": [], "out": False}


def test_death_is_only_by_hand_and_is_final():
    game = duel(bob={"player": True, "status": {"endurance": 0}})
    game.do("condition Bob dead")
    game.do("rest 8 hours")
    assert game.fight.is_out("Bob")
    with refused(game, "RM-38"):
        game.do("rally Bob")


def points(game, name):
    return game.fight.status(name)["plot_points"]


def test_a_player_starts_with_one_point_and_carries_none_over():
    game = duel({"player": True})
    game.do("award Ann points 2")
    assert points(game, "Ann") == 3
    game.do("award Ann reset")
    assert points(game, "Ann") == 1


@pytest.mark.parametrize(
    "command", ["rally", "surge brawn", "stunt culture", "shake-off", "plot retcon"]
)
def test_a_point_that_is_not_there_cannot_be_spent(command):
    game = duel()
    with refused(game, "RM-57"):
        game.do(command)


@pytest.mark.parametrize(
    ("dice", "asked"), [([2, 2], False), ([2, 3], True), ([3, 4], True), ([4, 4], False)]
)
def test_a_point_is_offered_only_when_three_would_matter(dice, asked):
    game = duel({"player": True, "prompts": "ask"})
    game.do("attack Bob", dice=dice)
    assert (game.fight.pending is not None) is asked


def test_a_point_on_each_side_cancels_out():
    eager = {"plot_points": 2, "prompts": "ask"}
    game = duel(eager, eager)
    game.do("attack Bob")
    game.do("answer no", dice=[3, 3])
    game.do("answer spend")
    assert "DV 11 against 12" in game.state()["pending"]["question"]
    game.do("answer spend")
    assert (endurance(game), points(game, "Ann"), points(game, "Bob")) == (6, 1, 1)


def test_the_odds_count_a_point_that_is_always_spent():
    game = duel({"player": True, "prompts": "always"})
    assert chances(game, "attack Bob")["hit"] == Fraction(30, 36)


def test_a_rally_restores_half_even_at_zero_and_leaves_the_rest_to_come():
    game = duel(bob={"plot_points": 2, "endurance": 9, "status": {"endurance": 0}})
    seen = []
    for command in ("rally Bob", "rally Bob", "rest 30 minutes"):
        game.do(command)
        seen.append(endurance(game))
    assert seen == [5, 7, 8]


def test_a_rally_is_offered_before_a_defeat_sticks():
    game = duel(bob={"player": True, "prompts": "ask", "status": {"endurance": 1}})
    game.do("attack Bob")
    game.do("answer no", dice=[6, 6])
    game.do("answer rally")
    assert (endurance(game), points(game, "Bob"), game.fight.winner) == (3, 0, None)


def test_a_point_ends_a_hold_or_a_spell_at_any_time():
    game = duel(bob={"plot_points": 2, "conditions": ["asleep"]})
    game.do("grapple Bob")
    game.do("shake-off Bob")
    assert conditions(game) == ["restrained"]
    game.do("as Bob slip")
    assert (conditions(game), points(game, "Bob")) == ([], 0)


@pytest.mark.parametrize(
    ("attribute", "attack", "before", "after"),
    [("brawn", "Fist", 5, 6), ("presence", "Glare", 7, 8)],
)
def test_a_surge_adds_one_for_a_round(attribute, attack, before, after):
    game = duel({"player": True, attribute: before})
    game.do(f"surge {attribute}")
    assert added(game, f"attack Bob with {attack}") == after
    game.do("next")
    assert dv(game, f"attack Ann with {attack}") == 8 + after
    game.do("next")
    assert added(game, f"attack Bob with {attack}") == before


def test_a_surge_bought_out_of_turn_covers_the_coming_turn():
    game = duel(bob={"player": True})
    game.do("surge Bob brawn")
    game.do("next")
    assert added(game, "attack Ann") == 4
    game.do("next")
    assert conditions(game) == []


def test_a_stunt_lends_a_skill_for_a_round_or_the_scene():
    for length, later in (("", "2d6 unskilled"), ("scene", "2d6")):
        game = duel({"player": True})
        game.do(f"stunt finesse {length}")
        assert roll(game, "check finesse").roll == "2d6"
        pass_turns(game)
        assert roll(game, "check finesse").roll == later


def test_a_point_on_the_story_is_logged():
    game = duel({"player": True})
    assert "(retcon): a spare key" in told(game, "plot retcon what a spare key")
    assert points(game, "Ann") == 0


def test_a_stunned_henchman_gets_everything_back():
    game = duel(armed(stunning=True), {"unnamed": True})
    game.do("attack Bob", dice=[4, 4])
    game.do("rest 30 minutes")
    assert endurance(game) == 6


@pytest.mark.parametrize(("power_level", "total"), [(0, 3 + 2), (4, 3 + 4)])
def test_breaking_out_adds_the_greater_of_a_charm_and_the_power_level(power_level, total):
    game = duel({"charm": 2, "power_level": power_level, "conditions": ["controlled"]})
    assert added(game, "break-out") == total
