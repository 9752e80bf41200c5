"""A door is no reason for a fight to go on."""

import pytest

import fracas
from tests.support import log, table

BLUES = dict.fromkeys(("brawn", "agility", "prowess", "willpower"), 3)
CASTS = {
    "hero": ({"dodge": 2, "parry": 2, "toughness": 2}, {"body": "object", "toughness": 5}),
    "blues": (BLUES, {"material": "brick"}),
    "rough-magic": ({"agility": 2, "brawn": 2, "presence": 2, "reason": 2}, {"inanimate": True}),
}


def cast(game):
    person, thing = CASTS[game]
    return {"name": "Ann", **person}, {"name": "Bo", **person}, {"name": "Door", **thing}


@pytest.mark.parametrize("game", CASTS)
def test_a_side_has_lost_when_only_its_objects_stand(game):
    ann, bo, door = cast(game)
    fight = table(game, ann, [bo, door])

    fight.do("surrender Bo")

    assert fight.fight.winner == "A"


@pytest.mark.parametrize("game", CASTS)
def test_a_side_of_objects_stands_until_they_are_broken(game):
    ann, _, door = cast(game)

    assert table(game, ann, door).fight.winner is None


def test_a_forecast_leaves_the_door_out_and_says_so():
    ann, bo, door = cast("rough-magic")
    sides = {"A": [ann], "B": [bo, door]}

    forecast = fracas.solve(fracas.load({"game": "rough-magic", "sides": sides}), tactics="plain")

    assert forecast.wins["A"] == pytest.approx(0.5)
    assert "Objects that stand by a side are left out." in forecast.assumptions


def test_a_condition_that_a_worse_one_hides_is_not_logged_as_lost():
    ann, bo, _ = cast("hero")
    fight = table("hero", ann, {**bo, "conditions": ["dazed"]})

    assert log(fight.do("condition Bo stunned"))[-1] == "Bo: stunned"
