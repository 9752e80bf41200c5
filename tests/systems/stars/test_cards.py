"""What a fighter's status shows, and what it takes to the next fight."""

import pytest

import fracas
from tests.systems.stars.cast import (
    TRAINED,
    conditions,
    fight,
    gunner,
    mob,
    next_round,
    refused,
    star,
    status,
)

TELLING = [6, 5, 1]
"""Three Successes."""


@pytest.mark.parametrize(
    "shooter",
    [
        gunner("Al", weapon={"ammo": 6}),
        mob("Al", 2, attacks=[{"name": "Tool", "range": "ranged", "ammo": 6}]),
    ],
)
def test_shots_count_down_and_a_reload_fills_them(shooter):
    table = fight(shooter)
    table.do("attack Bo", dice=[1, 1])
    assert status(table, "Al")["tool ammo"] == 5
    table.do("reload")
    assert status(table, "Al")["tool ammo"] == 6


def test_healing_items_count_down():
    tonic = {"name": "Tonic", "energy": 4, "count": 2}
    table = fight(star("Al", items=[tonic], status={"energy": 1}))
    table.do("heal")
    assert status(table, "Al")["tonic left"] == 1


def test_turns_of_damage_count_down_and_then_go():
    table = fight(star("Al", "damage-over-time"))
    table.do("attack Bo", dice=[*TELLING, 2])
    seen = []
    for _ in range(3):
        seen.append(status(table, "Bo").get("turns_of_damage"))
        next_round(table)
    assert seen == [2, 1, None]


def test_damage_over_time_ends_with_a_knock_out_by_hand_and_does_not_start_after_one():
    table = fight(star("Al", "damage-over-time"), [star("Bo"), star("Cy")])
    for command in ("condition Bo damage over time for 3", "set Bo wounds 3"):
        table.do(command)
    assert conditions(table, "Bo") == ["knocked out"]
    table.do("attack Bo", dice=TELLING)
    assert conditions(table, "Bo") == ["knocked out"]


def test_a_survivor_starts_the_next_fight_on_its_feet_but_still_hurt():
    held = ["dazed", "entangled", "prone", "tool dropped", "tool jammed"]
    table = fight(
        gunner("Al", "unreliable", edges=TRAINED, status={"conditions": held, "energy": 4})
    )
    al = fracas.Encounter.of_survivors(table.fight).lined_up().status("Al")
    assert (al["conditions"], al["energy"]) == (["tool jammed"], 4)


@pytest.mark.parametrize(("shots", "shown"), [(2, []), (0, ["tool empty"])])
def test_a_weapon_can_be_left_short_but_never_overfilled(shots, shown):
    table = fight(gunner("Al", weapon={"ammo": 6}))
    refused(table, "reload shots 7", "S-05")
    table.do(f"reload shots {shots}")
    assert (status(table, "Al")["tool ammo"], conditions(table, "Al")) == (shots, shown)
