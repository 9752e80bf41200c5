"""Sheets, gear by name, assumptions and look-ups."""

import pytest

import fracas
from fracas.errors import InputError
from fracas.systems.rough_magic import RoughMagic
from fracas.systems.rough_magic.lookups import Benchmarks, Difficulties, Gear, Ranges
from tests.systems.rough_magic.cast import (
    added,
    armed,
    conditions,
    duel,
    fight,
    person,
)

GAME = RoughMagic()


def sheet(**fields):
    return GAME.sheet_type.read({"name": "Ann", **fields})


def test_named_gear_fills_in_what_the_sheet_leaves_out():
    totals = GAME.totals(sheet(brawn=3, Armor="flak VEST", attacks=[{"Weapon": "machine-gun"}]))
    assert (totals["armor"], totals["endurance"]) == (2, 5)
    assert totals["attacks"] == [
        {"name": "Machine gun", "weapon": "Machine gun", "range": "ranged", "power_level": 4}
    ]
    assert GAME.totals(GAME.sheet_type.read(totals)) == totals


def test_what_is_stated_beats_the_named_gear_and_survives_saving():
    ann = sheet(attacks=[{"weapon": "Machine gun", "power_level": 0, "burst": False}])
    assert added(fight(ann.written(), person("Bob")), "attack Bob") == 2


def test_with_no_attack_a_fighter_uses_its_hands():
    assert added(fight({"name": "Ann", "brawn": 4}, person("Bob")), "attack Bob") == 4


def test_a_skill_may_have_its_full_name():
    assert sheet(skills={"Hand-to-hand Combat": "Expertise"}) == sheet(
        skills={"hand_to_hand": "expertise"}
    )


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"skills": {"rangd": "skilled"}}, "Did you mean 'ranged'"),
        ({"skills": {"ranged": "skilled", "Ranged Combat": "expertise"}}, "Ranged Combat"),
        ({"armor": "flack vest"}, "Did you mean 'Flak vest'"),
        ({"attacks": [{"weapon": "pistle"}]}, "Did you mean 'Pistol'"),
        ({"attacks": [{"weapon": "Club", "spell": "Strike"}]}, "not both"),
        (armed(type="mental", drains="brawn"), "alteration"),
        (armed(effect="sleep", stunning=True), "stunning"),
        (armed(band="long"), "range: ranged"),
        ({"other_skills": [{"name": "Athletics"}]}, "to `skills`"),
        ({"brawn": 10**6}, "30"),
    ],
)
def test_a_wrong_sheet_says_what_to_do(fields, message):
    with pytest.raises(InputError, match=message):
        sheet(**fields)


def test_endurance_set_by_hand_brings_its_consequences():
    game = duel()
    game.do("set Bob endurance 1")
    assert conditions(game) == ["wounded"]
    game.do("set Bob endurance -4")
    assert game.fight.status("Bob") == {"endurance": 0, "conditions": [], "out": True}


def test_an_assumption_is_named_only_where_it_is_used():
    assert "Brawn + Presence" in GAME.assumptions([sheet()])[0]
    assert GAME.assumptions([sheet(endurance=4)]) == []
    assert "weapons" in GAME.assumptions([sheet(endurance=4, attacks=[{"weapon": "Club"}])])[0]


def test_a_rank_past_the_scale_is_a_problem():
    assert GAME.problems(sheet(brawn=11)) == ["Brawn is 11, but it runs from 1 to 10."]


def test_the_card_shows_each_dv():
    ann = sheet(brawn=1, agility=2, presence=4, armor=2, charm=1)
    assert [value for _, value in GAME.summary(ann)] == ["11", "12", "13"]


def test_worth_is_one_when_fresh_and_falls_with_each_kind_of_harm():
    def worth(**placing):
        return GAME.worth(duel({"player": True, **placing}).fight.members["Ann"].fighter)

    assert worth() == pytest.approx(1)
    for status in ({"endurance": 5}, {"plot_points": 0}, {"brawn_lost": 1}, {"turns_owed": 2}):
        assert 0 < worth(status=status) < 1
    assert worth(conditions=["asleep"]) < worth(conditions=["restrained"]) < 1


def test_every_example_loads_and_is_legal():
    assert len(GAME.examples()) == 3
    for path in GAME.examples().values():
        assert not [p for member in fracas.load(path).members for p in GAME.problems(member.sheet)]


def test_the_look_ups():
    assert Benchmarks(mass=100).run().rows[3] == ("4", "13 m", "26 m", "78 m", "400 kg", "4 m")
    assert Ranges(distance="2 km").run().summary.startswith("2,000 m is extreme range.")
    assert ("Pistol", "2", "short", "") in Gear().run().rows
    assert [row[1] for row in Difficulties().run().rows] == ["12", "15", "18", "21"]
