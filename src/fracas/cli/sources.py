"""What FILE means: a file, or else one of a game's examples."""

import difflib
import os
from dataclasses import dataclass
from pathlib import Path

from fracas.engine.documents import parse
from fracas.engine.encounter import Encounter
from fracas.engine.fight import Member
from fracas.engine.game import AnyGame
from fracas.engine.registry import find_game, game_ids
from fracas.files.characters import beside, read_character
from fracas.files.encounters import load, read_encounter
from fracas.files.text import read_text, refusal
from fracas.names import choose, find, squashed, unknown


@dataclass(frozen=True)
class Cast:
    """Everyone in a file."""

    encounter: Encounter
    """For a character file, that character alone."""
    is_character: bool
    notes: tuple[str, ...]
    """What was assumed, or not understood."""


def located(typed: str | os.PathLike[str]) -> Path:
    """The file of that name or, when there is none, the example that GAME/EXAMPLE names."""
    path = Path(typed)
    if os.path.lexists(path) or not 1 <= len(path.parts) <= 2:
        return path
    game = find(path.parts[0], game_ids())
    if game is None:
        return path
    examples = {f"{game}/{stem}": file for stem, file in find_game(game).examples().items()}
    wanted = path.as_posix().removesuffix(".yaml")
    name = find(wanted, examples)
    if name is None:
        raise refusal(path, f"There is no such file. {unknown('example', wanted, examples)}")
    return examples[name]


def load_encounter(typed: str | os.PathLike[str]) -> Encounter:
    return load(located(typed))


def load_cast(typed: str | os.PathLike[str]) -> Cast:
    """The one place that tells the kinds of file apart."""
    path = located(typed)
    text = read_text(path)
    data = parse(text, str(path)).data
    if not isinstance(data, dict):
        raise refusal(path, "This holds no fields. A character or an encounter needs `game:`.")
    keys = [squashed(key) for key in data]
    # A misspelt `sides` is still an encounter, and is best reported as one.
    is_character = not difflib.get_close_matches("sides", keys, cutoff=0.8)
    if is_character:
        game, sheet = read_character(text, str(path))
        alone = Member(sheet=sheet, status=game.fresh(sheet), side=sheet.name)
        encounter = Encounter(game=game, members=(alone,))
    else:
        encounter = read_encounter(text, str(path), beside(path))
    notes = encounter.game.assumptions([member.sheet for member in encounter.members])
    return Cast(encounter, is_character, tuple(notes))


def named_game(typed: str) -> AnyGame:
    return find_game(choose("game", typed, game_ids()))
