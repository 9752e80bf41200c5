"""Teamwork, grappling and the other special attacks."""

from fractions import Fraction

import pytest

import fracas
from tests.systems.blues.cast import (
    HIT,
    MISS,
    blast,
    conditions,
    duel,
    endurance,
    melee,
    onward,
    person,
    refusal,
    rolls,
    said,
    turn,
)


def gang(*attacks, target=None):
    """Everyone but the last has delayed, to strike when the last does."""
    team = [person(f"H{n}", accuracy=5, attacks=attack) for n, attack in enumerate(attacks, 1)]
    fight = melee(team, person("Bob", **target or {}))
    for _ in attacks[1:]:
        said(fight, "delay")
    return fight


def test_the_books_combined_attack():
    """[BB-32] 17 overwhelms from 7 to 10, 10 misses, 12 adds 1, and the field takes off 9."""
    fight = gang(blast(8), ["gatling gun"], blast(7, expertise=True), target={"force_field": 9})
    thrown = rolls(fight, "combine Bob allies H1 H2", [6, 6], [2, 3], [3, 4])
    assert thrown == [(17, 11), (10, 11), (12, 11)]
    assert endurance(fight, "Bob") == 18
    assert conditions(fight, "H1") == conditions(fight, "H2") == []


def test_other_hits_add_three_at_most():
    fight = gang(*[blast(2)] * 4, blast(5))
    said(fight, "combine Bob allies H1 H2 H3 H4", *[HIT] * 5)
    assert endurance(fight, "Bob") == 12


def test_the_odds_of_a_combined_attack():
    """Each hits on 6 or more, 26 in 36, and only both together beat the protection."""
    fight = gang(blast(5), blast(5), target={"protection": 5})
    (odds,) = fracas.odds(fight.fight, "combine Bob allies H1")
    assert odds.unchanged == 1 - Fraction(26, 36) ** 2


def test_a_combined_attack_needs_like_attacks_and_waiting_allies():
    fight = gang(blast(5, effect="mind-blast"), blast(5))
    assert refusal(fight, "combine Bob allies H1") == "BB-32"
    fight = melee([person("Ann"), person("Cy")], person("Bob"))
    assert refusal(fight, "combine Bob allies Cy") == "BB-32"


@pytest.mark.parametrize(("expertise", "final", "left"), [(False, 16, 20), (True, 18, 17)])
def test_the_books_coordinated_attack(expertise, final, left):
    """[BB-33]"""
    team = [person("Ann", accuracy=5, attacks=blast(9, expertise=expertise)), person("Cy")]
    fight = melee(team, person("Bob", agility=6, prowess=9))
    assert rolls(fight, "coordinate Bob", [6, 6]) == [(17, 14)]
    onward(fight)
    assert rolls(fight, "attack Bob", [6, 6]) == [(final, 17)]
    assert (endurance(fight, "Bob"), conditions(fight, "Bob")) == (left, [])


def test_coordination_gives_three_at_most():
    fight = duel()
    for _ in range(4):
        assert rolls(fight, "force coordinate Bob", HIT) == [(11, 11)]
    assert rolls(fight, "force attack Bob", [1, 1]) == [(8, 11)]


@pytest.mark.parametrize(("turns", "total"), [(2, 8), (4, 5)])
def test_a_distraction_is_for_the_next_round_only(turns, total):
    """[BB-34]"""
    fight = duel({"willpower": 5})
    assert rolls(fight, "distract Bob", [3, 3]) == [(11, 11)]
    onward(fight, turns)
    assert rolls(fight, "attack Bob", [1, 1]) == [(total, 11)]


def test_a_taunted_foe_must_attack_and_its_miss_hits_someone_behind():
    """[BB-41]"""
    fight = melee(person("Ann"), [person("Bob"), person("Cy")])
    assert refusal(fight, "attack Bob behind Cy") == "BB-41"
    said(fight, "taunt Bob", HIT)
    onward(fight)
    assert refusal(fight, "attack Cy") == refusal(fight, "block") == "BB-41"
    said(fight, "attack Ann behind Cy", MISS)
    assert (endurance(fight, "Ann"), endurance(fight, "Cy")) == (20, 17)
    assert conditions(fight, "Bob") == []


def test_a_taunt_outlasts_a_forfeited_turn():
    fight = duel()
    said(fight, "taunt Bob", HIT)
    said(fight, "dodge Bob")
    onward(fight, 2)
    assert (turn(fight), conditions(fight, "Bob")) == ((2, "Bob"), ["taunted"])
    onward(fight)
    assert conditions(fight, "Bob") == []


def holding(ann=None, bob=None, dice=HIT, **settings):
    fight = duel(ann, bob, **settings)
    said(fight, "grapple Bob", dice)
    onward(fight)
    return fight


@pytest.mark.parametrize(("grab", "difficulty"), [([5, 5], 14), ([5, 6], 17)])
def test_escaping_brawn_six(grab, difficulty):
    """[BB-36] The second grab is an extreme success."""
    fight = holding({"brawn": 6, "expertise": ["grapple"]}, {"agility": 5}, grab)
    assert rolls(fight, "escape", [4, 4]) == [(13, difficulty)]
    assert refusal(fight, "move") == "BB-35"


@pytest.mark.parametrize(("dice", "left"), [([5, 6], ["movement"]), ([6, 6], ["task", "movement"])])
def test_an_escape_by_three_is_a_free_action(dice, left):
    fight = holding({"brawn": 6}, {"attacks": blast(5, effect="telekinesis")})
    said(fight, "escape", dice)
    assert conditions(fight, "Bob") == []
    assert fight.fight.game.actions_left(fight.fight.members["Bob"].fighter) == left


@pytest.mark.parametrize("ending", ["release", "set Ann endurance 0", "clear Bob restrained"])
def test_a_hold_ends(ending):
    fight = holding()
    onward(fight)
    said(fight, ending)
    assert (conditions(fight, "Bob"), fight.state()["links"]) == ([], [])


def test_letting_go_does_not_free_the_holder():
    fight = holding()
    said(fight, "grapple Ann", [6, 6])
    said(fight, "release")
    assert (conditions(fight, "Ann"), conditions(fight, "Bob")) == ([], ["restrained"])


def test_weight_limits_a_grapple_and_an_object_needs_no_roll():
    """[BB-35] Brawn 3 lifts 450 lb."""
    assert refusal(duel(bob={"weight": 451}), "grapple Bob") == "BB-35"
    fight = duel(bob={"weight": 450, "material": "wood"})
    said(fight, "grapple Bob")
    assert conditions(fight, "Bob") == ["restrained"]


@pytest.mark.parametrize(("agility", "stunning"), [(3, 3), (4, 0)])
def test_a_squeeze_or_a_trip_stuns_at_rank_three(agility, stunning):
    """[BB-37] [BB-42]"""
    squeezed, tripped = holding({"agility": agility}), duel({"agility": agility})
    onward(squeezed)
    said(squeezed, "squeeze")
    said(tripped, "trip Bob", HIT)
    for fight in (squeezed, tripped):
        assert endurance(fight, "Bob") == 20 - agility
        assert fight.fight.status("Bob").get("stunning", 0) == stunning
    assert conditions(tripped, "Bob") == ["prone"]


def test_the_squeeze_roll_option():
    fight = holding(options={"squeeze_roll": True})
    onward(fight)
    assert rolls(fight, "squeeze", [2, 2]) == [(10, 11)]
    assert endurance(fight, "Bob") == 20


@pytest.mark.parametrize(("into", "left"), [("brick", 18), ("soft", 20), ("nothing", 20)])
def test_the_books_throw(into, left):
    """[BB-38] Brawn 5, less rank 1 for 148 lb."""
    fight = holding({"brawn": 5}, {"weight": 148, "protection": 2})
    onward(fight)
    text = said(fight, f"throw into {into}")
    assert "thrown up to 50 ft" in text
    assert ("the brick is unharmed" in text) == (into == "brick")
    assert (endurance(fight, "Bob"), conditions(fight, "Bob")) == (left, [])


def test_refused_manoeuvres():
    assert refusal(duel(), "squeeze Bob") == "BB-37"
    assert refusal(duel(), "escape Bob") == refusal(duel(), "break-free") == "BB-36"
    assert refusal(duel(bob={"conditions": ["airborne"]}), "trip Bob") == "BB-42"
    assert refusal(duel({"conditions": ["prone"]}), "ram Bob") == "BB-03"
    fight = holding({"brawn": 2})
    onward(fight)
    assert refusal(fight, "throw") == "BB-38"


@pytest.mark.parametrize(
    ("effect", "condition", "attribute"),
    [
        ("hold", "held", "brawn"),
        ("telekinesis", "held", "agility"),
        ("blindness", "blind", "perception"),
        ("mind-control", "controlled", "willpower"),
    ],
)
def test_a_lasting_effect_is_broken_against_its_rank(effect, condition, attribute):
    fight = duel({"attacks": blast(7, effect=effect)}, {attribute: 6})
    said(fight, "attack Bob", [6, 6])
    onward(fight)
    assert rolls(fight, "break-free", [4, 4]) == [(14, 15)]
    assert conditions(fight, "Bob") == [condition]
    onward(fight, 2)
    said(fight, "break-free", [4, 5])
    assert fight.fight.status("Bob") == {"endurance": 20, "conditions": [], "out": False}


def test_the_controlled_do_not_choose_their_attacks():
    assert refusal(duel({"conditions": ["controlled"]}), "attack Bob") == "BB-36"


@pytest.mark.parametrize(("movement", "loss", "stunning"), [(0, 4, 4), (7, 7, 0)])
def test_a_ram(movement, loss, stunning):
    """[BB-39]"""
    fight = duel({"movement": movement, "at": [0, 0]}, {"at": [10, 0]})
    assert rolls(fight, "ram Bob", [4, 5]) == [(12, 12)]
    assert endurance(fight, "Bob") == 20 - loss
    assert fight.fight.status("Bob").get("stunning", 0) == stunning
    assert fight.state()["positions"]["Ann"] == [8, 0]
    assert refusal(fight, "move") == "BB-02"


def test_a_ram_from_afar_is_a_run():
    assert rolls(duel(), "ram Bob distance 60 ft", [1, 1]) == [(5, 14)]


def test_a_sweep_is_one_roll_against_each_difficulty():
    """[BB-40] 14 meets Bob's 14, misses Cy's 15, and meets Di's 17 with +3."""
    foes = [person("Bob"), person("Cy", prowess=4), person("Di", prowess=6, conditions=["held"])]
    fight = melee(person("Ann", brawn=5), foes)
    said(fight, "sweep Bob Cy Di", [5, 6])
    assert [endurance(fight, name) for name in ("Bob", "Cy", "Di")] == [15, 20, 15]


def test_one_plot_point_buys_a_whole_sweep():
    fight = melee(person("Ann", plot_points=2, prompts="always"), [person("Bob"), person("Cy")])
    said(fight, "sweep Bob Cy", [1, 1])
    assert (endurance(fight, "Bob"), endurance(fight, "Cy")) == (17, 17)
    assert fight.fight.status("Ann")["plot_points"] == 1


def test_the_base_of_a_combined_attack_is_what_does_most_damage():
    """[BB-32] [BB-49] Against 8, a penetrating 6 does 2 and a plain 7 nothing."""
    fight = gang(blast(6, penetrating=True), blast(7), target={"protection": 8})
    said(fight, "combine Bob allies H1", HIT, HIT)
    assert endurance(fight, "Bob") == 20 - (6 + 1 - 4)


def test_an_ally_joins_in_with_its_best_attack():
    fight = gang(["pistol", "grenade", "gatling gun"], blast(2))
    said(fight, "combine Bob allies H1", HIT, HIT)
    assert endurance(fight, "Bob") == 20 - (6 + 1)


def test_a_controlled_ally_does_not_join_in():
    fight = gang(blast(5), blast(5))
    said(fight, "set H1 control 4")
    assert refusal(fight, "combine Bob allies H1") == "BB-36"


def test_a_ram_leaves_cover():
    fight = duel({"conditions": ["in cover"]})
    said(fight, "ram Bob", MISS)
    assert conditions(fight, "Ann") == []
