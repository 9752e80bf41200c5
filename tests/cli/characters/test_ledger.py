"""`fracas ledger`, on character files."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from fracas.files import histories
from fracas.files.text import refusal
from fracas.store.database import Database
from fracas.store.library import Library
from fracas.systems.worlds.character.sheet import Sheet

ANN = "# Ours.\ngame: worlds\nname: Ann\nBudget: 100 # agreed\nskills: [Arcana]\n"
BO = {"game": "worlds", "name": "Big Bo", "budget": 0}
PARTY = ("ledger", "ann.yaml", "bo.json")
CHAPTER = ("--do", "chapter impact local goals 1")


@pytest.fixture(autouse=True)
def _party(run):
    Path("ann.yaml").write_text(ANN)
    Path("bo.json").write_text(json.dumps(BO))


def untouched():
    return Path("ann.yaml").read_text() == ANN and json.loads(Path("bo.json").read_text()) == BO


def test_a_chapter_is_written_with_its_history_and_undone(run):
    assert run(*PARTY, *CHAPTER, "--for", "Big Bo roleplay rescues 1", "--note", "No").status == 0
    assert "Budget: 100 # agreed" in Path("ann.yaml").read_text()
    assert "50 Character Points of 165" in run("sheet", "ann.yaml").out  # 130 between two
    bo = json.loads(Path("bo.json").read_text())
    assert (bo["earned"], bo["reputation"]) == (75, "Wk")
    (past,) = run(*PARTY, "--json").json["characters"][0]["history"]
    assert past["why"].startswith("No: local impact (+30)")
    assert "+65 Character Points" in run(*PARTY).out
    assert run(*PARTY, "--undo").status == 0
    assert Path("ann.yaml").read_text().startswith(ANN + "history:")
    assert "earned" not in json.loads(Path("bo.json").read_text())
    assert run(*PARTY, "--json").json["characters"][0]["history"] == []
    assert "history is empty" in run(*PARTY, "--undo").refusal


def test_undo_keeps_later_edits_and_refuses_to_overwrite_one(run):
    run("ledger", "ann.yaml", *CHAPTER)
    text = Path("ann.yaml").read_text()
    Path("ann.yaml").write_text(text.replace("earned: 130", "earned: 7"))
    assert "edited since (earned)" in run("ledger", "ann.yaml", "--undo").refusal
    Path("ann.yaml").write_text(text.replace("[Arcana]", "[Firearms]"))
    run("ledger", "ann.yaml", "--undo")
    assert Path("ann.yaml").read_text().startswith(ANN.replace("Arcana", "Firearms") + "history:")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_is_advanced_too(run, encoding):
    Path("ann.yaml").write_bytes(ANN.replace("\n", "\r\n").encode(encoding))
    run("ledger", "ann.yaml", *CHAPTER)
    assert "of 230" in run("sheet", "ann.yaml").out


def test_a_design_reaches_the_gear(run):
    design = "gear design '{name: Staff, attacks: [{name: Staff, material: Gr}]}'"
    assert "38 Character Points, leaving 12" in run("ledger", "ann.yaml", "--do", design).out
    assert "Staff" in run("sheet", "ann.yaml").out


@pytest.mark.parametrize(("health", "wounds"), [(15, 7), (0, 22)])
def test_a_fight_is_saved_and_carried_back(run, health, wounds):
    sides = "{Us: [{use: ann.yaml}], Them: [{use: Bear}]}"
    Path("den.yaml").write_text(f"game: worlds\nsides: {sides}\n")
    run("play", "den.yaml", "--save", "after.yaml", stdin=f"set Ann health {health}")
    assert f"{wounds} Health Points lost" in run("ledger", "ann.yaml", "--from", "after.yaml").out
    assert f"wounds: {wounds}" in Path("ann.yaml").read_text()
    assert "there is no folder no" in run("play", "den.yaml", "--save", "no/after.yaml").refusal


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("--do", "chaptre"), "chapter"),
        (("--do", "gear item Knife"), "Big Bo has 0 unused"),
        ((*CHAPTER, "--for", "Anne roleplay"), "Ann"),
        ((*CHAPTER, "--undo"), "one of"),
        (("ann.yaml", *CHAPTER), "twice"),
        (("duel.yaml", *CHAPTER), "encounter"),
    ],
)
def test_a_refusal_changes_nobody(run, words, reason):
    assert reason in run(*PARTY, *words).refusal
    assert untouched()


def test_a_dry_run_changes_nobody(run):
    assert "+65" in run(*PARTY, *CHAPTER, "--dry-run").out
    assert untouched()


def test_if_one_file_cannot_be_written_the_others_are_put_back(run, monkeypatch):
    def write(path, content):
        if path.name == "bo.json":
            raise refusal(path, "The disk is full.")
        path.write_bytes(content)

    monkeypatch.setattr(histories, "write_whole", write)
    assert "disk is full" in run(*PARTY, *CHAPTER).refusal
    assert untouched()


def entries(run, *party):
    return [len(one["history"]) for one in run("ledger", *party, "--json").json["characters"]]


def test_redo_retraces_the_undos_until_something_else_is_done(run):
    for words in ("chapter goals 1", "chapter puzzles 1"):
        run("ledger", "ann.yaml", "--do", words)
    whole = Path("ann.yaml").read_text()
    for flag in ("--undo", "--undo", "--redo"):
        run("ledger", "ann.yaml", flag)
    assert "of 200" in run("sheet", "ann.yaml").out
    assert "Redone: +20 " in run("ledger", "ann.yaml", "--redo").out
    assert Path("ann.yaml").read_text() == whole
    run("ledger", "ann.yaml", "--undo")
    run("ledger", "ann.yaml", "--do", "chapter rescues 1")
    assert "nothing to redo" in run("ledger", "ann.yaml", "--redo").refusal
    assert "of 230" in run("sheet", "ann.yaml").out


@pytest.mark.parametrize("name", ["team.yaml", "team.json"])
def test_a_file_of_several_keeps_a_history_for_each(run, name):
    team = [{"name": who, "budget": 0} for who in ("Cy", "Di", "Ed")]
    Path(name).write_text(json.dumps({"$schema": "s.json", "game": "worlds", "characters": team}))
    assert run("ledger", name, "--do", "chapter goals 1").out.count("+33 ") == 3
    assert run("ledger", name, "--who", "di", "--do", "chapter goals 1").out.count("+100 ") == 1
    assert entries(run, name) == [1, 2, 1]
    assert "s.json" in Path(name).read_text()
    run("sheet", name, "--out", "copy.yaml")
    run("ledger", "copy.yaml", "--undo")
    sheets = run("sheet", "copy.yaml", "--json").json["characters"]
    assert [sheet.get("earned") for sheet in sheets] == [None, 33, None]


RICH = "game: worlds\nname: Ann\nresourcefulness: Wk\n"


def test_the_odds_come_first_and_a_purchase_lands_on_the_sheet(run):
    """Weak against a cuirass's Common needs +3: 4 of 216 on 3d6."""
    Path("ann.yaml").write_text(RICH)
    buy = ("ledger", "ann.yaml", "--do", "buy Cuirass")
    odds = run(*buy, "--dry-run", "--json").json["prospect"]["results"]
    assert odds[-1] == {"label": "bought", "chance": "1/54"}
    for dice, reason in (("6 6", "Too few"), ("6 6 6 6", "Too many"), ("6 6 7", "impossible")):
        assert reason in run(*buy, "--dice", dice).refusal
    assert "Nothing is rolled" in run(*buy, "--dry-run", "--dice", "6 6 6").refusal
    assert Path("ann.yaml").read_text() == RICH
    assert "3 on 3d6 (6 6 6) − 2 Resourcefulness = 1" in run(*buy, "--dice", "6 6 6").out
    (sheet,) = run("sheet", "ann.yaml", "--json").json["characters"]
    assert (sheet["acquired"], sheet["purchases"]) == (["Cuirass"], 1)


def test_the_library_s_characters_are_named_with_who(run, tmp_path):
    with closing(Database(tmp_path)) as database:
        library = Library(database)
        names = ({"name": "Cy"}, {"name": "Di"}, {"name": "Di", "agility": "Gd"})
        cy, di, _ = library.add("worlds", map(Sheet.read, names))
        party = ("ledger", "--data", str(tmp_path), "--who", "cy", "--who")
        assert di.id in run(*party, "Di", *CHAPTER).refusal
        totals = []
        for words in (CHAPTER, ["--undo"], ["--redo"]):
            assert run(*party, di.id, *words).status == 0
            totals.append(library.character(cy.id).sheet.get("earned"))
        assert totals == [65, None, 65]
    assert "Name the party" in run("ledger").refusal


def test_a_design_is_priced_with_no_character(run):
    """[W-54] The sight is one level under the staff, and so adds one: 38 + 20 points."""
    sight = "subsystems: [{name: Sight, traits: {Magnification: Gd}}]"
    design = f"price design '{{name: Staff, attacks: [{{name: Staff, material: Gr}}], {sight}}}'"
    assert "Price Outstanding: 58 Character Points" in run("lookup", "worlds", design).out


def test_a_misspelt_game_is_named_as_the_fault(run):
    Path("bo.json").write_text(json.dumps(BO | {"game": "worlds!?x"}))
    assert "Unknown game" in run("ledger", "bo.json").refusal
