"""Weapon traits, training and ammunition."""

from fractions import Fraction
from itertools import product

import pytest

import fracas
from fracas.dice import weights
from fracas.systems.stars.checks.pools import Pool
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


@pytest.mark.parametrize(
    ("code", "edges"), [("orange", []), ("red", []), ("red", ["Combat Training"])]
)
def test_heavier_codes_need_training_unless_the_narrator_allows_it(code, edges):
    """[S-12]"""
    table = fight(star("Al", code=code, edges=edges))
    refused(table, "attack Bo", "S-12")
    table.do("force attack Bo", dice=[5, 1, 1])
    assert energy(table) == 30 - {"orange": 5, "red": 7}[code]


@pytest.mark.parametrize(("steps", "damage"), [(1, 5), (2, 7), (3, 7)])
def test_a_boon_raises_the_code_and_needs_no_training(steps, damage):
    table = fight(star("Al", weapon={"code_steps": steps}))
    table.do("attack Bo", dice=[5, 1, 1])
    assert energy(table) == 30 - damage


@pytest.mark.parametrize(("trait", "rule"), [("silent", "S-13"), ("mayhem", "S-30")])
def test_the_log_reminds_the_narrator_of_the_noise(trait, rule):
    events = fight(gunner("Al", trait)).do("attack Bo", dice=[1, 2])
    assert rule in [event.rule for event in events]


def test_a_dual_wielder_attacks_twice_with_light_weapons_only():
    """[S-14]"""
    table = fight(star("Al", "light", dual_wield=True))
    table.do("attack Bo", dice=[5, 1, 1])
    refused(table, "attack Bo with Unarmed", "S-09")
    table.do("attack Bo", dice=[5, 1, 1])
    assert energy(table) == 24


@pytest.mark.parametrize("fields", [{}, {"dual_wield": True, "shield": True}])
def test_a_light_weapon_alone_gives_no_second_attack(fields):
    table = fight(star("Al", "light", **fields))
    table.do("attack Bo", dice=[5, 1, 1])
    refused(table, "attack Bo", "S-09")


def test_a_makeshift_weapon_shatters_on_three_successes_even_against_a_guard():
    """[S-15]"""
    table = fight(star("Al", "makeshift"), star("Bo", conditions=["guarding"]))
    table.do("attack Bo", dice=[6, 1, 1])
    next_round(table)
    table.do("attack Bo", dice=[6, 5, 1])
    assert energy(table) == 30 - 3 - 6
    next_round(table)
    refused(table, "attack Bo", "S-15")
    table.do("attack Bo with unarmed", dice=[6, 1, 1])
    assert energy(table) == 20


@pytest.mark.parametrize(("trait", "dice"), [("light-thrown", [5, 5]), ("heavy-thrown", [5, 5, 1])])
def test_a_thrown_weapon_rolls_its_own_stat_at_range(trait, dice):
    """[S-16] Agility 2, Vigor 3."""
    table = fight(star("Al", trait))
    table.do("attack Bo distance 30 ft", dice=dice)
    assert energy(table) == 24


def entangled(**options):
    table = fight(star("Al", "entangle"), star("Bo", agility=4), **options)
    table.do("attack Bo", dice=[6, 5, 1])
    assert conditions(table, "Bo") == ["entangled"]
    return table


def test_one_success_does_not_free_the_entangled_and_the_turn_is_lost():
    """[S-17] Bo's Agility of 4 is the higher stat."""
    table = entangled()
    table.do("next", dice=[5, 1, 1, 1])
    assert (table.state()["turn"], conditions(table, "Bo")) == ("Al", ["entangled"])


@pytest.mark.parametrize(("costly", "turn"), [(False, "Bo"), (True, "Al")])
def test_two_successes_free_the_entangled(costly, turn):
    table = entangled(escape_costs_turn=costly)
    table.do("next", dice=[5, 5, 1, 1])
    assert (table.state()["turn"], conditions(table, "Bo")) == (turn, [])


def test_a_fighter_entangled_in_its_own_turn_can_do_nothing_more():
    table = fight(star("Al"))
    table.do("condition Al entangled")
    refused(table, "attack Bo", "S-17")


def test_effects_on_the_target_count_successes_after_guard_and_need_no_damage():
    net = star("Al", "entangle", "stun", code="blue")
    table = fight(net, star("Bo", armor=5, conditions=["guarding"]))
    table.do("attack Bo", dice=[6, 5, 1])
    assert conditions(table, "Bo") == ["guarding"]
    table.do("undo")
    table.do("attack Bo", dice=[6, 6, 1])
    assert (energy(table), conditions(table, "Bo")) == (30, ["dazed", "entangled", "guarding"])


@pytest.mark.parametrize(("trait", "rule"), [("two-handed", "S-18"), ("heavy", "S-22")])
def test_a_shield_must_be_stowed_to_use_both_hands(trait, rule):
    """[S-38]"""
    table = fight(star("Al", trait, shield=True, edges=TRAINED))
    refused(table, "attack Bo", rule)
    table.do("stow shield")
    table.do("attack Bo", dice=[5, 1, 1])
    assert energy(table) == 27


@pytest.mark.parametrize(
    ("fields", "options", "words", "damage"),
    [
        ({}, {}, "", 8),
        ({}, {"versatile": "flat"}, "", 7),
        ({}, {}, "one-handed", 6),
        ({"shield": True}, {}, "", 6),
    ],
)
def test_versatile_adds_damage_in_both_hands(fields, options, words, damage):
    """[S-19]"""
    table = fight(star("Al", "versatile", **fields), **options)
    table.do(f"attack Bo {words}", dice=[5, 5, 1])
    assert energy(table) == 30 - damage


@pytest.mark.parametrize(
    ("fighter", "feet", "rule"),
    [
        (star("Al"), 5, "S-09"),
        (star("Al", "reach"), 10, "S-20"),
        (gunner("Al", agility=3, weapon={"max_range": "60 ft"}), 60, "S-09"),
    ],
)
def test_a_weapon_reaches_just_so_far(fighter, feet, rule):
    table = fight(fighter)
    refused(table, f"attack Bo distance {feet + 1} ft", rule)
    table.do(f"attack Bo distance {feet} ft", dice=[5, 1, 1])
    assert energy(table) == 27


@pytest.mark.parametrize(("dice", "jams"), [([1, 4], True), ([2, 4], False), ([1, 5], False)])
def test_an_unreliable_weapon_jams_on_a_one_with_no_success(dice, jams):
    """[S-21]"""
    table = fight(gunner("Al", "unreliable"))
    table.do("attack Bo", dice=dice)
    assert conditions(table, "Al") == ["tool jammed"] * jams


def test_a_close_weapon_never_jams():
    table = fight(star("Al", "unreliable"))
    table.do("attack Bo", dice=[1, 1, 1])
    assert conditions(table, "Al") == []


def test_clearing_a_jam_takes_a_full_action_and_the_better_stat():
    table = fight(gunner("Al", "unreliable", smarts=3))
    refused(table, "unjam", "S-21")
    table.do("attack Bo", dice=[1, 1])
    refused(table, "unjam", "S-02")
    next_round(table)
    refused(table, "attack Bo", "S-21")
    table.do("unjam", dice=[4, 4, 4])
    assert conditions(table, "Al") == ["tool jammed"]
    next_round(table)
    table.do("unjam", dice=[4, 4, 5])
    assert conditions(table, "Al") == []
    refused(table, "attack Bo", "S-02")


def test_a_heavy_weapon_needs_vigor_three():
    """[S-22]"""
    refused(fight(star("Al", "heavy", vigor=2)), "attack Bo", "S-22")


def test_a_heavy_weapon_takes_a_full_action_to_draw_or_stow():
    table = fight(star("Al", "heavy", weapon={"stowed": True}))
    refused(table, "attack Bo", "S-05")
    table.do("draw")
    refused(table, "attack Bo", "S-02")
    next_round(table)
    table.do("attack Bo", dice=[1, 1, 1])
    refused(table, "stow Tool", "S-02")


def test_damage_over_time_ignores_armor_for_d6_turns():
    """[S-23]"""
    table = fight(star("Al", "damage-over-time"), star("Bo", armor=2))
    table.do("attack Bo", dice=[6, 5, 1, 2])
    seen = []
    for _ in range(3):
        next_round(table)
        seen.append(energy(table))
    assert (seen, conditions(table, "Bo")) == ([22, 21, 21], [])


def test_new_damage_over_time_replaces_the_old():
    table = fight(star("Al", "damage-over-time", code="blue"))
    table.do("attack Bo", dice=[6, 5, 1, 6])
    next_round(table)
    table.do("attack Bo", dice=[6, 5, 1, 1])
    next_round(table)
    next_round(table)
    assert energy(table) == 30 - 3 - 1 - 3 - 1


@pytest.mark.parametrize(
    ("dot_wounds", "dice", "wounds"), [(True, [4, 4, 4], 1), (True, [5, 1, 1], 0), (False, [], 0)]
)
def test_damage_over_time_with_no_energy_is_a_hit_of_one_success(dot_wounds, dice, wounds):
    burning = star("Bo", energy=0, conditions=["damage over time"])
    table = fight(star("Al"), burning, dot_wounds=dot_wounds)
    table.do("next", dice=dice)
    assert status(table, "Bo")["wounds"] == wounds


def test_damage_over_time_runs_its_course_while_time_passes():
    table = fight(star("Al"))
    table.do("condition Bo damage over time for 5")
    table.do("wait 2 rounds")
    assert (energy(table), conditions(table, "Bo")) == (28, ["damage over time"])
    table.do("wait 1 minute")
    assert (energy(table), conditions(table, "Bo")) == (25, [])


@pytest.mark.parametrize(
    ("waits", "out"), [(["1 hour"], True), (["1 hour", "6 seconds"], False), (["2 hours"], False)]
)
def test_a_star_felled_by_damage_over_time_wakes_an_hour_after_it_fell(waits, out):
    table = fight(star("Al"), star("Bo", vigor=1, energy=0, conditions=["damage over time"]))
    table.do(f"wait {waits[0]}", dice=[1])
    for time in waits[1:]:
        table.do(f"wait {time}")
    assert (status(table, "Bo")["wounds"], status(table, "Bo")["out"]) == (1, out)


def test_damage_over_time_that_cannot_hurt_still_runs_out():
    table = fight(star("Al"), star("Bo", energy=0), dot_wounds=False)
    table.do("condition Bo damage over time for 5")
    table.do("wait 1 minute")
    assert status(table, "Bo") == {"energy": 0, "wounds": 0, "conditions": [], "out": False}


def test_damage_over_time_does_nothing_to_a_mob():
    table = fight(star("Al", "damage-over-time"), mob("Mob", 5))
    table.do("attack Mob", dice=[6, 5, 1])
    next_round(table)
    assert status(table, "Mob") == {"extras": 2, "conditions": [], "out": False}


@pytest.mark.parametrize(
    ("words", "options", "damage"),
    [
        ("distance 5 ft", {}, 7),
        ("distance 6 ft", {}, 5),
        ("distance 25 ft", {}, 5),
        ("distance 25 ft", {"velocity_mid": "yellow"}, 3),
        ("distance 26 ft", {}, 3),
        ("", {}, 5),
    ],
)
def test_velocity_sets_the_code_by_distance_and_training_by_the_base_code(words, options, damage):
    """[S-24]"""
    table = fight(gunner("Al", "velocity", code="orange", edges=["combat-training"]), **options)
    table.do(f"attack Bo {words}", dice=[5, 1])
    assert energy(table) == 30 - damage


@pytest.mark.parametrize("dice", [[5, 1, 6, 5], [6, 5, 5, 1]])
def test_rapid_fire_keeps_the_better_roll(dice):
    """[S-26]"""
    table = fight(gunner("Al", "rapid-fire"))
    table.do("attack Bo", dice=dice)
    assert energy(table) == 21


def test_rapid_fire_misses_only_if_all_four_dice_fail():
    assert chances(fight(gunner("Al", "rapid-fire")), "attack Bo")["miss"] == Fraction(2, 3) ** 4


def test_rapid_fire_spends_d6_shots_until_it_is_reloaded():
    table = fight(gunner("Al", "rapid-fire", weapon={"ammo": 7}))
    refused(table, "reload", "S-05")
    table.do("attack Bo", dice=[1, 1, 1, 1, 5])
    assert status(table, "Al")["tool ammo"] == 2
    next_round(table)
    table.do("attack Bo", dice=[1, 1, 1, 1, 6])
    next_round(table)
    refused(table, "attack Bo", "S-05")
    table.do("reload")
    table.do("attack Bo", dice=[1, 1, 1, 1, 1])
    assert status(table, "Al")["tool ammo"] == 6


def test_any_other_weapon_spends_one_shot():
    table = fight(gunner("Al", weapon={"ammo": 1}))
    table.do("attack Bo", dice=[1, 1])
    assert conditions(table, "Al") == ["tool empty"]


def test_stun_stops_moves_until_the_targets_next_turn_ends():
    """[S-27]"""
    table = fight(star("Al", "stun"))
    table.do("attack Bo", dice=[6, 5, 1])
    table.do("next")
    refused(table, "move", "S-27")
    table.do("attack Al", dice=[1, 1, 1])
    table.do("next")
    assert conditions(table, "Bo") == []


@pytest.mark.parametrize(("dice", "damage"), [([1, 1, 5, 6], 9), ([1, 1, 5, 1], 3), ([2, 2, 5], 3)])
def test_brutal_rerolls_a_single_one(dice, damage):
    """[S-28]"""
    table = fight(star("Al", "brutal"))
    table.do("attack Bo", dice=dice)
    assert energy(table) == 30 - damage


def test_the_odds_of_a_brutal_miss():
    """Every die fails, and either none is a 1 or the reroll fails too."""
    no_ones, failures = Fraction(1, 2) ** 3, Fraction(2, 3) ** 3
    miss = no_ones + (failures - no_ones) * Fraction(2, 3)
    assert chances(fight(star("Al", "brutal")), "attack Bo")["miss"] == miss


@pytest.mark.parametrize(
    ("dice", "jams"),
    [
        ([2, 2, 1, 3, 4], False),
        ([2, 2, 1, 3, 1], True),
        ([1, 1, 2, 2, 4], True),
        ([1, 1, 2, 2, 5], False),
    ],
)
def test_the_better_pool_then_the_brutal_reroll_then_the_jam(dice, jams):
    table = fight(gunner("Al", "rapid-fire", "brutal", "unreliable"))
    table.do("attack Bo", dice=dice)
    assert conditions(table, "Al") == ["tool jammed"] * jams


def test_radius_applies_one_roll_in_full_to_everyone_named():
    """[S-29]"""
    table = fight([gunner("Al", "radius"), star("Cy", armor=2)], [star("Bo"), mob("Mob", 5)])
    table.do("attack Bo Mob Cy", dice=[6, 5])
    assert (energy(table), status(table, "Mob")["extras"], energy(table, "Cy")) == (21, 2, 23)


def test_radius_catches_friends_and_the_thrower_within_ten_feet():
    friends = [gunner("Al", "radius", at=[0, 0]), star("Cy", at=[3, 3])]
    table = fight(friends, [star("Bo", at=[3, 0]), star("Di", at=[6.2, 0])])
    table.do("attack Bo", dice=[5, 1])
    assert [energy(table, name) for name in ("Al", "Bo", "Cy", "Di")] == [27, 27, 27, 30]


def test_each_target_of_a_radius_has_its_own_odds():
    table = fight(gunner("Al", "radius"), [star("Bo"), mob("Mob", 1)])
    first, second = fracas.odds(table.fight, "attack Bo Mob")
    assert (first.unchanged, second.out) == (Fraction(4, 9), Fraction(5, 9))


def test_only_radius_hits_several_targets():
    refused(fight(star("Al"), [star("Bo"), star("Cy")]), "attack Bo Cy", "S-29")


@pytest.mark.parametrize(
    "pool",
    [
        Pool(3, 5),
        Pool(2, 4, six=1, reroll_failures=True, ones=2),
        Pool(2, 5, keep="better", ones=2, brutal=True),
        Pool(2, 5, keep="worse", ones=1),
    ],
)
def test_a_pools_odds_are_those_of_throwing_every_set_of_faces(pool):
    throws = [pool.throw(iter(faces).__next__) for faces in product(range(1, 7), repeat=4)]
    total = sum(weight for _, weight in weights(pool))
    assert {value: Fraction(weight, total) for value, weight in weights(pool)} == {
        value: Fraction(throws.count(value), len(throws)) for value in set(throws)
    }


@pytest.mark.parametrize(("trait", "rule"), [("two-handed", "S-18"), ("heavy", "S-22")])
def test_a_weapon_for_two_hands_is_refused_in_one(trait, rule):
    refused(fight(star("Al", trait)), "attack Bo one-handed", rule)


def test_reach_is_close_combat_so_an_accurate_focus_is_not_free():
    table = fight(star("Al", "accurate", "reach"))
    table.do("interact")
    refused(table, "focus Bo distance 10 ft", "S-25")


def test_the_narrator_may_force_the_test_for_a_jam_that_no_roll_caused():
    table = fight(gunner("Al"))
    refused(table, "unjam", "S-21")
    assert any(event.result == "passed" for event in table.do("force unjam", dice=[5, 1]))
