import re
from collections import Counter
from pathlib import Path

import pytest

import fracas
from fracas.errors import InputError
from fracas.files.characters import read_characters
from fracas.systems import worlds
from fracas.systems.worlds.catalogue import CHARACTERS, GEAR, LIMITATIONS, POWERS, SKILLS
from fracas.systems.worlds.character.costs import climb, power_cost, trait_cost
from fracas.systems.worlds.character.gear import item
from fracas.systems.worlds.character.levels import RANKS, Trait, level
from fracas.systems.worlds.character.sheet import Sheet, creature
from tests.support import shared

GAME = worlds.Worlds()
# The printed cost, Health Points and Story Points.
PRINTED = {
    "Alligator": (1151, 45, 7), "Bear": (1281, 56, 9), "Bird, Predatory": (1602, 39, 11),
    "Bird, Song": (390, 8, 7), "Cat": (928, 16, 11), "Camel": (22, 35, 7), "Dog": (1595, 32, 15),
    "Dolphin": (1358, 75, 21), "Elephant": (1558, 100, 7), "Gorilla": (120, 46, 15),
    "Horse": (712, 56, 15), "Lion": (1148, 50, 11), "Monkey": (20, 30, 13), "Orca": (1338, 76, 15),
    "Rhino": (801, 70, 7), "Snake, Constrictor": (114, 42, 7), "Snake, Venomous": (462, 20, 7),
    "Shark": (1315, 70, 9), "Wolf": (2262, 45, 20), "Aristocrat": (194, 22, 35),
    "Bard": (256, 22, 28), "Driver": (102, 26, 24), "Doctor": (316, 26, 45),
    "Fire Fighter": (172, 34, 20), "Spy": (386, 41, 34), "Mechanic": (74, 22, 22),
    "Paramedic": (152, 26, 24), "Police Officer": (184, 36, 20), "Scientist": (196, 22, 45),
    "Shaman": (1358, 22, 45), "Soldier": (214, 41, 20), "Thief": (264, 28, 24),
}  # fmt: skip
MISPRINTS = {"Cat": (968, 16, 11), "Dolphin": (1370, 75, 21), "Elephant": (1558, 90, 7)}


def sheet(**fields):
    return Sheet.read({"name": "Ann", **fields})


def figures(sheet):
    totals = GAME.totals(sheet)
    return totals["cost"], totals["health"], totals["story_points"]


def test_the_catalogues_are_complete():
    groups = Counter(entry.group for entry in POWERS.values())
    counts = [groups[g] for g in ("sense", "mental", "physical", "transport", "matter and energy")]
    assert counts == [9, 11, 25, 7, 38]
    assert sum(entry.group != "animal" for entry in SKILLS.values()) == 54
    assert sum(entry.group != "original" for entry in LIMITATIONS.values()) == 27
    assert len(GEAR) == 55
    assert sum(entry["group"] != "robot" for entry in CHARACTERS.values()) == len(PRINTED) == 32


@pytest.mark.parametrize("name", PRINTED)
def test_the_ready_made_characters_come_to_their_printed_figures(name):
    assert figures(creature(name)) == MISPRINTS.get(name, PRINTED[name])


def test_a_typical_human_and_a_robot():
    assert figures(sheet()) == (0, 22, 17)
    assert creature("Maintenance Robot").full_health == 41


def test_ready_made_characters_are_used_by_name():
    sides = {"A": [{"use": "police officer", "gear": "knife"}], "B": [{"use": "TIGER"}]}
    state = fracas.start(fracas.load({"game": "worlds", "sides": sides})).state()
    assert {name: s["health"] for name, s in state["fighters"].items()} == {
        "Police Officer": 36,
        "Tiger": 50,
    }


@pytest.mark.parametrize(
    ("fields", "cost"),
    [
        ({"strength": "Gd"}, 20), ({"strength": "Ou"}, 90), ({"strength": "Dr"}, -24),
        ({"strength": "Wo"}, 550), ({"strength": "M1 Gr"}, 850), ({"gear": ["Cuirass"]}, 13),
        ({"powers": ["Fly: Gr"]}, 537), ({"powers": ["Night Sight: Gd"]}, 522),
        ({"powers": [{"name": "Magic", "level": "Dr", "spells": ["Fly"]}]}, 1100),
        ({"powers": [{"name": "Fly", "level": "Dr", "limitations": ["Side Effect: Gd"]}]}, 495),
        ({"limitations": ["Fugitive: Ou"]}, -20), ({"skills": ["Specialist: Rapier"]}, 100),
        ({"powers": [{"name": "Alternate Form", "of": "Gorilla"}], "strength": "Gd"}, 620),
        ({"designs": [{"name": "Suit", "traits": {"Material": "Ou", "Armor": "Gr"}}]}, 88),
    ],
)  # fmt: skip
def test_costs(fields, cost):
    assert figures(sheet(**fields))[0] == cost


def test_the_cost_table_but_for_its_three_misprints():
    lines = shared("rulebooks", "ten-thousand-worlds.txt").read_text(encoding="utf-8").splitlines()
    wrong = []
    for rank, line in enumerate(lines[406:441], -3):
        printed = [int(cell.replace(",", "")) for cell in re.split(r"\s+", line.strip())[-5:]]
        traits = (Trait.BRAWLING, Trait.AGILITY, Trait.RESOURCEFULNESS)
        worked = [*(trait_cost(t, rank) for t in traits), power_cost(rank) - 500, climb(rank)]
        wrong += [pair for pair in zip(printed, worked, strict=True) if pair[0] != pair[1]]
    assert wrong == [(-10, -12), (2_044_437, 2_944_437), (2_044_438, 2_944_438)]


def test_every_price_but_four_follows_from_its_traits():
    wrong = {
        (item(name).name, part.name, level(part.fair_price))
        for name in GEAR
        for part in item(name).parts()
        if RANKS[part.price] != part.fair_price
    }
    assert wrong == {
        ("Beretta", "Beretta", "Ou"),
        ("Smoke Grenade", "Smoke Grenade", "Gd"),
        ("Scuba Gear", "Scuba Gear", "Ou"),
        ("Security Robot", "Structure", "Ex"),
    }


def test_costs_are_itemised_against_the_budget():
    report = GAME.costs(sheet(budget=100, strength="Gd", skills=["Charm"], armor="Pr"))
    assert report.summary == "70 Character Points of 100: 30 unused"
    assert [(row[0], row[2]) for row in report.rows] == [
        ("Strength", "20"),
        ("Charm", "50"),
        ("Armor", "0"),
    ]


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"budget": 40, "skills": ["Charm"]}, "10 more than its 40"),
        ({"budget": 100, "strength": "Dr", "limitations": ["Limp"]}, "pay 54; the limit is 50"),
        ({"budget": 500, "strength": "Ex"}, "human limit of Ou"),
        ({"budget": 500, "reputation": "Gd"}, "only ever earned"),
        ({"budget": 500, "armor": "Gd"}, "must be bought"),
        ({"contacts": ["Al: Gd", "Bo: Cm"]}, "allows 1"),
        ({"skills": ["Language"]}, "needs a subject"),
        ({"skills": ["Charm", "charm"]}, "2 times"),
        ({"powers": [{"name": "Magic", "level": "Dr", "spells": ["Fly", "Jump"]}]}, "allows 1"),
        ({"powers": ["Control Size: Dr"]}, "Weak or better"),
        ({"powers": [{"name": "Telepathy", "level": "Wk", "feats": ["Mental Probe"]}]}, "feat"),
        ({"designs": [{"name": "X", "traits": ["Strength Boost: Cm"]}]}, "no booster"),
        ({"designs": [{"name": "X", "traits": ["Perception: Cm"]}]}, "needs Intelligence"),
        ({"designs": [{"name": "X", "price": "Dr", "traits": ["Armor: Gd"]}]}, "give Gd"),
        ({"health": 30}, "gives 22"),
        ({"cost": 5}, "gives 0"),
    ],
)
def test_a_broken_limit_is_kept_and_explained(fields, problem):
    (found,) = GAME.problems(sheet(**fields))
    assert problem in found


def test_totals_that_were_read_back_follow_a_later_edit():
    again = Sheet.read(GAME.totals(sheet()))
    assert Sheet.read(again.written() | {"strength": "Gd"}).full_health == 26


def test_short_forms_read_as_the_long_ones():
    short = """
        game: worlds
        name: Ann
        skills:
          - weapons sharp
          - Specialist: Rapier
        powers:
          - FLY: great
          - "Protection from Radiation: Gd"
        limitations: {Phobia: Gd}
    """
    powers = [
        {"Name": "Fly", "Level": "Gr"},
        {"name": "Protection from", "of": "Radiation", "level": "Gd"},
    ]
    long = sheet(
        skills=["Weapons, Sharp", "Specialist: Rapier"],
        powers=powers,
        limitations=[{"name": "Phobia", "level": "Gd"}],
    )
    assert read_characters(short.encode(), "ann.yaml").sheets == (long,)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"skills": ["Firarms"]}, "Did you mean 'Firearms'"),
        ({"skills": ["Charm: ladies"]}, "takes no subject"),
        ({"powers": ["Protection from Fier: Gd"]}, "Did you mean 'Protection from Fire'"),
        ({"powers": ["Fly"]}, "needs a level"),
        ({"powers": ["Sense: Gd"]}, "needs a subject"),
        ({"powers": [{"name": "Fly", "level": "Gd", "spells": ["Jump"]}]}, "Only Magic"),
        ({"powers": [{"name": "Alternate Form", "of": "Wlof"}]}, "Did you mean 'Wolf'"),
        ({"limitations": ["Phobia: Wo"]}, "Gd, Gr, Ou"),
        ({"limitations": ["Blindnes"]}, "Did you mean 'Blindness'"),
        ({"gear": ["Katanna"]}, "Did you mean 'Katana'"),
        ({"designs": [{"name": "X", "traits": ["Materail: Gd"]}]}, "Did you mean 'Material'"),
        ({"attacks": [{"name": "Bow", "range": "ranged"}]}, "needs `damage`"),
    ],
)
def test_a_wrong_entry_names_the_nearest(fields, message):
    with pytest.raises(InputError, match=message):
        sheet(**fields)


def test_the_example_characters_break_no_limit():
    paths = sorted(Path(worlds.__file__).parent.glob("examples/characters/*.yaml"))
    assert len(paths) >= 6
    for path in paths:
        assert GAME.problems(*read_characters(path.read_bytes(), path.name).sheets) == []


def test_the_books_gear_is_listed_with_its_figures():
    rows = GAME.costs(sheet(gear=["Bullet-Proof Vest"] * 2, acquired=["Bullet-Proof Vest"])).rows
    assert [row[1:] for row in rows] == [
        ("gear, Price Gr, acquired: Material Gd; Armor Cm", "0"),
        ("gear, Price Gr: Material Gd; Armor Cm", "38"),
    ]
