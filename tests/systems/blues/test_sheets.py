"""Characters as people type them."""

from typing import get_args

import pytest

from fracas.errors import InputError
from fracas.systems.blues import Blues
from fracas.systems.blues.character.sheet import Sheet
from fracas.systems.blues.character.status import Fighter
from fracas.systems.blues.data import benchmarks, gear, hazards

GAME = Blues()


def sheet(**fields):
    return Sheet.read({"name": "Ann", **fields})


@pytest.mark.parametrize(
    ("names", "table"),
    [
        (gear.WeaponName, gear.WEAPONS),
        (gear.ArmorName, gear.ARMOR),
        (hazards.FireName, hazards.FIRES),
        (hazards.PoisonName, hazards.POISONS),
        (hazards.RadiationName, hazards.RADIATION),
        (hazards.HardshipName, hazards.HARDSHIPS),
        (benchmarks.Material, benchmarks.MATERIAL_RANKS),
    ],
)
def test_every_listed_name_has_its_row(names, table):
    assert list(get_args(names)) == list(table)


def test_a_weapon_fills_in_only_what_is_left_out():
    attacks = ["Gatling-Gun", {"Name": "Magnum", "Weapon": "Pistol", "rank": "+4"}]
    totals = GAME.totals(sheet(brawn=3, willpower=4, attacks=attacks))
    found = [(attack["name"], attack["range"], attack["rank"]) for attack in totals["attacks"]]
    assert found == [("Gatling gun", "ranged", 6), ("Magnum", "ranged", 4)]
    assert totals["endurance"] == 7


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"attacks": ["pistl"]}, "Did you mean 'pistol'"),
        ({"attacks": [{"name": "Web", "effect": "hold"}]}, "needs a `rank`"),
        ({"attacks": [{"name": "Sap", "effect": "drain", "rank": 2}]}, "go together"),
        ({"attacks": [{"name": "Bomb", "rank": 2, "radius": 5}]}, "exploding: true"),
        ({"powers": [{"name": "Force Field", "rank": 5}]}, "under `force_field`"),
        ({"weight": "12 stone"}, "not a weight"),
        ({"weight": "elefant"}, "Did you mean 'elephant'"),
    ],
)
def test_a_faulty_sheet_says_what_to_do(fields, message):
    with pytest.raises(InputError, match=message):
        sheet(**fields)


def test_ranks_off_the_scale_are_problems():
    assert GAME.problems(sheet(brawn=14)) == []
    assert GAME.problems(sheet(brawn=15)) == ["Brawn is 15, and ranks run from 1 to 14."]


def test_only_the_assumptions_in_use_are_shown():
    assert GAME.assumptions([sheet(endurance=6, attacks=["pistol"])]) == []
    endurance, rifle = GAME.assumptions([sheet(attacks=["rifle"])] * 2)
    assert "Brawn + Willpower" in endurance
    assert "rifle is rank 4" in rifle


def test_an_object_has_its_materials_rank():
    wall = sheet(material="brick")
    assert GAME.fresh(wall).endurance == 5
    assert ("Protection", "5") in GAME.summary(wall)


def test_worth_is_one_when_fresh_and_falls_with_each_setback():
    ann = sheet(plot_points=1, force_field=3)
    fresh = GAME.fresh(ann)
    assert GAME.worth(Fighter(ann, fresh)) == 1
    setbacks = [fresh.but(endurance=3), fresh.but(plot_points=0), fresh.but(lost_brawn=1)]
    for condition in ("staggered", "held", "blind", "powers off"):
        setbacks.append(GAME.impose(Fighter(ann, fresh), condition, None))
    assert all(GAME.worth(Fighter(ann, status)) < 1 for status in setbacks)


def test_every_action_is_a_button_or_a_form():
    ann = sheet(force_field=1)
    for kind in GAME.actions:
        needs_a_form = any(field.is_required() for field in kind.model_fields.values())
        assert needs_a_form or list(kind.offered(ann)), kind.verb
