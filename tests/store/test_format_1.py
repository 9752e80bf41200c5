"""What was stored or exported in format 1 opens whole. The fixtures are never written again."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from fracas.cli import main
from fracas.engine.log.explain import explain
from fracas.engine.play.roster import read_sheet
from fracas.engine.rules.registry import find_game
from fracas.store.database import FILE_NAME, Database
from fracas.store.importing import Incoming
from fracas.store.journal import NoSuchFightError
from fracas.store.library import Library
from fracas.store.tables import Tables
from fracas.table.prompts import Manner

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture(params=["database", "export"])
def database(request, tmp_path):
    """The two hold the same library."""
    if request.param == "database":
        shutil.copyfile(FIXTURES / "format-1.sqlite3", tmp_path / FILE_NAME)
    with closing(Database(tmp_path)) as opened:
        if request.param == "export":
            assert Incoming((FIXTURES / "format-1.fracas").read_bytes()).store(opened).notes == []
        yield opened


class Old:
    """One of the stored fights, by its title."""

    def __init__(self, database, title):
        self.tables = Tables(database)
        (self.id,) = [one.id for one in self.tables.journal.listings() if one.title == title]

    @property
    def fight(self):
        return self.tables.latest(self.id).fight

    def play(self, command, *dice):
        version = self.tables.latest(self.id).number
        return self.tables.play(self.id, version, command, Manner(dice=dice or None)).fight


def test_every_fight_is_listed(database):
    listed = Tables(database).journal.listings()
    assert [(one.title, one.game, one.version, one.deleted, one.winner) for one in listed] == [
        ("False start", "hero", 5, True, None),
        ("Airlock", "stars", 4, False, "Us"),
        ("Mill", "worlds", 2, False, None),
        ("Alley", "rough-magic", 4, False, None),
        ("Docks", "blues", 5, False, None),
        ("Rooftop", "hero", 9, False, None),
    ]


def test_a_half_finished_attack_goes_on_from_its_prompt(database):
    old = Old(database, "Rooftop")
    # Toughness 8 + 5 against 15 + 5 was 7 short: two degrees.
    assert old.fight.status("Bo") == {"penalty": 1, "conditions": ["dazed"], "out": False}
    assert old.fight.members["Bo"].hidden
    assert (old.fight.pending.command, old.fight.pending.prompt.who) == ("attack Ann", "Ann")
    # 9 + 5 and the GM's standing +2 is 4 short of 20: one degree.
    assert old.play("answer 9").status("Ann") == {"penalty": 1, "conditions": [], "out": False}


def test_the_log_is_there_and_undo_goes_back_to_the_start(database):
    old = Old(database, "Rooftop")
    entries = old.tables.snapshot(old.id, 99).entries[1:]
    commands = ["attack Bo", "next", "modify Ann +2", "dice real", "attack Ann"]
    assert [entry.command for entry in entries] == commands
    assert "12 on d20 + 5 attack = 17 against Parry 15" in explain(entries[0].events[1])
    for _ in commands:
        old.play("undo")
    assert (old.fight.turn, old.fight.status("Bo")["penalty"]) == ("Ann", 0)


def test_what_was_undone_can_be_redone(database):
    old = Old(database, "Docks")
    assert old.fight.status("Di")["endurance"] == 7 - (5 - 2)  # Brawn less protection
    assert old.fight.status("Cy")["endurance"] == 9
    assert old.play("redo").status("Cy")["endurance"] == 1


def test_positions_and_a_timed_condition_are_kept(database):
    old = Old(database, "Alley")
    assert old.fight.status("Flo")["endurance"] == 4 - 1
    assert old.fight.state()["positions"] == {"Ed": [0, 0], "Flo": [1, 0]}
    assert old.fight.status("Ed")["conditions"] == ["soaked"]
    for _ in range(4):  # two more of Ed's turns
        old.play("next")
    assert old.fight.status("Ed")["conditions"] == []


def test_damage_is_kept(database):
    old = Old(database, "Mill")
    # Four Common traits are 24 Health, and a Good Strength does 10.
    assert [old.fight.status(name)["health"] for name in ("Gil", "Hal")] == [36, 14]
    assert old.play("next").turn == "Hal"


def test_a_finished_fight_can_be_reopened(database):
    old = Old(database, "Airlock")
    assert (old.fight.winner, old.fight.status("Jon")["energy"]) == ("Us", 5)
    assert old.play("undo").winner is None


def test_a_deleted_fight_comes_back_with_its_links(database):
    old = Old(database, "False start")
    with pytest.raises(NoSuchFightError, match="deleted"):
        old.play("next")
    old.tables.set_deleted(old.id, False)
    aid = {"kind": "aid to attack", "source": "Max", "target": "Lu", "value": 2}
    assert old.fight.state()["links"] == [aid]
    assert old.tables.latest(old.id).record.command == "note Zoë left early"


def test_every_character_is_read_by_its_game(database):
    kept = Library(database).characters()
    assert [(read_sheet(find_game(c.game), c.sheet).name, c.game, c.deleted) for c in kept] == [
        ("Ann", "hero", False),
        ("Cy", "blues", False),
        ("Ed", "rough-magic", False),
        ("Gil", "worlds", False),
        ("Zoë", "stars", True),
    ]


def test_a_ledger_history_can_still_be_undone(database):
    library = Library(database)
    (gil,) = library.characters("worlds")
    told = [(line.why.partition(":")[0], bool(line.undone)) for line in library.history(gil.id)]
    assert told == [("The ford", True), ("The mill", False)]
    assert gil.sheet["earned"] == 100  # one goal, for a party of one
    library.undo([(gil.id, 4)])
    assert "earned" not in library.character(gil.id).sheet


def test_the_terminal_reads_an_old_database_without_changing_it(tmp_path, capsys):
    old = FIXTURES / "format-1.sqlite3"
    shutil.copyfile(old, tmp_path / FILE_NAME)
    assert main(["recap", "Airlock", "--data", str(tmp_path)]) == 0
    assert "Winner: **Us**, in round 1." in capsys.readouterr().out
    assert main(["export", "--out", str(tmp_path / "all.fracas"), "--data", str(tmp_path)]) == 0
    assert "6 fights and 5 characters" in capsys.readouterr().out
    assert (tmp_path / FILE_NAME).read_bytes() == old.read_bytes()


def test_seats_still_open_a_fight_that_waits_halfway_through_a_players_attack(tmp_path, machine):
    (tmp_path / "seated").mkdir()
    shutil.copyfile(FIXTURES / "format-1-seats.sqlite3", tmp_path / "seated" / FILE_NAME)
    here = machine("seated")
    (listing,) = here.tables.journal.listings()
    fight = f"/api/v1/fights/{listing.id}"
    ann, screen = here.api.get(f"{fight}/seats").json()["seats"]
    assert (ann["fighters"], screen["fighters"]) == (["Ann"], [])
    here.play(listing.id, "answer 14")  # Bo's Toughness 14 + 5 is 1 short of 20
    seen = here.api.get(fight, headers={"Authorization": f"Bearer {ann['key']}"}).json()
    assert (seen["order"], seen["shared"]) == (["Ann", "Bo"], ["numbers"])  # one more is hidden
    assert seen["fighters"]["Bo"]["penalty"] == 1
