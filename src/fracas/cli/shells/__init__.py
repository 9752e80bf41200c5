"""`fracas completion`: Tab in bash, zsh and fish.

Each shell's script runs `fracas __complete WORDS...`, which prints a candidate on each line, and an
empty line if file names fit too. Typer's own completion cannot offer both at once.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

import typer

from fracas.errors import FracasError
from fracas.names import choose

SHELLS = ("bash", "zsh", "fish")
_PATHS = ("FILE", "DIR")


def completion(
    shell: Annotated[str, typer.Argument(metavar="|".join(SHELLS), help="Your shell.")],
) -> None:
    """Print the script that makes Tab complete commands, examples and names."""
    script = files(__name__) / f"fracas.{choose('shell', shell, SHELLS)}"
    print(script.read_text(encoding="utf-8"), end="")


def complete(app: typer.Typer, typed: Sequence[str]) -> None:
    """Print what could finish the last of these words."""
    *before, word = [_unquoted(word) for word in typed] or [""]
    group: Any = typer.main.get_command(app)
    offers: Iterable[str] = ()
    if not before:
        offers = _options(group) if word.startswith("-") else group.commands
    elif command := group.commands.get(before[0]):
        parameter, given = _place(command, before[1:])
        if word.startswith("-"):
            offers = _options(command)
        elif parameter is not None:
            if _kind(parameter) in _PATHS:
                print()
            with suppress(FracasError):  # a file that cannot be read has no names to offer
                offers = _values(parameter, given)
    for offer in offers:
        if offer.startswith(word):
            print(offer)


def _unquoted(word: str) -> str:
    """Shells pass a word as it was typed, perhaps with its quote still open."""
    if word[:1] in ("'", '"'):
        return word[1:].removesuffix(word[0])
    return word.replace("\\", "")


def _is_option(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "option")


def _options(command: Any) -> list[str]:
    return [*(name for p in command.params if _is_option(p) for name in p.opts), "--help"]


def _kind(parameter: Any) -> str:
    """What a parameter takes, by the placeholder that its help shows."""
    return str(parameter.metavar or parameter.name.upper()).strip("[.]")


def _place(command: Any, words: Sequence[str]) -> tuple[Any, dict[str, str]]:
    """The parameter that comes after these words, and the arguments so far, by kind."""
    valued = {name: p for p in command.params if _is_option(p) and not p.is_flag for name in p.opts}
    arguments = [p for p in command.params if not _is_option(p)]
    given: dict[str, str] = {}
    option = None
    for word in words:
        if option is not None:
            option = None
        elif word.startswith("--"):
            option = valued.get(word)
        elif arguments:
            given[_kind(arguments[0])] = word
            arguments = arguments if arguments[0].nargs < 0 else arguments[1:]
    return option or next(iter(arguments), None), given


def _values(parameter: Any, given: Mapping[str, str]) -> Iterable[str]:
    kind = _kind(parameter)
    if "|" in kind:
        return kind.split("|")
    if kind == "STYLE":
        return ["plain", "smart"]
    if kind == "GAME":
        from fracas.engine.rules.registry import game_ids

        return game_ids()
    if kind == "TOOL WORDS" and kind not in given:
        from fracas.cli.sources import named_game

        return [tool.verb for tool in named_game(given["GAME"]).tools]
    if kind == "FILE" and parameter.name == "file":
        from fracas.engine.rules.registry import games

        return [f"{game.id}/{stem}" for game in games() for stem in game.examples()]
    if kind in ("NAME", "ACTOR", "TARGET", "SIDE") and "FILE" in given:
        return _names(parameter, given)
    return ()


def _names(parameter: Any, given: Mapping[str, str]) -> Iterable[str]:
    """The fighters, sides or attacks in the file that the command names."""
    from fracas.cli.sources import load_cast

    encounter = load_cast(Path(given["FILE"]).expanduser(), tell=lambda note: None).encounter
    if _kind(parameter) == "SIDE":
        return encounter.sides
    if parameter.name == "attack":
        sheets = (m.sheet for m in encounter.members if m.name == given.get("ACTOR"))
        return [attack.name for sheet in sheets for attack in getattr(sheet, "attacks", ())]
    return [member.name for member in encounter.members]
