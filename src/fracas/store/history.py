"""What has been done to each character. A line is written in the same transaction as its edit."""

import json
import sqlite3
import time
from dataclasses import dataclass

from fracas.engine.ledger import Differences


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


def record(
    sql: sqlite3.Connection, key: str, version: int, what: str, why: str, changed: Differences
) -> None:
    sql.execute(
        "INSERT INTO history (character, version, at, what, why, changed)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (key, version, time.time(), what, why, json.dumps(changed)),
    )


def happenings(sql: sqlite3.Connection, key: str) -> list[Happening]:
    """The latest first."""
    rows = sql.execute(
        "SELECT version, at, what, why, changed, undone FROM history"
        " WHERE character = ? ORDER BY version DESC",
        (key,),
    )
    return [
        Happening(version, at, what, why, json.loads(changed), bool(undone))
        for version, at, what, why, changed, undone in rows
    ]


def strike(sql: sqlite3.Connection, key: str, version: int) -> None:
    sql.execute("UPDATE history SET undone = 1 WHERE character = ? AND version = ?", (key, version))
