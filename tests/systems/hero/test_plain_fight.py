import pytest

import fracas
from fracas.errors import FracasError
from tests.systems.hero.ring import Ring, ann, bob, fighter, strike


def test_the_reference_odds():
    """Of 400 pairs of dice: miss, resisted, and one to four degrees."""
    (odds,) = fracas.odds(Ring().fight, "attack Bob")
    assert [outcome.chance * 400 for outcome in odds.results] == [180, 61, 55, 55, 45, 4]


@pytest.mark.parametrize(
    ("first", "second", "order"),
    [
        ({"initiative": 0}, {"initiative": 1}, ("Bob", "Ann")),
        ({"dodge": 9}, {}, ("Bob", "Ann")),
        ({"initiative": 0, "agility": 2}, {"initiative": 0, "awareness": 5}, ("Ann", "Bob")),
        ({}, {"awareness": 1}, ("Bob", "Ann")),
        ({"agility": 3}, {"advantages": ["Improved Initiative"]}, ("Bob", "Ann")),
    ],
)
def test_initiative_and_its_ties(first, second, order):
    """[H-02]"""
    encounter = fracas.load({"game": "hero", "sides": {"A": [ann(**first)], "B": [bob(**second)]}})
    assert fracas.start(encounter, dice=[7, 7]).fight.order == order


@pytest.mark.parametrize(("reach", "defense"), [("close", "Parry 21"), ("ranged", "Dodge 19")])
def test_defense_classes(reach, defense):
    """[H-07] Parry 11 and Dodge 9."""
    ring = Ring(ann(strike(range=reach)), bob(parry=11, dodge=9)).do("attack Bob", 8)
    assert f"8 on d20 + 10 attack = 18 against {defense}" in ring.said


@pytest.mark.parametrize(("reach", "defense"), [("close", "Parry 16"), ("ranged", "Dodge 15")])
def test_vulnerable_halves_rounding_up(reach, defense):
    """[H-25]"""
    target = bob(parry=11, dodge=9, conditions=["vulnerable"])
    assert defense in Ring(ann(strike(range=reach)), target).do("attack Bob", 2).said


def test_no_condition_raises_a_negative_defense():
    for condition in ("vulnerable", "defenseless"):
        assert (
            "Parry 6" in Ring(ann(), bob(parry=-4, conditions=[condition])).do("attack Bob", 1).said
        )


def test_a_natural_1_misses_and_a_natural_20_hits_without_a_critical():
    """[H-08] [H-09]"""
    assert "miss" in Ring(ann(strike(bonus=30))).do("attack Bob", 1).said
    assert Ring(ann(), bob(parry=25)).do("attack Bob", 20, 15).harm() == (0, [])


def test_an_improved_threat_must_still_hit():
    assert "against DC 30" in Ring(ann(strike(critical=18))).do("attack Bob", 18, 19).said
    assert "miss" in Ring(ann(strike(critical=18)), bob(parry=19)).do("attack Bob", 18).said


@pytest.mark.parametrize(
    ("die", "harm"),
    [
        (20, (0, [])),
        (19, (1, [])),
        (15, (1, [])),
        (14, (1, ["dazed"])),
        (10, (1, ["dazed"])),
        (9, (1, ["staggered"])),
        (5, (1, ["staggered"])),
        (4, (0, ["incapacitated"])),
    ],
)
def test_the_degrees_of_damage(die, harm):
    """[H-14] Toughness 5 against DC 25."""
    assert Ring(ann(), bob(toughness=5)).do("attack Bob", 10, die).harm() == harm


def test_three_light_hits_add_up_to_minus_three():
    ring = Ring()
    for _ in range(3):  # 24, 23 and 22 against DC 25
        ring.do("attack Bob", 10, 14).next(2)
    assert ring.harm() == (3, [])


def test_staggered_twice_is_incapacitated():
    """[H-15]"""
    ring = Ring().do("attack Bob", 10, 4).next(2).do("attack Bob", 10, 5)
    assert ring.harm() == (1, ["incapacitated", "staggered"])
    assert ring.fight.winner == "A"


def test_a_stagger_given_for_a_time_is_not_the_first_of_two():
    ring = Ring().do("condition Bob staggered for 3").do("attack Bob", 10, 4)
    assert ring.harm() == (1, ["staggered"])


@pytest.mark.parametrize(("option", "penalty"), [(True, 0), (False, 1)])
def test_a_natural_20_resists_one_degree_better(option, penalty):
    ring = Ring(ann(), bob(toughness=2), resist_nat20=option).do("attack Bob", 10, 20)
    assert ring.harm() == (penalty, [])


@pytest.mark.parametrize("attacker", ["Ann", "Cy"])
def test_dazed_ends_with_the_victims_next_turn_wherever_it_stands(attacker):
    ring = Ring(ann(), [bob(), fighter("Cy")]).next(2 * (attacker == "Cy"))
    ring.do("attack Bob", 10, 9)
    while ring.fight.turn != "Bob":
        ring.next()
    assert ring.conditions() == ["dazed"]
    ring.do("move").refuses("attack Ann", "while dazed")
    assert ring.next().conditions() == []


def test_a_turn_is_a_standard_and_a_move_or_two_moves():
    """[H-04]"""
    Ring().do("attack Bob", 2).refuses("attack Bob", "standard action is spent")
    Ring().do("attack Bob", 2).do("move").refuses("move", "No move action")
    Ring().do("move").do("move").refuses("attack Bob", "No standard action")
    assert "miss" in Ring().do("move").do("move").do("force attack Bob", 2).said


def test_minions():
    """[H-21] No criticals on their betters. [H-23] The worst degree. [H-10] No check on a +5."""
    assert "against DC 25" in Ring(ann(minion=True)).do("attack Bob", 20, 15).said
    assert Ring(ann(), bob(minion=True)).do("attack Bob", 10, 14).harm() == (0, ["incapacitated"])
    assert Ring(ann(), bob(minion=True)).do("attack Bob", 10, 15).harm() == (0, [])
    assert Ring(ann(minion=True), bob(minion=True)).do("attack Bob", 20).status()["out"]


def test_routine_attacks():
    """[H-22] [H-26] +0 hits a defenseless target, and no routine attack is critical."""
    ring = Ring(ann(strike(bonus=0)), bob(conditions=["defenseless"]))
    assert "10 against Parry 10: hit" in ring.do("attack Bob routine", 15).said
    assert ring.harm() == (0, ["defenseless"])
    assert Ring(ann(), bob(minion=True)).do("attack Bob routine", 3).status()["out"]
    Ring().refuses("attack Bob routine", "routine attack needs")
    Ring(ann(minion=True), bob(minion=True)).refuses("attack Bob routine", "routine attack needs")


@pytest.mark.parametrize(("option", "dc"), [("any", 30), ("close", 25)])
def test_a_rolled_hit_on_the_defenseless_is_critical(option, dc):
    """[H-52]"""
    ring = Ring(ann(strike(range="ranged")), bob(conditions=["bound"]), defenseless_crit=option)
    assert f"against DC {dc}" in ring.do("attack Bob", 2, 19).said


def test_intent_to_kill():
    """[H-52] Three degrees, in reach. [H-24] A minion that is hit gets no check."""
    helpless = bob(conditions=["defenseless"])
    assert Ring(ann(), helpless).do("attack Bob lethal", 2, 9).conditions() == ["dead"]
    assert "dazed" in Ring(ann(), helpless).do("attack Bob lethal", 2, 10).conditions()
    assert Ring().do("attack Bob lethal", 10, 1).conditions() == ["staggered"]
    assert Ring(ann(), bob(minion=True)).do("attack Bob lethal", 10).conditions() == ["dead"]
    assert Ring(ann(), bob(minion=True)).do("attack Bob lethal", 9).conditions() == []


def test_the_incapacitated_start_dying_and_the_dying_die():
    """[H-16] The third die is the first check against dying."""
    ring = Ring(ann(), bob(conditions=["incapacitated"])).do("attack Bob routine", 14, 5)
    assert ring.conditions() == ["dying"]
    assert ring.do("force attack Bob routine", 14).conditions() == ["dead"]


def test_dying_checks():
    def dying(**fields):
        return Ring(ann(), bob(fortitude=0, conditions=["dying"], **fields))

    assert dying().do("next", 14).do("next", 15).do("next", 9).conditions() == ["dead"]
    assert dying().do("next", 14).do("next", 14).conditions() == ["dying"]
    assert dying().do("next", 20).next().conditions() == ["incapacitated"]
    assert dying(advantages=["Diehard"]).next().conditions() == ["incapacitated"]
    assert dying().do("treat Bob", 14).conditions() == ["dying"]
    assert dying().do("treat Bob", 15).next().conditions() == ["incapacitated"]


def test_the_other_choices_of_a_critical():
    """[H-10] An added effect has DC 10, or 15 for Damage. An alternate one keeps the rank."""

    def critical():
        return Ring(ann(prompts="ask"), bob(fortitude=0)).do("attack Bob", 20)

    assert critical().prompt["default"] == "+5"
    assert critical().do("answer +5", 19).harm() == (1, [])
    ring = critical().do("answer added effect").do("answer daze", 15, 9)
    assert "against DC 10" in ring.said
    assert ring.harm() == (0, ["dazed"])
    assert "DC 15" in critical().do("answer added effect").do("answer damage", 15, 9).said
    ring = critical().do("answer alternate effect").do("answer dazzle", 14)
    assert ring.harm() == (0, ["disabled"])


def test_a_penalty_set_by_hand_counts_and_is_never_negative():
    ring = Ring(ann(), bob(status={"penalty": 2}))
    assert ring.do("attack Bob", 10, 16).harm() == (3, [])
    with pytest.raises(FracasError, match="penalty"):
        ring.do("set Bob penalty -1")
