"""What every registered game owes the engine and its readers. Run one game with `-k ID`."""

import inspect
import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

import fracas
from fracas.engine import Action, Tool, WithAttack
from fracas.engine.commands.calls import Circumstances, parameters
from fracas.engine.commands.grammar import TABLE_VERBS, summary
from fracas.engine.commands.words import quote
from fracas.engine.play.roster import read_sheet
from fracas.engine.rules.registry import find_game, game_ids
from fracas.files.characters import read_characters
from fracas.files.text import read_text
from tests.support import ROOT, shared

SOURCE = ROOT / "src" / "fracas"
RULE_ID = r"\b[A-Z]{1,3}-\d+[a-z]?\b"


@pytest.fixture(params=game_ids())
def game(request):
    return find_game(request.param)


def folder(game):
    return Path(inspect.getfile(type(game))).parent


def example_sheets(game):
    for path in game.examples().values():
        yield from (member.sheet for member in fracas.load(path).members)
    for path in sorted(folder(game).glob("examples/characters/*.yaml")):
        yield from read_characters(path.read_bytes(), str(path)).sheets
    for name, fields in game.catalogue().items():
        yield read_sheet(game, {"name": name, **fields})


@pytest.mark.parametrize("suffix", [".yaml", ".json"])
def test_examples_load_and_write_back_equal(game, suffix, tmp_path):
    assert game.examples()
    for path in game.examples().values():
        encounter = fracas.load(path)
        assert encounter.game.id == game.id
        assert encounter.title
        fracas.save(encounter, tmp_path / f"copy{suffix}")
        assert fracas.load(tmp_path / f"copy{suffix}") == encounter


def test_totals_read_back_as_the_same_totals(game):
    for sheet in example_sheets(game):
        totals = json.loads(json.dumps(game.totals(sheet)))
        assert game.totals(read_sheet(game, totals)) == totals
        assert read_sheet(game, sheet.written()) == sheet


def test_sheets_and_statuses_can_be_hashed(game):
    for sheet in example_sheets(game):
        again = read_sheet(game, sheet.written())
        assert hash((sheet, game.fresh(sheet))) == hash((again, game.fresh(again)))


def test_verbs_and_keywords_do_not_clash(game):
    verbs = [kind.verb for kind in game.actions]
    assert verbs[0] == "attack"
    assert len({*verbs, *TABLE_VERBS}) == len(verbs) + len(TABLE_VERBS)
    assert len({tool.verb for tool in game.tools}) == len(game.tools)
    for kind in game.actions:
        assert not parameters(kind).keys() & parameters(Circumstances).keys(), kind.verb


def test_every_action_and_tool_has_help(game):
    inherited = {summary(base) for base in (Action, WithAttack)}
    for kind in (*game.actions, *game.tools):
        assert summary(kind) not in {"", summary(Tool), *inherited}, kind.verb


def test_the_manual_lists_exactly_the_rules_that_the_code_cites(game):
    listed = re.findall(rf"^\| *({RULE_ID}) *\|", game.manual(), re.MULTILINE)
    assert listed, "the manual needs a table whose rows begin with rule ids"
    files = [*folder(game).rglob("*.py"), *folder(game).glob("data/*.*")]
    cited = {rule for path in files for rule in re.findall(RULE_ID, read_text(path))}
    series = {rule.partition("-")[0] for rule in listed}
    assert {rule for rule in cited if rule.partition("-")[0] in series} == set(listed)
    assert {kind.rule for kind in game.actions} <= set(listed)


def test_a_game_imports_only_the_protocol_and_itself(game):
    own = re.match(r"fracas\.systems\.\w+|\w+", type(game).__module__)[0]
    allowed = {"fracas", "fracas.engine", "fracas.dice", "fracas.errors", "fracas.names"}
    for path in folder(game).rglob("*.py"):
        used = re.findall(r"^ *(?:from|import) (fracas[\w.]*)", read_text(path), re.MULTILINE)
        assert {module for module in used if not module.startswith(own)} <= allowed, path


def test_nothing_outside_the_systems_folder_names_a_game(game):
    # An id such as "hero" is also a plain word, so it counts only as a string or a module.
    package = folder(game).name
    named = re.compile(rf"""{re.escape(game.title)}|["']{game.id}["']|systems[./]{package}\b""")
    for path in SOURCE.rglob("*"):
        ours = path.suffix in (".py", ".html", ".js", ".css", ".lark")
        if ours and not path.is_relative_to(SOURCE / "systems"):
            assert not named.search(read_text(path)), path


@pytest.mark.parametrize("game_id", sorted(set(game_ids()) - {"snowballs"}))
def test_the_first_attack_of_the_shared_duel(game_id):
    name = f"{game_id}-duel.yaml"
    expected = json.loads(shared("encounters", "expected.json").read_text())[name]
    fight = fracas.load(shared("encounters", name)).lined_up()
    first, second = fight.members
    (odds,) = fracas.odds(fight, f"attack {quote(second)}", first)
    assert odds.out == Fraction(expected["first_attack_out"])
    assert odds.unchanged == Fraction(expected["unchanged"])
    assert odds.unchanged == sum(
        o.chance for o in odds.outcomes if o.status == fight.status(second)
    )
