"""The table's grammar: names, quoting, parameters and what is said of a mistake."""

import random
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fracas import engine
from fracas.engine.commands.calls import phrase
from fracas.engine.commands.grammar import TABLE_VERBS, parse_call, verbs
from fracas.engine.commands.words import quote
from fracas.errors import FracasError
from tests.engine.yard import kid, refusal, variant, warmth, yard
from tests.support import ROOT, log

AWKWARD = [
    'Mk. II "Blast"', "<b>Ünal</b>", "[red]", "No", "O'Brien", "'Tis Cold", '"Ace" Jones', "with",
    "next", "007", "+2", "back\\slash", "{curly}", "雪だるま", "Salt, Grit",
]  # fmt: skip


class Build(engine.Action):
    """Build something."""

    verb = "build"
    rule = "SB-2"

    shape: Literal["wall", "ice-fort"] = "wall"
    slope: Literal[1, 4, 12] = 1
    bonuses: tuple[int, ...] = ()
    lasting: engine.Seconds | None = None
    helpers: tuple[engine.FighterName, ...] = ()
    in_secret: bool = False

    def step(self, sheet, targets):
        return engine.Do(lambda scene: scene)


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("spelling", [quote, str, str.upper])
def test_any_name_can_be_typed_quoted_or_bare(name, spelling):
    table = yard(["Ann"], [name, "Yul"])
    table.do(f"attack {spelling(name)} with snowball", dice=[5])
    assert warmth(table, name) == 2


@given(st.text(st.characters(categories=("L", "N", "P", "S", "Zs")), min_size=1, max_size=20))
def test_a_quoted_name_always_reads_back(name):
    fight = yard(["Ann the First of Her Name"], [f"{name}x{name}"]).fight
    target = fight.order[1]
    assert parse_call(fight, f"attack {quote(target)} +1").targets == (target,)


@pytest.mark.parametrize(
    "targets", ["Imp 1 Imp 2", '"Imp 1" "Imp 2"', "imp 1, IMP 2", "'Imp 1', “Imp 2”", "Imp1 imp-2"]
)
def test_several_targets_may_be_listed_in_any_usual_way(targets):
    fight = yard(["Ann"], [kid("Imp", count=2), "Imp"]).fight
    assert parse_call(fight, f"barrage {targets}").targets == ("Imp 1", "Imp 2")


@pytest.mark.parametrize("name", ["Blow to the Ear", "Icicle +1", 'The "Big" One'])
def test_an_attack_may_have_keywords_in_its_name(name):
    table = yard([kid("Ann", attacks=[{"name": "Puff"}, {"name": name, "size": 2}])])
    table.do(f"ATTACK xan WITH {name.lower()} +1", dice=[4])
    assert warmth(table, "Xan") == 1


@pytest.mark.parametrize(
    ("typed", "fields"),
    [
        ("Ice Fort", {"shape": "ice-fort"}),
        ("slope +4 in_secret", {"slope": 4, "in_secret": True}),
        ("bonuses 3, -2 +1", {"bonuses": (3, -2, 1)}),
        ("lasting 1h 30min in-secret no", {"lasting": 5400}),
        ("helpers bea Xan shape wall", {"helpers": ("Bea", "Xan")}),
    ],
)
def test_parameters_are_read_and_written_back(typed, fields):
    fight = yard(game=variant(Build)).fight
    action = parse_call(fight, f"build {typed}").action
    assert action == Build(**fields)
    assert parse_call(fight, phrase(action)).action == action


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "The command is empty"),
        ("atack Xan", "Unknown command 'atack'. Did you mean 'attack'?"),
        ("attack", "This needs a target. Write: attack TARGET [with ATTACK]"),
        ("attack Zan", "Unknown fighter 'Zan'. Did you mean 'Xan'?"),
        ("attack Imp 3", "Unknown fighter 'Imp 3'."),
        ("attack Ann", "Ann cannot be its own target"),
        ("attack Xan Imp 1", "This takes one target"),
        ("barrage Xan xan", "Xan is named twice"),
        ('attack "Xan', "A quote is not closed"),
        ("attack Xan with", "This needs a value after `with`"),
        ("attack Xan with Snowbal", "Did you mean 'Snowball'?"),
        ("attack Xan +1 +2", "`modifier` is given twice"),
        ("attack Xan +99999", "less than or equal to 1000"),
        ("attack Xan distance far", "'far' is not a distance"),
        ("attack Xan to 1 2", "`to` is for moves and areas"),
        ("attack \x1b[2J", "control character"),
        ("as Bea attack Xan", "It is not Bea's turn"),
        ("force next", "Unknown action 'next'"),
        ("build slope -4", "Unknown value '-4'"),
        ("build slope 1.2", "Unknown value '1.2'"),
        ("build lasting 30", "'30' is not a length of time"),
        ("next please", "'please' is not understood here"),
        ("undo 2", "`undo` takes no words"),
        ("answer duck", "There is no prompt"),
        ("note " + "x" * 50_000, "50,000 characters at most"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(command, message):
    table = yard(hill=["Xan", kid("Imp", count=2)], game=variant(Build))
    assert message in refusal(table, command)


def test_the_rules_refuse_with_their_id_and_the_gm_can_overrule():
    table = yard()
    table.do("attack Xan", dice=[1])
    assert refusal(table, "attack Xan") == "A turn is one action. [SB-2]"
    assert log(table.do("force attack Xan", dice=[5])) == [
        "Ann: attack → Xan, allowed by the GM",
        "Ann, throw: 5 on d6 against target 5: hit",
        "Xan: warmth 3 → 2",
    ]


def test_an_action_forced_out_of_turn_leaves_the_fighters_own_turn_whole():
    table = yard()
    table.do("force as Bea attack Xan", dice=[5])
    table.do("next")
    table.do("attack Xan", dice=[5])
    assert warmth(table, "Xan") == 1


def test_a_note_is_kept_as_typed():
    assert log(yard().do('note \'tis "cold" [b]out[/b]')) == ['GM: \'tis "cold" [b]out[/b]']


def test_no_jumble_of_words_raises_anything_but_a_refusal():
    table, rng = yard(game=variant(Build), ask=True), random.Random(1)
    said = [*verbs(table.fight.game)]
    words = [
        *said, *AWKWARD, *["Ann", "Xan", "Fort"] * 8, "to", "for", "on", "new", "custom", "at", "1",
        "-1", "0", "1e9", "nan", "²", "2 hours", "warmth", "aim", "name", "attacks", "spent", "{",
        "{}", "{name: Z, aim: 1}", "{aim: null}", "[]", '""', "'", ",", "shivering", "real", "none",
    ]  # fmt: skip
    accepted = 0
    for _ in range(4000):
        command = " ".join([rng.choice(said), *rng.choices(words, k=rng.randint(0, 4))])
        try:
            table.do(command)
        except FracasError as error:
            assert str(error), command
        else:
            accepted += 1
            if table.can_undo and rng.random() < 0.8:
                table.do("undo")
    assert accepted > 100


def test_the_manual_gives_every_table_verb():
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert [verb for verb in TABLE_VERBS if f"`{verb}" not in manual] == []
