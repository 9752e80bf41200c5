"""`fracas ledger`, on character files."""

import json
from pathlib import Path

import pytest

from fracas.files import histories
from fracas.files.text import refusal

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
    assert untouched()
    assert "history is empty" in run(*PARTY, "--undo").refusal


def test_undo_keeps_later_edits_and_refuses_to_overwrite_one(run):
    run("ledger", "ann.yaml", *CHAPTER)
    text = Path("ann.yaml").read_text()
    Path("ann.yaml").write_text(text.replace("earned: 130", "earned: 7"))
    assert "edited since (earned)" in run("ledger", "ann.yaml", "--undo").refusal
    Path("ann.yaml").write_text(text.replace("[Arcana]", "[Firearms]"))
    run("ledger", "ann.yaml", "--undo")
    assert Path("ann.yaml").read_text() == ANN.replace("Arcana", "Firearms")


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
    assert "folder that exists" in run("play", "den.yaml", "--save", "no/after.yaml").refusal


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
