import json
from pathlib import Path

from jsonschema import Draft7Validator

from fracas.engine.rules.registry import game_ids


def test_it_prints_the_encounter_schema_for_every_game(run):
    schema = run("schema").json
    assert (schema["required"], schema["properties"]["game"]["enum"]) == (
        ["game", "sides"],
        game_ids(),
    )


def test_it_writes_one_games_character_schema(run):
    assert run("schema", "character", "--game", "snowballs", "--out", "s.json").status == 0
    schema = Draft7Validator(json.loads(Path("s.json").read_text(encoding="utf-8")))
    assert schema.is_valid({"game": "snowballs", "name": "Ann", "aim": 1})
    assert not schema.is_valid({"game": "snowballs", "name": "Ann", "aim": "true"})
    assert not schema.is_valid({"game": "worlds", "name": "Ann"})


def test_an_unknown_kind_is_refused(run):
    assert "Did you mean 'character'?" in run("schema", "charcter").refusal
