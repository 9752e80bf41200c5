"""The arguments and options that several commands take."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from fracas.cli import completion
from fracas.dice import parse_faces
from fracas.errors import CommandError

EncounterFile = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        autocompletion=completion.examples,
        help="An encounter file, or GAME/EXAMPLE.",
    ),
]
CastFile = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        autocompletion=completion.examples,
        help="A character or encounter file, or GAME/EXAMPLE.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="S", help="The same seed gives the same dice.")
]
Dice = Annotated[
    str | None,
    typer.Option("--dice", metavar="FACES", help='Real dice, in the order rolled: "15 3".'),
]
Data = Annotated[
    Path | None,
    typer.Option(
        "--data", metavar="DIR", help="The folder of fights and characters, in place of your own."
    ),
]
OnlyOdds = Annotated[bool, typer.Option("--odds", help="Give the exact odds, and do not roll.")]


def faces(dice: str | None) -> tuple[int, ...] | None:
    return None if dice is None else parse_faces(dice)


def joined(words: Sequence[str] | None) -> str:
    """Free words as one line, whether the shell passed them singly or together."""
    for word in words or ():
        if word.startswith("--") and word[2:3].isalpha():
            raise CommandError(f"There is no option {word[:40]} here. See --help.")
    return " ".join(words or ())


def refuse_dice_with_odds(dice: str | None, seed: int | None) -> None:
    if dice is not None or seed is not None:
        raise CommandError("--odds rolls nothing. Leave out either it, or --dice and --seed.")
