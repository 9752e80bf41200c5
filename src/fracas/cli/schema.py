"""`fracas schema`."""

from pathlib import Path
from typing import Annotated

import typer

from fracas.cli import completion, output
from fracas.cli.options import AsJson
from fracas.names import choose


def schema(
    kind: Annotated[
        str,
        typer.Argument(
            metavar="encounter|character",
            autocompletion=completion.one_of("encounter", "character"),
            help="Which kind of file.",
        ),
    ] = "encounter",
    game_id: Annotated[
        str | None,
        typer.Option(
            "--game",
            metavar="GAME",
            autocompletion=completion.games,
            help="One game, in place of all.",
        ),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write it here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print the JSON Schema that lets an editor complete and check a file."""
    from fracas.cli.sources import named_game
    from fracas.engine.rules.registry import games
    from fracas.files.schemas import SCHEMAS
    from fracas.files.text import write_whole
    from fracas.files.writing import as_text

    make = SCHEMAS[choose("kind of file", kind, SCHEMAS)]
    document = make(games() if game_id is None else [named_game(game_id)])
    if out is not None:
        write_whole(out, as_text(document, ".json"))
    if as_json or out is None:
        output.print_json(document)
    else:
        output.say(f"Wrote {out}.")
