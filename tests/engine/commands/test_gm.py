"""The GM's last word on values, sheets and rolls."""

import pytest

from tests.engine.yard import conditions, kid, play, refusal, variant, warmth, yard
from tests.support import log


def test_a_value_set_by_hand_shows_in_the_log():
    assert log(yard().do("SET xan Warmth 0")) == [
        "GM: Xan has warmth set to 0",
        "Xan: warmth 3 → 0, out of the fight",
    ]


def test_set_reaches_the_sheet_and_the_settings():
    table = play(yard(), "set Xan aim +4", "set Xan real dice yes", "set Xan hidden true")
    xan = table.fight.members["Xan"]
    assert (xan.sheet.aim, xan.real_dice, xan.hidden) == (4, True, True)


@pytest.mark.parametrize(("change", "left"), [("9", 7), ("2", 0), ("null", 1)])
def test_a_meter_keeps_what_it_has_lost_when_the_sheet_changes(change, left):
    table = yard(hill=[kid("Xan", warmth=6, status={"warmth": 4}), "Yul"])
    assert warmth(play(table, f"edit Xan {{Warmth: {change}}}"), "Xan") == left


def test_a_game_settles_what_is_set_by_hand():
    def settle(_, fighter):
        cold = fighter.status.warmth == 1
        return fighter.status.gaining("shivering") if cold else fighter.status

    table = play(yard(game=variant(settle=settle)), "set Xan warmth 1")
    assert conditions(table, "Xan") == ["shivering"]


def test_a_condition_given_by_hand_has_its_real_effect_until_cleared():
    table = play(yard(), "condition Ann Shivering")
    assert "5 on d6 − 1 shivering = 4" in log(table.do("attack Xan", dice=[5]))[1]
    assert conditions(play(table, "clear Ann shivering"), "Ann") == []


def test_a_standing_modifier_waits_for_its_roll_and_is_used_once():
    table = play(yard(), "modify Ann +2 on throw for high ground", "blizzard")
    assert log(table.do("wait 1 minute", dice=[6]))[1] == "Ann, cold: 6 on d6: warm enough"
    assert "3 on d6 + 2 GM (high ground) = 5" in log(table.do("attack Xan", dice=[3]))[1]
    assert "GM" not in log(table.do("force attack Xan", dice=[3]))[1]


def test_a_modifier_that_meets_no_roll_is_reported():
    assert log(yard().do("pin Xan +2"))[-1] == "GM: Ann makes no roll, so the +2 is not used"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("set Xan warmht 1", "Did you mean 'warmth'?"),
        ("set Xan warmth", "This needs a value"),
        ("set Xan warmth lots", "Expected a whole number, but found 'lots'"),
        ("set Xan warmth 99999999999", "Keep it within"),
        ("set Xan aim 50", "less than or equal to 9"),
        ("set Xan prompts sometimes", "Choose from: ask, always, never"),
        ("set Xan name ANN", "Another fighter is named ANN"),
        ("edit Xan {aim: 1", "not valid YAML"),
        ("edit Xan {aim: null}", "aim: This field is needed"),
        ("edit Xan {aym: null}", "Did you mean 'aim'?"),
        ("clear Xan shivering", "Xan has no condition to clear"),
        ("modify Xan lots", "not a whole number"),
        ("modify Xan +5000", "A modifier is from 1 to 1,000"),
    ],
)
def test_a_wrong_value_is_refused(command, message):
    assert message in refusal(yard(), command)
