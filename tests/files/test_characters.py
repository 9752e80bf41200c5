"""Character files, and `use`."""

import pytest

import fracas
from fracas.engine.play.roster import read_members
from fracas.errors import InputError
from tests.engine.yard import encounter, variant

MITTENS = "Game: snowballs\nname: Mittens\naim: 2\nducks: 1\n"


def using(tmp_path, entry, character=MITTENS):
    (tmp_path / "kids").mkdir()
    (tmp_path / "kids" / "mittens.yaml").write_text(character, encoding="utf-16")
    path = tmp_path / "fight.yaml"
    path.write_text(f"game: snowballs\nsides:\n  A: [{entry}]\n  B: [{{name: Xan, aim: 0}}]\n")
    return fracas.load(path).members[0].sheet


@pytest.mark.parametrize("typed", ["kids/mittens.yaml", "kids\\Mittens.YAML"])
def test_use_reads_a_file_beside_the_encounter_and_other_keys_override_it(typed, tmp_path):
    sheet = using(tmp_path, f"{{use: {typed}, Aim: 3, count: 2}}")
    assert (sheet.name, sheet.aim, sheet.ducks) == ("Mittens 1", 3, 1)


@pytest.mark.parametrize(
    ("character", "message"),
    [
        (MITTENS.replace("ducks", "duks"), r"mittens.yaml, line 4, duks: Unknown field"),
        (MITTENS.partition("\n")[2], r"mittens.yaml, line 1: A character file needs one `game:`"),
    ],
)
def test_a_mistake_in_a_character_is_placed_in_its_own_file(character, message, tmp_path):
    with pytest.raises(InputError, match=message):
        using(tmp_path, "{use: kids/mittens.yaml}", character)


def test_a_missing_character_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"line 3, .*no character file 'mitens.yaml'"):
        using(tmp_path, "{use: mitens.yaml}")


def test_an_encounter_that_is_no_file_cannot_open_one(tmp_path):
    (tmp_path / "mittens.yaml").write_text(MITTENS)
    with pytest.raises(InputError, match="cannot be opened from here"):
        encounter([{"use": str(tmp_path / "mittens.yaml")}])


def test_catalogue_names_ignore_case_and_punctuation():
    game = variant(catalogue=lambda _: {"Bully, Big": {"aim": 4}})
    (bully,) = read_members(game, "Hill", {"use": "bully big"})
    assert (bully.name, bully.sheet.aim) == ("Bully, Big", 4)
    with pytest.raises(InputError, match="Did you mean 'Bully, Big'"):
        read_members(game, "Hill", {"use": "buly big"})
