"""Exact odds, against sums that can be done by hand."""

from dataclasses import dataclass
from fractions import Fraction

import pytest
from snowballs import ROLL

import fracas
from fracas import engine
from fracas.errors import CommandError, IllegalActionError
from tests.engine.yard import kid, play, variant, yard


@dataclass(frozen=True)
class Clambering(engine.Step):
    def assess(self, scene):
        return ()

    @staticmethod
    def resolve(numbers, referee):
        return referee.roll(engine.ACTOR, "climb", ROLL).total > 3

    def apply(self, scene, up):
        return scene.called("up") if up else scene.called("stuck").handing_on(self)


class Climb(engine.Action):
    """Try twice to get over the wall."""

    verb = "climb"
    rule = "SB-9"

    def route(self, actor, targets):
        return [(actor, None)] * 2

    def step(self, sheet, targets):
        return Clambering()


def chart(odds):
    return [(outcome.label, outcome.chance * 6) for outcome in odds.results]


def test_an_attack_from_kindest_to_worst():
    (odds,) = fracas.odds(yard().fight, "attack Xan")
    assert chart(odds) == [
        ("miss", 4),
        ("hit: warmth 3 → 2", 1),
        ("hit: warmth 3 → 2, shivering", 1),
    ]
    assert (odds.out, odds.unchanged) == (0, Fraction(2, 3))


def test_results_with_the_same_status_are_one_outcome():
    table = yard(hill=[kid("Xan", ducks=1, prompts="always")])
    (odds,) = fracas.odds(table.fight, "attack Xan")
    assert chart(odds) == [("miss", 4), ("ducked", 2)]
    assert odds.as_json()["outcomes"] == [
        {"chance": "1", "target": {"warmth": 3, "conditions": [], "out": False}}
    ]


def test_the_gms_modifiers_count():
    (odds,) = fracas.odds(play(yard(), "modify Ann +2").fight, "attack Xan +1")
    assert odds.unchanged == Fraction(1, 6)


def test_a_crowd_gets_odds_for_each_and_never_a_joint_table():
    fight = yard(["Ann"], [kid("Imp", count=60, warmth=1), "Yul"]).fight
    every = fracas.odds(fight, "barrage " + " ".join(fight.order[1:]))
    assert [odds.out for odds in every] == [Fraction(1, 3)] * 60 + [0]
    assert {odds.unchanged for odds in every} == {Fraction(2, 3)}


def test_the_odds_see_a_hold_break_when_a_fighter_goes_out():
    table = play(yard(hill=[kid("Xan", warmth=1), "Yul"]), "force as Yul pin Xan")
    table.fight.game.link_holds = lambda link, source, target: target.status.warmth > 0
    (odds,) = fracas.odds(table.fight, "attack Xan")
    assert [o.status["conditions"] for o in odds.outcomes] == [["pinned"], [], ["shivering"]]


def test_odds_can_be_asked_for_anyone_but_not_against_the_rules():
    table = play(yard(hill=[kid("Xan", aim=2)]), "pin Bea")
    assert fracas.odds(table.fight, "attack Ann", "xan")[0].unchanged == Fraction(1, 3)
    with pytest.raises(IllegalActionError, match="SB-2"):
        fracas.odds(table.fight, "attack Xan")
    with pytest.raises(CommandError, match="not one of the game's actions"):
        fracas.odds(table.fight, "next")


def test_an_action_that_stops_early_keeps_the_name_of_its_result():
    (odds,) = fracas.odds(yard(game=variant(Climb)).fight, "climb")
    assert {o.label: o.chance for o in odds.results} == {"up": 0.75, "stuck": 0.25}
