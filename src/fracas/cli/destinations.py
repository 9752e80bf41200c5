"""The files that a command is told to write."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fracas.cli import output
from fracas.errors import CommandError

if TYPE_CHECKING:
    from fracas.store.exporting import Export

Replace = Annotated[bool, typer.Option("--replace", help="Write over a file that exists.")]


def check_destinations(
    *paths: Path | None, replace: bool, remade: Callable[[bytes], bool] = lambda _content: False
) -> None:
    """Before the work, so that none is lost to a mistyped folder, and no file to a slip.

    Without `replace`, only a file that is `remade`, and so is no loss, may be written over.
    """
    check_distinct(*paths)
    for path in filter(None, paths):
        _check_writable(path)
        if not os.path.isfile(path):  # noqa: PTH113  (it takes any name without raising)
            continue
        from fracas.files.text import read_bytes
        from fracas.store.archive import MAX_BYTES
        from fracas.store.database import FILE_NAME

        if Path(os.path.realpath(path)).name.startswith(FILE_NAME):
            raise CommandError(
                f"{path} holds a library, and is never replaced. Choose another name."
            )
        if not replace and (content := read_bytes(path, MAX_BYTES)) and not remade(content):
            raise CommandError(f"{path} exists. Choose another name, or add --replace.")


def _check_writable(path: Path) -> None:
    if os.path.isdir(path):  # noqa: PTH112
        raise CommandError(f"{path} is a folder. Name a file in it.")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise CommandError(f"{path} cannot be written: there is no folder {path.parent}.")
    if not os.access(path, os.W_OK) and not os.access(path.parent, os.W_OK):
        raise CommandError(f"{path} cannot be written: its folder is read-only.")


def check_distinct(*paths: str | Path | None) -> None:
    """So that what is written never takes the place of another of these files."""
    seen = set()
    for path in filter(None, paths):
        if os.path.realpath(path) in seen:
            raise CommandError(f"{path} is named twice, and would be overwritten. Rename one.")
        seen.add(os.path.realpath(path))


def is_result(content: bytes) -> bool:
    """A plot or a sweep's table, which the same command makes again."""
    return b"Matplotlib" in content or b",draws,rounds,fights\r\n" in content


def write_export(made: "Export", path: Path) -> None:
    from fracas.files.text import write_whole

    write_whole(path, made.content())
    for note in made.left_out:
        output.warn(note)
