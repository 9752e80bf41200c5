"""Character files: one sheet, plus `game`."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from fracas.engine.documents import parse
from fracas.engine.game import AnyGame
from fracas.engine.registry import find_game
from fracas.engine.roster import Lookup, read_sheet
from fracas.engine.sheet import Sheet
from fracas.errors import InputError
from fracas.files.text import read_text
from fracas.names import folded, squashed


def read_character(text: str, source: str) -> tuple[AnyGame, Sheet]:
    document = parse(text, source)
    with document.locating():
        data = document.data if isinstance(document.data, dict) else {}
        keys = [key for key in data if squashed(key) == "game"]
        if len(keys) != 1 or not data[keys[0]]:
            raise InputError.at((), "A character file needs one `game:` beside the sheet's fields.")
        game = find_game(str(data[keys[0]]))
        return game, read_sheet(game, {key: data[key] for key in data if key != keys[0]})


def beside(encounter: Path) -> Lookup:
    """Finds `use: FILE` relative to an encounter file."""

    def lookup(game: AnyGame, typed: str) -> Mapping[str, Any] | None:
        path = _character_file(encounter.parent / typed.replace("\\", "/"))
        if path is None:
            return None
        own, sheet = read_character(read_text(path), str(path))
        if own.id != game.id:
            raise InputError.at(("use",), f"{typed} is for {own.title}, not {game.title}.")
        return sheet.written()

    return lookup


def _character_file(path: Path) -> Path | None:
    """The file, in whatever letter case: on Windows and macOS the case never mattered."""
    with suppress(OSError, ValueError):
        if path.is_file():
            return path
        alike = [p for p in path.parent.iterdir() if folded(p.name) == folded(path.name)]
        if len(alike) == 1 and alike[0].is_file():
            return alike[0]
    return None
