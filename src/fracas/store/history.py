"""What has been done to each character. A line is written in the same transaction as its edit."""

import json
import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass

from fracas.campaign.careers import Entry
from fracas.engine.rules.ledger import Differences
from fracas.store.database import StoreError


@dataclass(frozen=True)
class Happening:
    version: int
    """The character's version that it made."""
    when: float
    """In seconds since 1970."""
    what: str
    why: str
    changed: Differences
    undone: bool


_INSERT = (
    "INSERT INTO history (character, version, at, what, why, changed, undone)"
    " VALUES (?, ?, ?, ?, ?, ?, ?)"
)


def record(
    sql: sqlite3.Connection, key: str, version: int, what: str, why: str, changed: Differences
) -> None:
    sql.execute(_INSERT, (key, version, time.time(), what, why, json.dumps(changed), 0))


def _changed(stored: str) -> Differences:
    try:
        return {name: (before, after) for name, (before, after) in json.loads(stored).items()}
    except (AttributeError, TypeError, ValueError, RecursionError):
        raise StoreError(
            "This character's history is damaged, and was left as it is. "
            "A copy of the character starts a new one."
        ) from None


def happenings(sql: sqlite3.Connection, key: str) -> list[Happening]:
    """The latest first."""
    rows = sql.execute(
        "SELECT version, at, what, why, changed, undone FROM history"
        " WHERE character = ? ORDER BY version DESC",
        (key,),
    )
    return [
        Happening(version, at, what, why, _changed(changed), bool(undone))
        for version, at, what, why, changed, undone in rows
    ]


def strike(sql: sqlite3.Connection, key: str, version: int, undone_by: int) -> None:
    """Mark an entry with the version that undid it, which orders the redos; with 0, restore it."""
    query = "UPDATE history SET undone = ? WHERE character = ? AND version = ?"
    sql.execute(query, (undone_by, key, version))


def redoable(sql: sqlite3.Connection, key: str) -> list[int]:
    """The versions of the entries undone since the latest was made, in the order to redo them."""
    rows = sql.execute(
        "SELECT version FROM history WHERE character = :key"
        " AND undone > (SELECT max(version) FROM history WHERE character = :key)"
        " ORDER BY undone DESC",
        {"key": key},
    )
    return [version for (version,) in rows]


def bring(sql: sqlite3.Connection, key: str, version: int, past: Sequence[Entry]) -> int:
    """Write a history from elsewhere after `version`. Gives the version that it ends at."""
    last = version + len(past)
    for number, entry in enumerate(past, version + 1):
        undone_by = 2 * last + 1 - number if entry.undone else 0
        words = (entry.what, entry.why, json.dumps(entry.changed))
        sql.execute(_INSERT, (key, number, entry.seconds, *words, undone_by))
    return last + sum(entry.undone for entry in past)
