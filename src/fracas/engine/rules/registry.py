"""Finding games through the `fracas.systems` entry point."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from fracas.engine.rules.game import AnyGame
from fracas.errors import InputError
from fracas.names import find, unknown


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="fracas.systems")}


def game_ids() -> list[str]:
    return sorted(_entries())


def find_game(typed: str) -> AnyGame:
    """The game with this id, under its default options. Only its own code is imported."""
    name = find(typed, _entries())
    if name is None:
        raise InputError.at(("game",), unknown("game", typed, game_ids()))
    game: AnyGame = _entries()[name].load()()
    return game


def games() -> list[AnyGame]:
    return [find_game(name) for name in game_ids()]
