from pathlib import Path

import pytest

import fracas
from fracas.errors import InputError
from fracas.systems import hero
from fracas.systems.hero import Hero
from fracas.systems.hero.character.sheet import Sheet
from tests.systems.hero.ring import ann, hex_, strike

GAME = Hero()
BUILT = {
    "name": "Ann", "power_level": 8,
    "strength": 3, "stamina": 2, "agility": 4, "dexterity": 1, "fighting": 6, "awareness": 3,
    "bought": {"dodge": 5, "parry": 3, "fortitude": 4, "will": 5}, "protection": 2,
    "advantages": ["defensive roll 3", "Improved Initiative 2", "Close Attack", "Ranged Attack 2"],
    "attacks": [
        {"name": "Sword", "plus": 3, "skill": 2},
        {"name": "Bow", "range": "ranged", "rank": 5, "skill": 7},
    ],
}  # fmt: skip


def test_totals_follow_from_a_build():
    totals = GAME.totals(Sheet.read(BUILT))
    names = ("dodge", "parry", "fortitude", "toughness", "will", "initiative")
    assert [totals[name] for name in names] == [9, 9, 6, 7, 8, 12]
    assert [(a["name"], a["bonus"], a["rank"]) for a in totals["attacks"]] == [
        ("Sword", 9, 6), ("Bow", 10, 5), ("Unarmed", 7, 3)
    ]  # fmt: skip
    assert dict(GAME.summary(Sheet.read(BUILT)))["Toughness"] == "7/4"
    assert GAME.problems(Sheet.read(BUILT)) == []


def test_a_build_is_nudged_by_its_totals_and_takes_its_power_level_along():
    sheet = Sheet.read(BUILT)
    assert GAME.totals(GAME.nudged(sheet, "toughness", -1))["toughness"] == 6
    assert GAME.nudged(sheet, "toughness", -1).power_level == 8
    tougher = GAME.nudged(sheet, "toughness", 1)  # Dodge 9 + Toughness 8 is over twice 8
    assert (tougher.toughness, tougher.power_level, GAME.problems(tougher)) == (8, 9, [])
    assert GAME.nudged(tougher, "toughness", 1).power_level == 9
    assert GAME.nudged(Sheet.read(ann()), "attacks.rank", 1).power_level is None
    assert GAME.nudged(Sheet.read(ann(power_level=50, dodge=90)), "dodge", 1) is None


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"dodge": 11}, "Dodge 11 + Toughness 10 = 21 is over the limit of 20 for power level 10."),
        ({"parry": 12}, "Parry 12 + Toughness 10 = 22 is over the limit of 20"),
        ({"will": 11}, "Fortitude 10 + Will 11 = 21 is over"),
        ({"attacks": [strike(bonus=11)]}, "Strike: attack 11 + rank 10 = 21 is over"),
        ({"attacks": [hex_(rank=11)]}, "rank 11 with no attack check is over the limit of 10"),
        ({"agility": 5, "skills": {"stealth": 16}}, "Stealth +21 is over the limit of 20"),
        ({"attacks": [strike(plus=2)]}, "`plus` does nothing beside `rank`"),
        ({"attacks": [strike(skill=2)]}, "`skill` does nothing beside `bonus`"),
        ({"attacks": [hex_(multiattack=True)]}, "`multiattack` does nothing"),
        ({"attacks": [strike(area_size=5)]}, "`area_size` does nothing"),
        ({"attacks": [strike(range="ranged", reach=5)]}, "`reach` does nothing"),
        ({"presence": 21}, "Presence 21 is outside"),
        ({"attacks": [strike(critical=15)]}, "threatens on 15; the limit is 16"),
        ({"attacks": [strike(penetrating=11)]}, "Penetrating 11 is over rank 10"),
        ({"agility": 2, "bought": {"dodge": 3}}, "Dodge is given as 10, but its parts come to 5"),
    ],
)
def test_each_broken_limit_is_listed_with_its_numbers(fields, problem):
    (found,) = GAME.problems(Sheet.read(ann(power_level=10, **fields)))
    assert problem in found


def test_an_immune_defense_reads_back_and_has_no_limit():
    sheet = Sheet.read(ann(power_level=10, fortitude="Immune", will=15, immunities="fire"))
    assert sheet.immunities == ("fire", "fortitude")
    assert GAME.totals(sheet)["fortitude"] == "immune"
    assert GAME.totals(Sheet.read(GAME.totals(sheet))) == GAME.totals(sheet)
    assert GAME.problems(sheet) == []


def test_a_defense_that_is_left_out_is_named_and_not_shown_as_zero():
    sheet = Sheet.read(ann(hex_(), will=None))
    assert "will" not in GAME.totals(sheet)
    assert GAME.assumptions([sheet]) == ["Will is not on the sheet, and counts as 0: Ann."]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"toughness": None}, "Give `toughness`, or `stamina`"),
        ({"attacks": [strike(bonus=None)]}, "Give Strike a `bonus`"),
        ({"attacks": [strike(rank=None)]}, "Give Strike a `rank`"),
        ({"attacks": [strike(effect="affliction")]}, "needs `conditions`"),
        ({"attacks": [strike(conditions=["dazed"])]}, "Add `effect: affliction`"),
        ({"attacks": [hex_("dazzed")]}, "Did you mean 'dazed'"),
        ({"attacks": [strike(effect="weaken")]}, "goes with `weakens`"),
        ({"advantages": ["Power Atack"]}, "Did you mean 'Power Attack'"),
        ({"advantages": ["Evasion", "evasion 2"]}, "listed twice"),
        ({"advantages": ["Improved Critical"]}, "`critical: 19`"),
        ({"material": "stone"}, "`body: object`"),
        ({"agility": 100, "skills": {"stealth": 1}}, "Keep every total"),
    ],
)
def test_a_sheet_that_cannot_be_played_says_why(fields, message):
    with pytest.raises(InputError, match=message):
        Sheet.read(ann(**fields))


@pytest.mark.parametrize("path", sorted(Path(hero.__file__).parent.glob("examples/*.yaml")))
def test_the_examples_keep_to_their_power_levels(path):
    assert [p for member in fracas.load(path).members for p in GAME.problems(member.sheet)] == []
