"""The order of turns, under every edit, and how a fight ends."""

import pytest
from snowballs import chilled

import fracas
from fracas import engine
from fracas.engine import Do, Turn
from fracas.engine.play.offers import offers
from tests.engine.yard import conditions, kid, play, refusal, turns, variant, warmth, yard
from tests.support import log


class Dash(engine.Action):
    """Act again once everyone has."""

    verb = "dash"
    rule = "SB-2"

    def step(self, sheet, targets):
        return Do(lambda scene: scene.changing_turn(Turn.AGAIN))


class Dawdle(engine.Action):
    """Drop to the end of the order, unless whoever is acting has the better aim."""

    verb = "dawdle"
    rule = "SB-1"
    any_time = True

    def spend(self, scene):
        scene.require(not scene.acting or not scene.acting.sheet.aim, "SB-1", "Too slow.")
        return scene

    def step(self, sheet, targets):
        return Do(lambda scene: scene.changing_turn(Turn.MOVE_LAST))


def chill(scene):
    return scene.with_actor(chilled(scene.actor.status, 1))


def frozen_stiff(scene):
    return scene.changing_turn(Turn.LOSE) if "pinned" in scene.actor.status.conditions else scene


def test_only_next_ends_a_turn_and_it_skips_those_who_are_out():
    table = play(yard(), "set Bea warmth 0", "attack Xan")
    assert table.fight.turn == "Ann"
    assert turns(table, 3) == ["Xan", "Yul", "Ann"]
    assert table.fight.round == 2


@pytest.mark.parametrize(
    ("edit", "then"),
    [
        ("remove Ann", ["Xan", "Yul", "Bea"]),
        ("remove Xan", ["Yul", "Ann", "Bea"]),
        ("place Ann last", ["Xan", "Yul", "Bea", "Xan", "Yul", "Ann"]),
        ("place Yul first", ["Yul", "Xan", "Yul", "Ann", "Bea"]),
        ("place Bea after Yul", ["Xan", "Yul", "Ann", "Xan", "Yul", "Bea"]),
        ("order Yul Xan Bea Ann", ["Yul", "Xan", "Yul", "Xan", "Bea", "Ann"]),
        ("add Hill {name: Zed, aim: 0}", ["Xan", "Yul", "Zed", "Ann"]),
        ("edit Xan {name: Xeno}", ["Xeno", "Yul", "Ann"]),
        ("side Bea Hill", ["Xan", "Yul", "Ann", "Bea"]),
        ("flee Xan", ["Yul", "Ann", "Bea", "Yul"]),
    ],
)
def test_no_edit_moves_the_turn_or_skips_or_repeats_one(edit, then):
    table = play(yard(), "next", edit)
    assert table.fight.turn == "Bea"
    assert turns(table, len(then)) == then


def test_removing_whoever_is_acting_passes_the_turn_on():
    table = play(yard(), "next", "next", "next", "remove Yul")
    assert (table.fight.round, table.fight.turn) == (2, "Ann")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("order Ann Bea Xan", "Yul is left out"),
        ("order Ann Ann Bea Xan Yul", "Ann is named twice"),
        ("place Ann", "Say where"),
        ("add Hil {name: Zed, aim: 0}", "Did you mean 'Hill'?"),
        ("add Hill {name: ann, aim: 0}", "Another fighter is named ann"),
        ("add Hill {name: Zed, aym: 0}", "Did you mean 'aim'?"),
        ("add Hill {name: Zed, aim: 0, count: 497}", "500 fighters at most"),
        ("continue", "The fight is not over"),
    ],
)
def test_a_wrong_edit_is_refused(command, message):
    assert message in refusal(yard(), command)


def test_reinforcements_carry_on_the_numbering_and_may_start_a_side():
    table = yard(["Ann"], [kid("Imp", count=2)])
    table.do("add new Big Kids {name: Imp, count: 2, aim: 1}")
    assert table.state()["sides"]["Big Kids"] == ["Imp 3", "Imp 4"]


def test_a_resumed_turn_interrupts_and_keeps_its_new_place():
    table = play(yard(), "delay", "next")
    assert (table.fight.turn, conditions(table, "Ann")) == ("Xan", ["delaying"])
    table.do("resume Ann")
    assert (table.fight.turn, conditions(table, "Ann")) == ("Ann", [])
    assert turns(table, 5) == ["Xan", "Yul", "Bea", "Ann", "Xan"]


@pytest.mark.parametrize("commands", [("next", "next", "next"), ("resume Ann", *["next"] * 4)])
def test_a_delayed_turn_ends_exactly_once_whether_or_not_it_is_taken(commands):
    table = play(yard(game=variant(end_turn=(Do(chill),))), "delay", *commands)
    assert (table.fight.round, table.fight.turn) == (2, "Ann")
    assert (warmth(table, "Ann"), conditions(table, "Ann")) == (2, [])
    assert "No turn is delayed" in refusal(table, "resume Ann")


def test_another_go_comes_after_everyone_and_ticks_no_timer():
    table = play(yard(game=variant(Dash)), "condition Ann shivering for 1", "dash")
    assert turns(table, 4) == ["Bea", "Xan", "Yul", "Ann"]
    assert table.fight.round == 1
    assert turns(table, 1) == ["Ann"]
    assert (table.fight.round, conditions(table, "Ann")) == (2, ["shivering"])


def test_a_lost_turn_is_logged_and_passed_over():
    table = play(yard(game=variant(start_turn=(Do(frozen_stiff),))), "pin Bea")
    assert log(table.do("next")) == ["Bea's turn", "Bea: loses the turn", "Xan's turn"]


def test_next_gives_up_when_nobody_can_ever_act():
    table = yard(game=variant(start_turn=(Do(lambda scene: scene.changing_turn(Turn.LOSE)),)))
    assert (table.fight.turn, table.fight.round) == (None, 100)


def test_the_end_of_a_round_comes_to_everyone_once():
    table = play(yard(game=variant(end_round=(Do(chill),))), "next", "next", "next")
    assert warmth(table, "Ann") == 3
    table.do("next")
    assert [warmth(table, name) for name in table.fight.order] == [2, 2, 2, 2]


def test_the_last_side_standing_wins_and_a_revival_reopens_the_fight():
    table = yard(["Ann"], [kid("Xan", warmth=1)])
    assert log(table.do("attack Xan", dice=[5]))[-2:] == [
        "Xan: warmth 1 → 0, out of the fight",
        "Winner: Fort",
    ]
    assert (table.fight.winner, table.fight.over) == ("Fort", True)
    table.do("set Xan warmth 1")
    assert (table.fight.winner, table.fight.over) == (None, False)


@pytest.mark.parametrize("command", ["flee Xan", "surrender Xan", "remove Xan", "side Xan Fort"])
def test_a_side_can_lose_without_a_blow(command):
    assert log(yard(["Ann"], ["Xan"]).do(command))[-1] == "Winner: Fort"


def test_a_fight_that_leaves_nobody_standing_has_no_winner():
    ones = [kid("Ann", warmth=1)], [kid("Xan", warmth=1)]
    table = play(yard(*ones, game=variant(end_round=(Do(chill),))), "next")
    assert log(table.do("next"))[-1] == "The fight ends with no winner"
    assert (table.fight.winner, table.fight.over) == (None, True)


def test_the_gm_can_end_a_fight_and_take_it_up_again():
    table = play(yard(), "end hill")
    assert (table.fight.winner, table.fight.over) == ("Hill", True)
    assert "Say `continue`" in refusal(table, "attack Xan")
    assert turns(play(table, "continue"), 1) == ["Bea"]
    assert (table.fight.winner, table.fight.over) == (None, False)


def test_play_can_go_on_after_a_winner():
    table = play(yard(hill=["Xan"]), "surrender Xan", "continue")
    assert turns(table, 2) == ["Bea", "Ann"]
    assert (table.fight.winner, table.fight.over) == ("Fort", False)


def test_survivors_keep_their_harm_but_not_their_holds_or_kept_turns():
    table = play(yard(), "set Ann warmth 1", "set Yul warmth 0", "pin Xan", "next", "delay")
    fight = fracas.load(fracas.Encounter.of_survivors(table.fight).written()).lined_up()
    assert fight.state()["fighters"] == {
        "Ann": {"warmth": 1, "conditions": [], "out": False},
        "Bea": {"warmth": 3, "conditions": [], "out": False},
        "Xan": {"warmth": 3, "conditions": [], "out": False},
    }


def test_a_game_may_change_everyone_as_the_fight_opens():
    def lined_up(_, fighters):
        return [fighter.status.but(warmth=len(fighters)) for fighter in fighters]

    assert warmth(yard(game=variant(lined_up=lined_up)), "Yul") == 4


def test_moving_last_keeps_only_a_turn_that_is_still_to_come():
    table = play(yard(game=variant(Dawdle)), "dawdle Bea", "dawdle")
    assert turns(table, 7) == ["Xan", "Yul", "Bea", "Xan", "Yul", "Bea", "Ann"]


def test_an_action_out_of_turn_sees_whose_turn_it_is():
    table = yard([kid("Ann", aim=1), "Bea"], game=variant(Dawdle))
    assert [offer.refusal for offer in offers(table.fight, "Bea")][-1] == "Too slow. [SB-1]"
    assert refusal(table, "dawdle Bea") == "Too slow. [SB-1]"
    assert play(table, "dawdle Ann").fight.order[-1] == "Ann"
