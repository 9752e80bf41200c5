"""The terminal. Commands import the engine only when they run, so that `roll` starts at once."""

import os
import sys
from collections.abc import Sequence

from fracas.errors import FracasError

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 1


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return status


def _run(arguments: list[str]) -> int:
    from fracas.cli import output

    output.prepare_streams()
    try:
        _dispatch(arguments)
    except FracasError as error:
        output.complain(str(error))
        return BAD_INPUT
    except SystemExit as end:
        if isinstance(end.code, str):
            raise
        return end.code or 0
    return 0


def _dispatch(arguments: list[str]) -> None:
    words = [word for word in arguments[1:] if word != "--json"]
    if arguments[:1] == ["roll"] and words and not any(word.startswith("--") for word in words):
        # Building every command's options would take longer than the rest of a plain roll.
        from fracas.cli.roll import roll

        roll(words, as_json="--json" in arguments)
    else:
        from typer._completion_classes import completion_init

        from fracas.cli.app import app

        completion_init()  # `add_completion` would, but it also adds two options
        app(arguments, prog_name="fracas")
