"""Who goes first."""

from collections import Counter

import pytest

import fracas
from fracas.engine import Initiative
from fracas.errors import DiceError
from tests.engine.yard import encounter, kid, play, turns, variant


def under(**rules):
    return variant(initiative_rules=lambda _: Initiative(**rules))


def order(dice, *sides, **fields):
    return " ".join(fracas.start(encounter(*sides, **fields), dice=dice).fight.order)


def test_dice_are_taken_as_the_fighters_are_listed_and_ties_go_to_the_tie_break():
    assert order([2, 6, 2, 4], ["Ann", "Bea"], [kid("Xan", aim=1), "Yul"]) == "Bea Yul Xan Ann"


def test_a_tie_that_is_left_is_an_even_shuffle():
    trio = encounter(["Ann", "Bea"], ["Xan"])
    seen = Counter(fracas.start(trio, dice=[3, 3, 3], seed=n).fight.order for n in range(600))
    assert len(seen) == 6
    assert all(70 <= count <= 130 for count in seen.values())


def test_only_those_tied_roll_again():
    dice = [3, 6, 3, 1, *[2, 2], *[1, 5]]
    assert order(dice, game=under(reroll_ties=True)) == "Bea Xan Ann Yul"


def test_a_fixed_order_rolls_nothing():
    assert order([], order=["yul", "Ann", "Xan", "Bea"]) == "Yul Ann Xan Bea"
    with pytest.raises(DiceError, match="Too many dice"):
        order([4], order=["Yul", "Ann", "Xan", "Bea"])


def test_a_side_acts_together_with_its_newcomers_and_turncoats():
    table = fracas.start(encounter(game=under(by_side=True)), dice=[2, 5])
    table.do("add Hill {name: Zed, aim: 0}", dice=[])
    assert table.fight.order == ("Xan", "Yul", "Zed", "Ann", "Bea")
    table.do("side Bea Hill")
    assert table.fight.order == ("Xan", "Yul", "Zed", "Bea", "Ann")


def test_some_games_roll_each_round():
    table = fracas.start(encounter(["Ann"], ["Xan"], game=under(each_round=True)), dice=[5, 2])
    play(table, "next").do("next", dice=[1, 6])
    assert (table.fight.round, table.fight.turn) == (2, "Xan")


@pytest.mark.parametrize(
    ("face", "then"), [(6, ["Xan", "Zed", "Ann"]), (2, ["Zed", "Xan", "Ann", "Bea"])]
)
def test_a_latecomer_acts_this_round_only_if_its_place_is_still_to_come(face, then):
    table = play(fracas.start(encounter(hill=["Xan"]), dice=[5, 4, 1]), "next")
    table.do("add Hill {name: Zed, aim: 0}", dice=[face])
    assert turns(table, len(then)) == then


def test_rolling_afresh_gives_nobody_a_second_turn_in_the_round():
    table = play(fracas.start(encounter(), dice=[6, 5, 4, 3]), "next")
    table.do("initiative", dice=[4, 1, 2, 3])
    assert table.fight.turn == "Bea"
    assert turns(table, 3) == ["Yul", "Xan", "Ann"]
