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
        status = _run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return status


def _run(arguments: Sequence[str] | None) -> int:
    from fracas.cli import output
    from fracas.cli.app import app

    output.prepare_streams()
    try:
        app(arguments, prog_name="fracas")
    except FracasError as error:
        output.complain(str(error))
        return BAD_INPUT
    except SystemExit as end:
        if isinstance(end.code, str):
            raise
        return end.code or 0
    return 0
