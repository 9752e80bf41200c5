"""Encounter files as people really save them, and what is said of a wrong one."""

import codecs
import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fracas
from fracas.engine.reading.documents import parse
from fracas.errors import InputError
from fracas.files.encounters import read_encounter
from fracas.files.writing import as_text
from tests.engine.yard import encounter, kid

CLEAN = """\
game: snowballs
title: Thé dansant
options: {to_hit: 4}
sides:
  Fort:
    - {name: Ünal, aim: 2, hidden: true, at: [1, -2], conditions: [shivering]}
  Hill:
    - name: Imp
      count: 2
      aim: -1
      status: {warmth: 2}
      attacks: [{name: Slush, size: 2}]
"""


def loaded(tmp_path, content, name="fight.yaml"):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return fracas.load(path)


def complaint(text):
    with pytest.raises(InputError) as caught:
        read_encounter(text.encode(), "fight.yaml")
    return str(caught.value)


def test_a_file_gives_its_fighters(tmp_path):
    fight = loaded(tmp_path, CLEAN).lined_up()
    assert (fight.title, fight.game.options.to_hit) == ("Thé dansant", 4)
    assert fight.state()["positions"] == {"Ünal": [1, -2]}
    assert fight.state()["fighters"] == {
        "Ünal": {"warmth": 3, "conditions": ["shivering"], "out": False},
        "Imp 1": {"warmth": 2, "conditions": [], "out": False},
        "Imp 2": {"warmth": 2, "conditions": [], "out": False},
    }


SAVED = {
    "bom": codecs.BOM_UTF8 + CLEAN.encode(),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    **{name: CLEAN.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "windows": CLEAN.encode("cp1252"),
    "markers": f"# A note\n---\n{CLEAN}...\n",
    "fenced": f"```yaml\n{CLEAN}```\n",
    "hard spaces": CLEAN.replace(" ", "\xa0"),
    "json": json.dumps(parse(CLEAN).data, indent="\t"),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.filterwarnings("ignore:.*is not UTF-8")
def test_however_it_is_saved_it_reads_the_same(way, tmp_path):
    assert loaded(tmp_path, SAVED[way]) == loaded(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("game: snowballs", "Game: SnowBalls"),
        ("to_hit", "To Hit"),
        ("aim: 2", "AIM: +2"),
        ("aim: 2", 'aim: " 2"'),
        ("aim: 2", "aim: 2.0"),
        ("aim: -1", "aim: −1"),
        ("true", "Yes"),
        ("[shivering]", "Shivering"),
        ("conditions: [shivering]", "status: {Conditions: [Shivering]}"),
        ("{warmth: 2}", "{Warmth: '+2'}"),
        ("      aim: -1", "      <<: {aim: -1, count: 9}"),
    ],
)
def test_however_it_is_typed_it_reads_the_same(clean, typed, tmp_path):
    assert loaded(tmp_path, CLEAN.replace(clean, typed)) == loaded(tmp_path, CLEAN)


@pytest.mark.parametrize("name", ["No", "007", "1e3", "2024-01-02", 'Mk. II "Blast"', "<b>Ü</b>"])
def test_a_bare_name_stays_text(name, tmp_path):
    assert loaded(tmp_path, CLEAN.replace("Ünal", name)).members[0].name == name


@given(
    st.sampled_from(["null", "~", "No", "[red]", "<<", "a: b", "#1", "- x", "'", "*a", "="])
    | st.text(st.characters(categories=("L", "N", "P", "S")), min_size=1, max_size=12),
    st.sampled_from([".yaml", ".json"]),
)
def test_any_name_is_written_and_read_back(name, suffix):
    sides = {name: [kid(name, count=2)], "The other side": [kid("Somebody different")]}
    original = fracas.load({"game": "snowballs", "title": name, "sides": sides})
    assert read_encounter(as_text(original.written(), suffix).encode(), "copy") == original


@pytest.mark.parametrize(
    ("clean", "wrong", "message"),
    [
        ("snowballs", "snowbals", "line 1, game: Unknown game 'snowbals'. Did you mean 'snowb"),
        ("title", "tittle", "line 2, tittle: Unknown field 'tittle'. Did you mean 'title'?"),
        ("to_hit", "to_hot", "line 3, options.to_hot: Unknown field"),
        ("hidden", "hiden", "line 6, sides.Fort[1].hiden: Unknown field 'hiden'. Did you mean 'h"),
        ("aim: -1", "aim: high", "line 10, sides.Hill[1].aim: Expected a whole number, but found"),
        ("aim: -1", "aim:", "line 10, sides.Hill[1].aim: Expected a whole number, but found noth"),
        ("aim: -1", "aim: 1.5", "Expected a whole number"),
        ("aim: -1", "ducks: 1", "line 8, sides.Hill[1].aim: This field is needed"),
        ("aim: -1", "count: 3", "line 10: 'count' is given twice"),
        ("aim: -1", "Count: 3", "'count' is given twice"),
        ("size: 2", "sise: 2", "line 12, sides.Hill[1].attacks[1].sise: Unknown field"),
        ("{warmth: 2}", "{warmt: 2}", "line 11, sides.Hill[1].status.warmt: Unknown status field"),
        ("shivering", "shivring", "conditions[1]: Unknown condition 'shivring'. Did you mean"),
        ("Ünal", "imp 2", "Two fighters are named 'Imp 2'"),
        ("Ünal", '""', "name: This is empty"),
        ("Ünal", '"a\\e[2Jb"', "Remove the line breaks and control characters"),
        ("Ünal", "a\x07b", "line 6: This holds a control character"),
        ("Ünal", '"\\UFFFFFFFF"', "not valid YAML"),
        ("hidden", '"\\e[2J"', "sides.Fort[1].'\\x1b[2J': Unknown field"),
        ("hidden", '"\\ud800"', "Unknown field"),
        ("  Hill:", "  FORT:", "two or more sides with different names"),
        ("  Hill:", "  Empty:\n  Hill:", "line 7, sides.Empty: List its fighters"),
        ("  Hill:", "\tHill:", "line 7: This is not valid YAML"),
        ("sides:", "order: [Imp 1, Ünal]\nsides:", "line 4, order: It leaves out Imp 2"),
        ("sides:", "order: [Imp]\nsides:", "order[1]: Unknown fighter 'Imp'"),
        ("count: 2", "count: 500", "500 fighters at most"),
        ("sides:", "// who fights\nsides:", "line 4: JSON has no comments"),
        ("game:", "%YAML 1.9\n---\ngame:", "not valid YAML"),
    ],
)
def test_a_mistake_is_named_with_its_place(clean, wrong, message):
    said = complaint(CLEAN.replace(clean, wrong))
    assert said.startswith("fight.yaml")
    assert message in said


def test_every_fighters_mistake_is_listed_at_once():
    assert len(complaint(CLEAN.replace("aim", "aym")).splitlines()) == 2


def test_json_gets_its_line_too_and_true_is_no_number():
    text = json.dumps(encounter().written(), indent="\t").replace('"aim": 0', '"aim": true', 1)
    assert "line 7, sides.Fort[1].aim: Expected a whole number" in complaint(text)


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "An encounter needs `game:` and `sides:`"),
        ("- a list", "An encounter needs `game:` and `sides:`"),
        (LAUGHS, "more than 100,000 values"),
        ("[" + "0," * 100_000 + "0]", "more than 100,000 values"),
        ("game: &loop [*loop]", "nested more than 30 deep"),
        ("[" * 500 + "]" * 500, "nested more than 30 deep"),
        ("[" * 50_000, "nested more than 30 deep"),
        ("#" * 500_001, "longer than 500,000 characters"),
    ],
    ids=lambda value: value[:16],
)
def test_what_is_no_encounter_or_past_a_limit_is_refused(text, message):
    assert message in complaint(text)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", "not a text file"), (b" " * 2_000_001, "larger than")],
    ids=["binary", "huge"],
)
def test_a_file_that_is_no_small_text_is_refused(content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        loaded(tmp_path, content)


def test_a_path_that_is_no_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="There is no such file"):
        fracas.load(tmp_path / "missing.yaml")
    with pytest.raises(InputError, match="This is a folder"):
        fracas.load(tmp_path)
    with pytest.raises(InputError, match="It cannot be written"):
        fracas.save(encounter(), tmp_path / "missing" / "fight.yaml")


def test_saving_keeps_a_link_and_the_files_mode_and_leaves_nothing_behind(tmp_path):
    real, link = tmp_path / "real.yaml", tmp_path / "link.yaml"
    real.touch(0o600)
    link.symlink_to(real)
    fracas.save(encounter(), link)
    assert fracas.load(real) == encounter()
    assert (real.stat().st_mode & 0o777, len(list(tmp_path.iterdir()))) == (0o600, 2)


def test_a_save_that_fails_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = loaded(tmp_path, CLEAN)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        fracas.save(encounter(), tmp_path / "fight.yaml")
    assert [fracas.load(path) for path in tmp_path.iterdir()] == [before]


def test_a_misspelt_condition_in_a_status_is_kept_with_a_warning():
    thug = {"name": "Thug", "dodge": 2, "parry": 2, "toughness": 2}
    slip = {"status": {"conditions": ["Prone", "dazde", "soaked"]}}
    warning = "Ann's 'dazde' is not among the game's conditions. Did you mean 'dazed'?"
    sides = {"A": [thug | slip | {"name": "Ann"}], "B": [thug]}
    with pytest.warns(UserWarning) as warned:
        table = fracas.start(fracas.load({"game": "hero", "sides": sides}))
    assert [str(one.message) for one in warned] == [warning]
    assert table.fight.status("Ann")["conditions"] == ["dazde", "prone", "soaked"]
    assert next(table.events).what == warning
    added = table.do(f"add B {json.dumps(thug | slip | {'name': 'Bo'})}")
    assert added[-1].what == warning.replace("Ann", "Bo")


@pytest.mark.parametrize(("before", "line"), [("", 1), ("\n\n", 3)])
def test_a_fault_in_json_of_one_line_has_its_line(before, line):
    with pytest.raises(InputError, match=f"one.json, line {line}, sids: Unknown field"):
        read_encounter(before.encode() + b'{"game": "snowballs", "sids": {}}\n', "one.json")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zoë", "cp1252"),
        ("Богатырь Илья", "cp1251"),
        ("サムライ太郎", "shift_jis"),
        ("홍길동", "euc_kr"),
    ],
)
def test_an_older_encoding_is_read_with_a_note(name, encoding, tmp_path):
    text = (
        f"game: snowballs\nsides:\n  A: [{{name: {name}, aim: 1}}]\n  B: [{{name: Bo, aim: 1}}]\n"
    )
    (tmp_path / "fight.yaml").write_bytes(text.encode(encoding))
    with pytest.warns(UserWarning, match="is not UTF-8"):
        assert fracas.load(tmp_path / "fight.yaml").members[0].name == name


def test_a_whole_number_may_have_commas():
    sides = {"A": [{"name": "Ann", "budget": "1,500"}], "B": [{"name": "Bo"}]}
    assert fracas.load({"game": "worlds", "sides": sides}).members[0].sheet.budget == 1500
    sides["A"][0]["budget"] = "1,5"
    with pytest.raises(InputError, match="whole number"):
        fracas.load({"game": "worlds", "sides": sides})


def test_a_character_file_may_use_the_catalogue_or_another_file(tmp_path):
    """The book's police officer has Good Brawling."""
    files = {
        "fight.yaml": "game: worlds\nsides: {A: [{use: chief.yaml}], B: [{name: Bo}]}",
        "chief.yaml": "game: worlds\nuse: cop.yaml\nname: Chief",
        "cop.yaml": "game: worlds\nuse: Police Officer\nstrength: Gr",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    chief = fracas.load(tmp_path / "fight.yaml").members[0].sheet
    assert (chief.name, chief.brawling, chief.strength) == ("Chief", "Gd", "Gr")
    (tmp_path / "cop.yaml").write_text("game: worlds\nuse: chief.yaml")
    with pytest.raises(InputError, match="leads back to itself"):
        fracas.load(tmp_path / "fight.yaml")
