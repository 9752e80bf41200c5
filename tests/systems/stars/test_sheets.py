"""Typing a fighter: gear by name, mistakes, assumptions, and what forecasts ask of a sheet."""

import pytest

import fracas
from fracas.engine import Fighter
from fracas.errors import InputError
from fracas.systems.stars import Stars
from fracas.systems.stars.character.sheet import Sheet
from fracas.systems.stars.lookups import Armor, Weapons
from tests.systems.stars.cast import TRAINED, energy, fight, gunner, mob, star

GAME = Stars()
BARE = {"name": "Al", "vigor": 3, "agility": 2}


@pytest.mark.parametrize(
    "attack",
    [
        "Heavy Pistol",
        {"weapon": "heavy-pistol"},
        {"name": "HEAVY PISTOL"},
        {"name": "Betsy", "weapon": "heavy pistol"},
    ],
)
def test_a_weapon_by_name_brings_its_code_and_range(attack):
    """[S-11]"""
    table = fight(BARE | {"edges": TRAINED, "attacks": [attack]})
    table.do("attack Bo", dice=[5, 1])
    assert energy(table) == 25


def test_what_the_sheet_states_wins_over_the_list_and_traits_add_up():
    sheet = Sheet.read(
        BARE | {"attacks": [{"weapon": "greataxe", "code": "yellow", "traits": ["Brutal"]}]}
    )
    (attack,) = GAME.totals(sheet)["attacks"]
    assert (attack["code"], attack["traits"]) == ("yellow", ["brutal", "two-handed"])


@pytest.mark.parametrize(
    ("fields", "rating"),
    [
        ({"wearing": "Flak Jacket"}, 3),
        ({"armor": "half plate"}, 4),
        ({"armor": "+2"}, 2),
        ({"wearing": "full plate", "armor": 0}, 0),
    ],
)
def test_armor_by_name(fields, rating):
    """[S-36]"""
    assert GAME.totals(Sheet.read(BARE | fields))["armor"] == rating


def test_a_star_with_no_attacks_has_its_fists_and_assumed_energy():
    table = fight(BARE)
    table.do("attack Bo", dice=[5, 1, 1])
    assert (energy(table, "Al"), energy(table)) == (15, 29)


@pytest.mark.parametrize(
    ("fighter", "message"),
    [
        (mob("Mob", 3, vigor=2), r"\.vigor: A mob of Extras has no such field"),
        (mob("Mob", 3, armor=1), r"\.armor: A mob of Extras has no such field"),
        (mob("Mob", 3, boons=["doctor"]), r"\.boons: A mob of Extras has no such field"),
        (mob("Mob", 6), r"\.extras: .* 5"),
        ({"name": "Al", "vigor": 2}, r"\.agility: A Star needs this field"),
        (BARE | {"training": "elite"}, r"\.training: This is for mobs"),
        (BARE | {"attacks": [{"name": "Zap"}]}, r"attacks\[1\]\.code: Give a `code`"),
        (BARE | {"attacks": ["longsord"]}, "Did you mean 'longsword'"),
        (BARE | {"armor": "chainmale"}, "Did you mean 'chainmail'"),
        (BARE | {"armor": "chainmail", "wearing": "leather"}, "Keep one"),
        (star("Al", "rapidfier"), "Did you mean 'rapid-fire'"),
        (BARE | {"items": [{"name": "Tea"}]}, "heals nothing"),
        (star("Al", items=[{"name": "tool", "energy": 1}]), "Two are named"),
    ],
)
def test_a_mistake_is_named(fighter, message):
    with pytest.raises(InputError, match=message):
        fight(fighter)


@pytest.mark.parametrize(
    ("fighter", "rule"),
    [
        (star("Al", code="red", edges=["combat-training"]), "S-12"),
        (star("Al", "heavy", vigor=2), "S-22"),
        (star("Al", armor=3), "S-37"),
        (star("Al", shield=True), "S-06"),
        (star("Al", "silent"), "S-13"),
        (gunner("Al", "makeshift"), "S-15"),
        (star("Al", "mayhem", weapon={"range": "close"}), "S-30"),
    ],
)
def test_a_sheet_that_breaks_a_rule_is_flagged(fighter, rule):
    (problem,) = GAME.problems(Sheet.read(fighter))
    assert problem.endswith(f"[{rule}]")


def test_the_examples_break_no_rule():
    for path in GAME.examples().values():
        assert [p for m in fracas.load(path).members for p in GAME.problems(m.sheet)] == []


def test_assumptions_name_the_numbers_in_use():
    game = GAME.with_options({"success_on": 4, "knack": "extra die"})
    lines = " ".join(game.assumptions([Sheet.read(BARE), Sheet.read(gunner("Bo", "velocity"))]))
    for fact in ("showing 4 or more", "Knack adds a die", "Al has 15 Energy", "Velocity"):
        assert fact in lines
    assert "Bo has" not in lines


def test_worth_falls_with_harm_and_hindrance():
    sheet = Sheet.read(gunner("Al"))
    fresh = GAME.fresh(sheet)
    tired = fresh.but(energy=0)
    wounded = tired.but(wounds=2)
    jammed = wounded.gaining("tool jammed")
    ladder = (fresh, tired, wounded, jammed, jammed.gaining("entangled"))
    worths = [GAME.worth(Fighter(sheet, status)) for status in ladder]
    assert worths[0] == 1
    assert worths == sorted(set(worths), reverse=True)


def test_balancing_nudges_assumed_energy_and_a_mobs_code():
    assert GAME.nudged(Sheet.read(BARE), "energy", 1).energy == 16
    elite = GAME.nudged(Sheet.read(mob("Mob", 5, training="trained")), "attacks.code", 1)
    assert elite.attacks[0].code == "red"
    assert GAME.nudged(elite, "attacks.code", 1) is None
    assert GAME.nudged(elite, "extras", 1) is None


def test_the_gear_lists_can_be_looked_up():
    rows = Weapons(code="red").run().rows
    assert ("greataxe", "red (7)", "close", "two-handed", "combat-training+") in rows
    assert {row[1] for row in rows} == {"red (7)"}
    assert ("riot gear", "4", "Heavy") in Armor().run().rows
