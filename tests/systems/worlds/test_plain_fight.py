import json
from fractions import Fraction

import pytest

import fracas
from fracas.dice import weights
from fracas.engine.rules.enumeration import results
from fracas.errors import IllegalActionError, InputError
from fracas.systems.worlds import Worlds
from fracas.systems.worlds.character.levels import across, level, rank_of, value
from fracas.systems.worlds.character.sheet import Sheet
from fracas.systems.worlds.checks.dice import action_roll, simple_roll
from fracas.systems.worlds.checks.trials import Numbers, Side, Trial, decide
from fracas.systems.worlds.options import Options
from tests.support import shared
from tests.systems.worlds.cast import ar, bonuses, chance, conditions, fight, health, said, status

KNIFE = {"attacks": [{"name": "Knife", "edge": "sharp", "material": "Gd"}]}
SOLDIER = {
    "name": "Soldier", "brawling": "Gr", "agility": "Gd", "endurance": "Gd",
    "skills": ["Weapons Sharp"], "attacks": [{"name": "Katana", "edge": "sharp", "material": "Ou"}],
}  # fmt: skip
OFFICER = {
    "name": "Officer", "brawling": "Gd", "agility": "Gd", "endurance": "Gd", "armor": "Pr", **KNIFE,
}  # fmt: skip


def duel(first, second, dice, **options):
    sides = {"A": [first], "B": [second]}
    encounter = fracas.load({"game": "worlds", "options": options, "sides": sides})
    return fracas.start(encounter, dice=dice)


@pytest.mark.parametrize("typed", ["Gd", "good", "GOOD", " gd ", "M0 Good", "Gd(+1)(10)"])
def test_a_level_is_read_however_it_is_written(typed):
    assert Sheet.read({"name": "Ann", "strength": typed}).strength == "Gd"


def test_magnitudes_overlap_and_multiply_by_ten():
    assert rank_of("M1 Good") == rank_of("Wo")
    assert level(rank_of("Magnitude 1 \\ Great")) == "M1 Gr"
    assert value(rank_of("M2 Gd")) == 1000
    assert across(rank_of("M1 Ou"), 0) == (9, 200)
    assert across(rank_of("Gr"), 1) == (-4, 1)


@pytest.mark.parametrize(
    ("typed", "message"),
    [("Goood", "'Good'"), ("M1 Dr", "begins at Poor"), ("M7 Gd", "is M6"), (3, "not a level")],
)
def test_a_wrong_level_is_refused(typed, message):
    with pytest.raises(InputError, match=message):
        Sheet.read({"name": "Ann", "strength": typed})


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"dice": "3d6"}, [4, 16, 36, 104, 36, 16, 4]),
        ({"dice": "coins"}, [1, 6, 15, 20, 15, 6, 1]),
        ({"dice": "d100"}, [1, 13, 19, 36, 17, 13, 1]),
        ({"dice": "d100", "d100_bands": "low"}, [1, 13, 19, 36, 19, 11, 1]),
        ({"dice": "d100", "d100_bands": "symmetric"}, [1, 13, 19, 34, 19, 13, 1]),
    ],
)
def test_action_roll_bands(options, expected):
    assert weights(action_roll(Options.read(options))) == tuple(enumerate(expected, -3))


def test_a_simple_roll_on_coins_counts_flips_to_the_first_tail():
    roll = simple_roll(Options(dice="coins"))
    assert roll.throw(iter([1, 1, 0]).__next__) == 3
    found = dict(weights(roll))
    assert Fraction(found[3], sum(found.values())) == Fraction(1, 8)


@pytest.mark.parametrize(
    ("dice", "hit"),
    [
        ("3d6", Fraction(8768 + 4912 + 2672, 46656)),
        ("coins", Fraction(792 + 495 + 299, 4096)),
        ("d100", Fraction(1790 + 1295 + 772, 10000)),
    ],
)
def test_the_chance_to_hit_an_equal(dice, hit):
    assert chance(fight(options={"dice": dice}), "attack Bob", "hit") == hit


def test_the_shared_duel():
    expected = json.loads(shared("encounters", "expected.json").read_text())["worlds-duel.yaml"]
    encounter = fracas.load(shared("encounters", "worlds-duel.yaml"))
    (odds,) = fracas.odds(encounter.lined_up(), "attack Duellist", "Guard")
    assert odds.out == Fraction(expected["first_attack_out"])
    assert odds.unchanged == Fraction(expected["unchanged"])


def test_the_worked_exchange():
    game = duel(SOLDIER, OFFICER, dice=[5, 2])
    game.do("attack Officer", dice=[4, 4, 5, 3, 3, 4, 2, 2, 2, 1, 1, 2, 2])
    assert status(game, "Officer") == {"health": 30, "conditions": ["stunned"], "out": False}
    game.do("next")
    game.do("attack Soldier", dice=[5, 5, 5, 3, 3, 3])
    game.do("next")
    assert bonuses(game, "attack Officer") == {"Brawling": 2, "Weapons, Sharp": 1, "opening": 1}
    assert bonuses(game, "attack Officer", roll=1) == {"Brawling": 1, "stunned": -3}
    game.do("next")
    game.do("next")
    assert conditions(game, "Officer") == []
    assert "opening" not in bonuses(game, "attack Officer")


def test_tied_leaders_roll_again():
    first, second = {"name": "Ann", "perception": "Gr"}, {"name": "Bob", "perception": "Pr"}
    assert duel(first, second, dice=[3, 6, 1, 5]).state()["turn"] == "Bob"


def test_initiative_can_be_rolled_every_turn():
    game = duel({"name": "Ann"}, {"name": "Bob"}, dice=[6, 1], initiative_each_turn=True)
    game.do("next")
    game.do("next", dice=[1, 6])
    assert (game.state()["round"], game.state()["turn"]) == (2, "Bob")


def test_a_d100_is_one_number_and_00_is_100():
    game = fight(options={"dice": "d100"})
    game.do("attack Bob", dice=[0, 98])
    assert health(game) == 24 - 6


def test_real_coins():
    game = fight(options={"dice": "coins"})
    game.do("attack Bob", dice=[1, 1, 1, 1, 0, 0, 1, 1, 1, 0, 0, 0])
    assert health(game) == 24 - 6


@pytest.mark.parametrize(
    ("attack", "damage"),
    [
        ({}, 6),
        ({"material": "Pr"}, 4),
        ({"material": "Cm"}, 6),
        ({"material": "Ou"}, 10),
        ({"range": "ranged", "damage": "Gd"}, 10),
    ],
)
def test_damage_from_common_strength(attack, damage):
    game = fight({"attacks": [{"name": "It", **attack}]})
    game.do("attack Bob", dice=ar(1, 0))
    assert health(game) == 24 - damage


def test_a_hit_that_armor_stops_has_no_consequence_without_pressure_points():
    game = fight(second={"armor": "Gd"})
    game.do("attack Bob", dice=ar(3, 0))
    assert status(game) == {"health": 24, "conditions": [], "out": False}
    game = fight({"skills": ["Pressure Points"]}, {"armor": "Gd"})
    game.do("attack Bob", dice=[*ar(3, 0, -3), 2])
    assert status(game) == {"health": 24, "conditions": ["unconscious"], "out": True}


def test_a_failed_critical_check_is_a_mortal_wound():
    game = fight(KNIFE)
    game.do("attack Bob", dice=ar(3, 0, -3))
    assert status(game) == {"health": 0, "conditions": ["dying"], "out": True}
    assert game.state()["winner"] == "A"


def test_a_ranged_miss_leaves_no_opening():
    game = fight({"attacks": [{"name": "Sling", "range": "ranged", "damage": "Pr"}]})
    assert "opening" not in said(game, "attack Bob", ar(-3, 0))


def test_a_turn_has_one_action():
    game = fight()
    game.do("attack Bob", dice=ar(0, 0))
    with pytest.raises(IllegalActionError, match="W-16"):
        game.do("attack Bob")


def test_totals_add_what_the_sheet_implies_and_read_back():
    game = Worlds()
    totals = game.totals(Sheet.read({"name": "Ann", "strength": "Ou", "skills": ["Medicine"]}))
    assert (totals["health"], totals["story_points"], totals["cost"]) == (36, 17, 190)
    assert game.totals(Sheet.read(totals)) == totals


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ("3d6", [2672, 4912, 8768, 13952, 8768, 4912, 2672]),
        ("coins", [299, 495, 792, 924, 792, 495, 299]),
        ("d100", [772, 1295, 1790, 2286, 1790, 1295, 772]),
    ],
)
def test_the_weight_of_each_result_between_equals(dice, expected):
    even = Side("roll", ())
    numbers = Numbers(Trial("W-07", even, even), action_roll(Options(dice=dice)), False)
    found = {verdict.result: share * sum(expected) for share, verdict in results(decide, numbers)}
    assert found == dict(enumerate(expected, -3))


@pytest.mark.parametrize(("typed", "number"), [(57, 0), (3, -2), (0, 3)])
def test_the_books_pairs_of_ten_sided_dice(typed, number):
    game = fight(options={"dice": "d100"})
    assert game.do("check strength", dice=[typed])[1].value == number
