import pytest

import fracas
from tests.systems.hero.ring import Ring, ann, bob, hex_, strike

LUCKY = {"victory_points": 2, "prompts": "ask"}


def test_a_reroll_replaces_the_first_result_and_costs_one_point():
    """A 3 would stagger. The reroll's 4 counts as 14."""
    ring = Ring(ann(), bob(**LUCKY)).do("attack Bob", 10, 3)
    assert (ring.prompt["choices"], ring.harm()) == (["keep", "reroll"], (0, []))
    ring.do("answer reroll", 4)
    assert (ring.harm(), ring.status()["victory_points"], ring.prompt) == ((1, []), 1, None)
    assert ring.do("undo").status() == {
        "penalty": 0, "victory_points": 2, "conditions": [], "out": False
    }  # fmt: skip


def test_a_reroll_keeps_the_better_die_and_the_gms_modifier():
    ring = Ring(ann(), bob(toughness=5, **LUCKY)).do("attack Bob", 10, 15).do("answer reroll", 12)
    assert (ring.harm(), ring.status()["victory_points"]) == ((1, []), 1)
    ring = Ring(ann(), bob(**LUCKY)).do("attack Bob target-modifier 2", 10, 3)
    assert ring.do("answer reroll", 3).harm() == (0, [])


def test_a_raised_die_is_neither_a_natural_1_nor_a_natural_20():
    for die in (1, 10):
        ring = Ring(ann(**LUCKY)).do("attack Bob", 1).do("answer reroll", die, 15)
        assert "against DC 25" in ring.said


def test_no_reroll_is_offered_for_a_success_or_without_a_point():
    assert Ring(ann(), bob(**LUCKY)).do("attack Bob", 10, 15).prompt is None
    assert Ring(ann(), bob(prompts="ask")).do("attack Bob", 10, 3).prompt is None


def test_the_odds_of_always_rerolling():
    """Six faces resist at once. After the other 14, twelve faces of the reroll do."""
    fight = Ring(ann(strike(range="perception")), bob(victory_points=1, prompts="always")).fight
    (odds,) = fracas.odds(fight, "attack Bob")
    assert sum(o.chance for o in odds.outcomes if not o.status["penalty"]) * 400 == 6 * 20 + 14 * 12


def test_luck_is_once_a_round():
    ring = (
        Ring(ann(advantages=["Luck 2"], prompts="ask"))
        .do("attack Bob", 2)
        .do("answer luck", 11, 15)
    )
    assert ring.status("Ann")["luck"] == 1
    assert ring.do("check", 2).prompt is None
    assert ring.next(2).do("check", 2).prompt["choices"] == ["keep", "luck"]


def test_the_loser_of_an_opposed_check_may_reroll():
    ring = (
        Ring(ann(), bob(**LUCKY)).do("trip Bob", 12, 12, 3).do("answer reroll", 3).do("answer no")
    )
    assert (ring.conditions(), ring.status()["victory_points"]) == ([], 1)


@pytest.mark.parametrize(
    ("before", "after"),
    [("stunned", []), ("dazed", []), ("fatigued", []), ("exhausted", ["fatigued"])],
)
def test_a_point_lifts_a_condition(before, after):
    ring = Ring(ann(), bob(victory_points=1, conditions=[before])).do("rally Bob")
    assert (ring.conditions(), ring.status()["victory_points"]) == (after, 0)
    ring.refuses("rally Bob", "no victory point")


def test_a_point_lifts_only_the_dazed_part_of_staggered():
    ring = Ring(ann(victory_points=2, conditions=["staggered"])).do("rally").do("move").do("defend")
    assert "staggered" in ring.conditions("Ann")
    ring.refuses("rally", "cannot lift")


def test_a_borrowed_advantage_lasts_until_the_next_turn_ends():
    ring = Ring(ann(victory_points=1)).do("borrow Power Attack").next(2)
    ring.do("attack Bob power 5", 1).next(2).refuses("attack Bob power 5", "Without Power Attack")
    Ring(ann(victory_points=1)).refuses("borrow Luck", "fortune")
    ring = Ring(ann(victory_points=1)).do("borrow Improved Critical")
    assert "critical hit" in ring.do("attack Bob", 19, 19).said


def test_points_are_awarded_and_spent_on_a_counter_or_the_scene():
    ring = Ring().do("award Bob a broken arm").do("award Bob")
    assert "countered" in ring.do("as Bob counter Ann", 9, 8).said
    assert ring.status()["victory_points"] == 1
    assert "victory_points" not in ring.do("point Bob a fire escape").status()


def test_extra_effort_tires_by_steps_as_the_next_turn_starts():
    ring = Ring().do("attack Bob", 1).do("effort action").do("attack Bob", 1).do("move")
    ring.refuses("effort bonus", "once a turn")
    assert ring.next(2).conditions("Ann") == ["fatigued"]
    assert ring.do("effort speed").next(2).conditions("Ann") == ["exhausted"]
    assert ring.do("effort stunt").next(2).status("Ann")["out"]
    assert ring.do("rest 59 minutes").status("Ann")["out"]
    assert ring.do("rest 2 hours").conditions("Ann") == ["fatigued"]


def test_the_benefits_of_extra_effort():
    ring = Ring().do("effort bonus")
    assert "+ 2 extra effort" in ring.do("check", 5).said
    assert "extra effort" not in ring.do("check", 5).said
    assert "DC 26" in Ring().do("effort rank").do("attack Bob", 10, 19).said
    assert "DC 11" in Ring().do("effort strength").do("grab Bob", 10, 19).said
    Ring().do("effort speed").do("move distance 60 ft")
    ring = Ring(ann(hex_())).do("attack Bob", 4).next()
    assert ring.do("effort resist", 10).conditions() == ["strained"]


def battered(**fields):
    return bob(conditions=["incapacitated", "staggered"], status={"penalty": 3}, **fields)


@pytest.mark.parametrize(
    ("minutes", "harm"), [(1, (3, ["staggered"])), (2, (3, [])), (4, (1, [])), (9, (0, []))]
)
def test_each_minute_of_rest_removes_the_worst(minutes, harm):
    """[H-20]"""
    assert Ring(ann(), battered()).do(f"rest {minutes} minutes").harm() == harm


@pytest.mark.parametrize(("option", "conditions"), [(False, []), (True, ["staggered"])])
def test_waking_from_one_blow(option, conditions):
    ring = Ring(ann(), bob(toughness=0), wake_staggered=option).do("attack Bob", 10, 1)
    assert ring.do("rest 1 minute").conditions() == conditions


def test_recover():
    """[H-44] The whole turn, once, even while dazed; +2 to defend."""
    ring = Ring(ann(conditions=["staggered"], status={"penalty": 1})).do("recover")
    assert ring.harm("Ann") == (1, ["recovering"])
    assert "Parry 22" in ring.next().do("attack Ann", 1).said
    ring.next().refuses("recover", "once in this fight")
    assert "fatigued" in Ring(ann(conditions=["exhausted"])).do("recover").conditions("Ann")
    ring = Ring(ann(hex_())).do("attack Bob", 9).next().do("recover effect", 10)
    assert ring.conditions() == ["recovering"]


def test_recover_may_be_a_standard_action():
    Ring().do("move").refuses("recover", "whole turn")
    Ring().do("recover").refuses("move", "No move action")
    Ring(recover_standard_only=True).do("move").do("recover")


def test_healing():
    def healer():
        return Ring(ann(healing=5), battered())

    assert healer().do("heal Bob", 5).harm() == (3, ["prone", "staggered"])
    assert healer().do("heal Bob", 15).harm() == (2, ["prone"])
    ring = healer().do("heal Bob", 4).next()
    ring.refuses("heal Bob", "needs a minute")
    assert ring.do("effort retry").do("heal Bob", 10).harm() == (3, ["prone"])
    assert healer().do("heal Bob", 4).do("wait 1 minute").conditions("Ann") == []
    Ring(ann(), battered()).refuses("heal Bob", "no Healing")
    assert Ring(ann(healing=5, status={"penalty": 1})).do("heal", 5).harm("Ann") == (0, [])


def test_regeneration_is_spread_evenly_and_starts_with_penalties():
    ring = Ring(ann(), bob(regeneration=5)).do("attack Bob", 10, 4)
    assert [ring.next(2).harm() for _ in range(4)] == [
        (1, ["staggered"]), (0, ["staggered"]), (0, ["staggered"]), (0, [])
    ]  # fmt: skip
    assert Ring(ann(), battered(regeneration=10)).do("wait 4 rounds").harm() == (
        0,
        ["prone", "staggered"],
    )
