"""Choices, real dice, and scripts that supply both."""

from dataclasses import dataclass, replace

import pytest
from snowballs import ROLL

import fracas
from fracas import engine
from fracas.dice import parse_faces
from fracas.engine import ACTOR, Question
from fracas.engine.rules.enumeration import Habit
from fracas.errors import DiceError
from fracas.table.script import Script, ScriptError
from tests.engine.yard import encounter, kid, play, refusal, variant, warmth, yard
from tests.support import log

DUCKERS = ["Ann"], [kid("Xan", ducks=1), kid("Yul", ducks=1)]
LUCK = Question("Push your luck", ("stick", "push"), "stick")


@dataclass(frozen=True)
class Gambling(engine.Step):
    def assess(self, scene):
        return ()

    @staticmethod
    def resolve(numbers, referee):
        referee.roll(ACTOR, "luck", ROLL)
        referee.judge("SB-2", referee.ask(ACTOR, LUCK))

    def apply(self, scene, outcome):
        return scene


class Gamble(engine.Action):
    """Roll, choose, and only then learn what the roll meant."""

    verb = "gamble"
    rule = "SB-2"

    def step(self, sheet, targets):
        return Gambling()


def test_a_choice_stops_the_command_until_it_is_answered():
    table = yard(*DUCKERS, ask=True)
    table.do("attack Xan", dice=[5])
    assert table.state()["pending"] == {
        "who": "Xan",
        "question": "Duck the snowball",
        "choices": ["no", "duck"],
        "default": "no",
    }
    assert "Xan must answer first" in refusal(table, "next")
    assert "Did you mean 'duck'?" in refusal(table, "answer duk")
    assert log(table.do("answer DUCK")) == ["Xan: Duck the snowball → duck"]
    assert (warmth(table, "Xan"), table.fight.pending) == (3, None)


@pytest.mark.parametrize(
    ("setting", "ask", "left"), [(None, False, 2), ("never", True, 2), ("always", True, 3)]
)
def test_a_fighter_who_is_not_asked_follows_its_habit(setting, ask, left):
    table = yard(["Ann"], [kid("Xan", ducks=1, prompts=setting)], ask=ask)
    table.do("attack Xan", dice=[5])
    assert (warmth(table, "Xan"), table.fight.pending) == (left, None)


def test_undo_takes_back_a_command_with_all_its_answers():
    table = yard(*DUCKERS, ask=True)
    before = table.fight
    table.do("barrage Xan Yul", dice=[5])
    after = play(table, "answer duck", "answer no").fight
    assert [warmth(table, name) for name in ("Xan", "Yul")] == [3, 2]
    assert play(table, "undo").fight == before
    assert refusal(table, "undo") == "There is nothing to undo."
    assert play(table, "redo").fight == after
    assert refusal(play(table, "undo", "next"), "redo") == "There is nothing to redo."


def test_a_verdict_that_follows_a_prompt_reaches_the_log():
    table = yard(game=variant(Gamble), ask=True)
    table.do("gamble", dice=[4])
    assert log(table.do("answer push")) == [
        "Ann: Push your luck → push",
        "Ann, luck: 4 on d6: push",
    ]


def test_real_dice_are_asked_for_at_every_roll_initiative_included():
    table = fracas.start(encounter(["Ann"], ["Xan"], real_dice=True))
    assert table.state()["pending"]["question"] == "Roll d6 for initiative"
    assert play(table, "answer 6", "answer 1").fight.turn == "Ann"
    assert play(table, "undo", "answer 1", "answer 6").fight.turn == "Xan"
    table.do("attack Ann")
    assert log(table.do("answer 3 +2"))[0] == "Xan, throw: 3 on d6 + 2 GM = 5 against target 5: hit"


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("answer 7", "7 is impossible for Ann's throw roll (d6): the d6 shows 1 to 6."),
        ("answer 3 4", "Too many dice"),
        ("answer six", "'six' is not a face"),
        ("answer", "say `answer FACES`"),
    ],
)
def test_wrong_faces_leave_the_prompt_open(answer, message):
    table = play(yard(), "dice real Ann", "attack Xan")
    assert message in refusal(table, answer)
    assert [event.real for event in table.do("answer roll") if event.kind == "roll"] == [False]


@pytest.mark.parametrize(
    ("dice", "message"), [([], "Too few"), ([5, 5], "Too many"), ([0], "0 is impossible")]
)
def test_dice_given_with_a_command_must_fit_its_rolls(dice, message):
    assert message in refusal(yard(), "attack Xan", dice)


def test_faces_as_people_type_them():
    assert parse_faces(" 15,3; 00\tH tails ") == (15, 3, 0, 1, 0)


def scripted(text, dice, **fields):
    script = Script(encounter(*DUCKERS, **fields), dice=[6, 2, 1, *dice])
    return script.run(text.splitlines())


def test_a_script_takes_the_default_of_a_prompt_that_it_does_not_answer():
    table = scripted("# volley\nbarrage Xan Yul\nanswer duck\n\nnext\nattack Yul", [5, 5])
    assert [warmth(table, name) for name in ("Xan", "Yul")] == [3, 1]
    assert table.fight.pending is None


def test_a_scripts_answer_passes_over_a_prompt_that_it_does_not_fit():
    class Flourish(Gamble):
        verb = "flourish"
        aim = engine.Aim.FOE

        def steps(self, sheet, targets):
            return Gambling(), game.actions[0]().step(sheet, targets)

    game = variant(Flourish)
    assert warmth(scripted("flourish Xan\nanswer duck", [1, 5], game=game), "Xan") == 3


@pytest.mark.parametrize(
    ("text", "dice", "message"),
    [
        ("next\n\nattack Nobody", [], "line 3: Unknown fighter"),
        ("attack Xan\nanswer dodge", [5], "line 2: Unknown answer 'dodge'"),
        ("attack Xan\nanswer duck", [1], "line 2: There is no prompt"),
        ("attack Xan\nnext\nattack Ann", [1], "line 3: Too few dice"),
    ],
)
def test_a_scripts_error_gives_its_line(text, dice, message):
    with pytest.raises(ScriptError, match=message):
        scripted(text, dice)


def test_a_script_must_use_all_its_dice():
    with pytest.raises(DiceError, match="no roll needed 4"):
        scripted("attack Xan", [1, 4])


def test_a_declined_reaction_is_logged_only_if_somebody_was_asked():
    assert "Duck" not in str(log(yard(*DUCKERS).do("attack Xan", dice=[5])))
    table = yard(*DUCKERS, ask=True)
    table.do("attack Xan", dice=[5])
    assert log(table.do("answer no"))[0] == "Xan: Duck the snowball → no"


@pytest.mark.parametrize(("hints", "smart"), [({}, None), ({"advised": "push"}, "push")])
def test_smart_tactics_weigh_a_choice_unless_the_game_says_otherwise(hints, smart):
    question = replace(LUCK, **hints)
    assert (Habit.DEFAULT.answer(question), Habit.BEST.answer(question)) == ("stick", smart)
