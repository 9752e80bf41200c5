"""Timers, links and the clock."""

import pytest
from snowballs import Thaw

from fracas.engine import Moment, Status
from tests.engine.yard import conditions, kid, play, refusal, variant, warmth, yard
from tests.support import log


def lasts_through(table, name, condition):
    """The turns, from this one on, in which the fighter has the condition."""
    seen = []
    while condition in conditions(table, name) and len(seen) < 20:
        seen.append(table.fight.turn)
        table.do("next")
    return " ".join(seen)


@pytest.mark.parametrize(
    ("victim", "expected"), [("Xan", "Bea Xan"), ("Ann", "Bea Xan Yul Ann"), ("Yul", "Bea Xan Yul")]
)
def test_a_condition_ends_with_the_victims_next_turn_wherever_it_stands(victim, expected):
    table = play(yard(), "next")
    table.do(f"attack {victim}", dice=[6])
    assert lasts_through(table, victim, "shivering") == expected


@pytest.mark.parametrize("length", ["2", "2 turns", "2 rounds", "12 seconds"])
def test_the_turn_under_way_does_not_count_towards_the_gms_own_condition(length):
    table = play(yard(["Ann"], ["Xan"]), f"condition Ann Soaked Through for {length} custom")
    assert lasts_through(table, "Ann", "soaked through") == "Ann Xan Ann Xan Ann"


def test_timers_run_for_a_fighter_who_is_out():
    table = play(yard(), "condition Bea shivering for 1", "set Bea warmth 0", "next")
    assert conditions(table, "Bea") == []


def test_of_two_durations_the_longer_is_kept():
    long, short = Status().gaining("wet", 3), Status().gaining("wet", 1)
    assert long.gaining("wet", 1) == short.gaining("wet", 3) == long
    assert short.gaining("wet", 1, Moment.START) == short
    assert short.gaining("wet") == Status().gaining("wet").gaining("wet", 1)


def test_undo_brings_back_an_expired_condition_with_its_time():
    table = play(yard(), "condition Bea shivering for 1", "next", "next", "undo")
    assert lasts_through(table, "Bea", "shivering") == "Bea"


def test_a_link_ends_by_its_sources_turn():
    assert lasts_through(play(yard(), "pin Xan"), "Xan", "pinned") == "Ann Bea Xan Yul"


@pytest.mark.parametrize(
    "command", ["set Ann warmth 0", "remove Ann", "flee", "unlink Xan Ann pin", "wait 1 round"]
)
def test_a_broken_link_takes_its_conditions_with_it(command):
    table = play(yard(), "pin Xan", command)
    assert (conditions(table, "Xan"), table.state()["links"]) == ([], [])


def test_a_link_follows_a_fighter_who_is_renamed():
    table = play(yard(), "pin Xan", "set Ann name Anna")
    assert table.state()["links"] == [
        {"kind": "pin", "source": "Anna", "target": "Xan", "value": 0}
    ]


def test_one_held_by_two_is_free_only_when_both_let_go():
    table = play(yard(), "pin Xan", "next", "pin Xan", "unlink Ann Xan")
    assert conditions(table, "Xan") == ["pinned"]
    assert conditions(play(table, "unlink Bea Xan"), "Xan") == []


def test_letting_go_does_not_free_a_holder_who_is_itself_held():
    table = play(yard(), "pin Xan", "force as Yul pin Ann", "unlink Ann Xan")
    assert (conditions(table, "Ann"), conditions(table, "Xan")) == (["pinned"], [])


def test_a_hazard_falls_due_every_tenth_round():
    table = play(yard(["Ann"], ["Xan"]), "blizzard Xan")
    for _ in range(19):
        table.do("next", dice=[])
    table.do("next", dice=[3])
    assert warmth(table, "Xan") == 2


def test_waiting_plays_what_falls_due_and_keeps_the_remainder():
    table = play(yard(), "blizzard Xan")
    table.do("wait 2 minutes 30 seconds", dice=[1, 6])
    table.do("wait 29s", dice=[])
    table.do("wait 1 second", dice=[2])
    assert (warmth(table, "Xan"), table.fight.seconds) == (1, 180)
    play(table, "clear Xan blizzard").do("wait 1 day", dice=[])


def test_waiting_runs_timers_down():
    table = play(yard(), "condition Xan shivering for 1 minute", "wait 9 rounds")
    assert lasts_through(table, "Xan", "shivering") == "Ann Bea Xan"


def test_rest_restores_only_those_named():
    table = yard([kid("Ann", status={"warmth": 1})], [kid("Xan", status={"warmth": 1})])
    assert log(table.do("rest 90 sec ann")) == [
        "GM: lets 1 minute 30 seconds pass, with rest for Ann",
        "Ann: warmth 1 → 2",
    ]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("wait", "This needs a length of time"),
        ("wait 5", "'5' is not a length of time"),
        ("wait 5 m", "'5 m' is not a length of time"),
        ("wait 0 hours", "from 1 second to 366 days"),
        ("wait 999 weeks", "from 1 second to 366 days"),
        ("wait 50 weeks", "in shorter parts"),
        ("condition Ann shivring", "Did you mean 'shivering'?"),
        ("condition Ann shivering for 0", "from 1 to 100,000 turns"),
        ("unlink Ann Xan", "Nothing ties Ann and Xan"),
    ],
)
def test_a_wrong_time_or_condition_is_refused(command, message):
    assert message in refusal(play(yard(), "blizzard"), command)


def test_time_may_tell_on_those_who_do_not_rest():
    game = variant(idle=lambda _, seconds: (Thaw(-seconds // 60),))
    table = play(yard(game=game), "rest 2 minutes Ann")
    assert (warmth(table, "Ann"), warmth(table, "Bea")) == (3, 1)
