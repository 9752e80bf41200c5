from fractions import Fraction

import pytest

import fracas
from fracas.systems.hero import tools
from tests.systems.hero.ring import Ring, ann, bob, fighter


def frail(**fields):
    return Ring(ann(), bob(fortitude=0, **fields))


def test_an_average_task_is_55_percent():
    """[H-06]"""
    (odds,) = fracas.odds(Ring().fight, "check dc 10")
    assert sum(o.chance for o in odds.results if "success" in o.result) == Fraction(11, 20)
    assert "succeeds 55%" in tools.Chance().run().summary


def test_a_check_adds_ability_and_ranks_and_a_natural_20_adds_a_degree():
    ring = Ring(ann(agility=2, skills={"stealth": 3}))
    assert (
        "+ 5 Stealth = 20 against DC 15: 2 degrees of success"
        in ring.do("check stealth dc 15", 15).said
    )
    assert "1 degree of success" in ring.do("check stealth dc 30", 20).said
    assert "against DC 15: 1 degree of success" in ring.do("check stealth dc 15 routine").said


@pytest.mark.parametrize(
    ("dice", "bonus"),
    [
        ((10, 10), "+ 2 team"),
        ((15, 10), "+ 5 team"),
        ((9, 9), "− 2 team"),
        ((10, 9), "7 on d20 against"),
    ],
)
def test_a_team_check(dice, bonus):
    ring = Ring([ann(), fighter("Cy")]).do("check helpers Bob Cy", *dice, 7)
    assert bonus in ring.said.splitlines()[-1]


def test_an_opposed_check_between_equals_is_even():
    (odds,) = fracas.odds(Ring().fight, "contest Bob trait stealth against perception")
    assert sum(o.chance for o in odds.results if "success" in o.result) == Fraction(1, 2)


def test_a_challenge_sequence():
    """Two successes before two failures, at one in two."""
    assert "in success" in Ring().do("challenge successes 2 failures 2", 10, 9, 10).said
    (odds,) = fracas.odds(Ring().fight, "challenge dc 11 successes 3 failures 1")
    assert {o.result: o.chance for o in odds.results}["success"] == Fraction(1, 8)


@pytest.mark.parametrize(("feet", "dc"), [(15, 17), (30, 19), (31, 21), (500, 27), (9000, 31)])
def test_falling(feet, dc):
    """[H-59]"""
    assert f"against DC {dc}" in Ring().do(f"fall Bob {feet} ft", 19).said


def test_a_short_fall_and_acrobatics():
    assert "too short" in Ring().do("fall Bob 3 ft").said
    acrobat = bob(skills={"acrobatics": 5})
    assert "against DC 16" in Ring(ann(), acrobat).do("fall Bob 30 ft", 10, 19).said
    assert "lands unhurt" in Ring(ann(), acrobat).do("fall Bob 30 ft", 15).said


def test_the_books_catch():
    """[H-60] A fall of rank 12 and Strength 6: both resist rank 6."""
    ring = Ring(ann(strength=6)).do("fall Bob 500 ft catcher Ann", 5, 10, 10)
    assert ring.said.count("against DC 21") == 2
    assert ring.harm() == ring.harm("Ann") == (1, [])
    assert "against DC 27" in Ring(ann(strength=6)).do("fall Bob 500 ft catcher Ann", 4, 19).said
    assert "no harm" in Ring().do("fall Bob 500 ft catcher Ann catching-power 12", 5).said


def test_a_dangerous_surface_counts_only_if_it_is_reached():
    assert "against DC 22" in Ring().do("fall Bob 30 ft surface 3", 19).said
    assert "against DC 22" in Ring().do("fall Bob 30 ft surface 3 catcher Ann", 4, 19).said
    assert "against DC 19" in Ring().do("fall Bob 30 ft surface 3 catcher Ann", 5, 19, 19).said


def test_fire():
    """[H-61]"""
    assert "against DC 21" in Ring().do("fire Bob flamethrower", 19).said
    assert "against DC 27" in Ring().do("fire Bob accelerant rank 12", 19).said


def test_poison():
    """[H-62] Nerve gas: one die against Damage 30 and Affliction 25. [H-67]"""
    assert Ring().do("poison Bob nerve-gas", 14).harm() == (1, ["dazed", "impaired"])
    assert Ring().do("poison Bob nerve-gas +2", 14).harm() == (1, [])
    assert frail().do("poison Bob pesticide", 1).conditions() == ["disabled"]
    assert "immune" in frail(immunities=["poison"]).do("poison Bob cyanide").said


def test_a_disease_is_checked_each_day():
    """[H-63]"""
    ring = frail().do("disease Bob flu", 12).next(2).do("wait 23 hours")
    assert ring.conditions() == ["impaired"]
    assert ring.do("wait 1 day", 7).conditions() == ["disabled"]
    assert ring.do("wait 1 day", 18).do("wait 3 days").conditions() == []
    assert (
        frail()
        .do("disease Bob plague", 19)
        .do("clear Bob plague infection")
        .do("wait 1 minute")
        .conditions()
        == []
    )


def test_radiation_wastes_stamina_until_it_is_beaten():
    """[H-64] Four points are two ranks, and so 2 of Fortitude."""
    ring = frail().do("radiation Bob reactor", 13)
    assert "− 2 weakened = 17" in ring.do("wait 25 hours", 19).said
    assert ring.conditions() == []
    assert "unaffected" in frail(immunities=["radiation"]).do("radiation Bob blast").said


def test_heat_wears_down_to_dying():
    """[H-56] DC 10, 11, 12, 13 and 14, less 2 once exhausted."""
    ring = frail().do("expose Bob heat severity intense").do("wait 9 minutes")
    assert ring.do("wait 11 minutes", 10, 10).conditions() == ["fatigued"]
    assert ring.do("wait 20 minutes", 11, 14).conditions() == ["exhausted", "incapacitated"]
    assert "dying" in ring.do("wait 10 minutes", 15, 17).conditions()
    frail(immunities=["heat"]).do("expose Bob heat").do("wait 1 day")


@pytest.mark.parametrize(("want", "hours"), [("thirst", 25), ("hunger", 96)])
def test_thirst_and_hunger(want, hours):
    """[H-57] No rest helps until it is supplied."""
    ring = frail().do(f"expose Bob {want}").do(f"wait {hours - 1} hours")
    assert ring.do("rest 1 hour", 9).conditions() == ["fatigued"]
    assert ring.do(f"clear Bob {want}").do("rest 1 hour").conditions() == []


def test_suffocation():
    """[H-58] Stamina 2 holds its breath for 14 rounds."""
    ring = frail(stamina=2).do("expose Bob suffocation").do("wait 14 rounds")
    assert ring.do("wait 2 rounds", 10, 10).conditions() == ["incapacitated"]
    assert "cannot stabilize" in ring.do("wait 1 round", 20).said
    ring.refuses("treat Bob", "without air")
    assert ring.do("clear Bob suffocation").do("wait 1 round", 20).conditions() == ["incapacitated"]


def test_the_bends():
    """[H-65]"""
    ring = frail(immunities=["suffocation"]).do("expose Bob vacuum", 16).do("wait 2 rounds")
    assert ring.do("wait 2 rounds", 19, 20).conditions() == ["stunned"]
    assert ring.do("clear Bob vacuum").conditions() == []
    assert ring.do("undo").do("wait 1 round", 14).conditions() == ["incapacitated"]


def test_holding_breath_in_vacuum():
    """[H-66] A success costs a rank of Stamina. After a failure: incapacitated, then dying."""
    ring = frail().do("expose Bob vacuum shielded").do("wait 1 round", 15)
    assert "− 1 weakened = 15 against DC 16" in ring.do("wait 1 round", 16).said
    assert "incapacitated" in ring.do("wait 1 round").conditions()
    assert "dying" in ring.do("wait 1 round", 16).conditions()
    frail(immunities=["suffocation", "vacuum", "radiation"]).do("expose Bob vacuum").do(
        "wait 1 day"
    )


def test_the_rank_tables():
    assert tools.Ranks(rank=4).run().rows == (("4", "500 ft", "2 minutes", "800 lb"),)
    assert tools.Ranks(rank=13).run().rows == (("13", "30 mi", "16 hours", "200 tons"),)
    assert tools.Ranks.read({"length": "100 ft"}).run().rows[0][0] == "2"
    assert (
        "covers 4 mi in 1 minute" in tools.Travel.read({"speed": 7, "time": "1 min"}).run().summary
    )
    assert "in 30 seconds" in tools.Travel.read({"length": "120 ft"}).run().summary


def test_the_toughness_and_hazard_tables():
    assert dict(tools.Toughness(inches=12).run().rows)["stone"] == "8"
    assert dict(tools.Toughness(inches=0.25).run().rows)["steel"] == "7"
    assert "Toughness 1." in tools.Toughness(device=4).run().summary
    assert ("poison", "cyanide", "14", "Damage") in tools.Hazards().run().rows
