"""A copy of the whole database in one file, and putting it back."""

import os
import sqlite3
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

from fracas.store.database import FILE_NAME, Database, StoreError, database_path

_SQLITE = b"SQLite format 3\0"


def back_up(folder: Path | None, out: Path) -> None:
    """It is of one moment, and has what is still only in the write-ahead log."""
    try:
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=".fracas-") as scratch:
            with closing(Database(folder, reading=True)) as database:
                database.copy_to(Path(scratch, FILE_NAME))
            Path(scratch, FILE_NAME).replace(os.path.realpath(out))
    except OSError as error:
        raise StoreError(f"{out} cannot be written: {error.strerror}.") from None


def put_back(backup: Path, folder: Path | None) -> Path | None:
    """Give the folder to which the old library has gone, if there was one.

    Its log goes with it: SQLite would play a stale one into the restored file, and ruin it.
    """
    path = database_path(folder)
    try:
        with backup.open("rb") as file:
            if file.read(len(_SQLITE)) != _SQLITE:
                raise StoreError(f"{backup} is not a backup. For an export, use `fracas import`.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".fracas-") as scratch:
            with closing(Database(reading=True, file=backup)) as database:
                database.copy_to(Path(scratch, FILE_NAME))
            kept = _set_aside(path)
            Path(scratch, FILE_NAME).replace(path)
    except OSError as error:
        raise StoreError(f"{error.filename} cannot be used: {error.strerror}.") from None
    return kept


def _set_aside(path: Path) -> Path | None:
    if path.exists() and _is_open(path):
        raise StoreError(f"{path} is in use. Nothing was changed. Stop Fracas, and try again.")
    files = [file for file in path.parent.iterdir() if file.name.startswith(FILE_NAME)]
    if not files:
        return None
    prefix = f"replaced-{datetime.now():%Y-%m-%d-%H%M%S}-"
    kept = Path(tempfile.mkdtemp(prefix=prefix, dir=path.parent))
    for file in files:
        file.rename(kept / file.name)
    return kept


def _is_open(path: Path) -> bool:
    """Any other connection to a database with a write-ahead log bars an exclusive lock."""
    try:
        with closing(sqlite3.connect(path, timeout=0)) as sql:
            sql.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:
        return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
    return False
