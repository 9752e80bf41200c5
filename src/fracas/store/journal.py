"""Each fight as a journal: one row for each version, written before anyone is answered."""

import json
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from fracas.collector import uncollected
from fracas.engine.play.fight import Fight
from fracas.errors import FracasError
from fracas.store.database import DamageError, Database, StoreError
from fracas.table.history import Record, Table
from fracas.table.saving import restored, written_record

FIRST_VERSION = 1
_BATCH = 200


class NoSuchFightError(FracasError):
    """No fight has this id, or it was deleted."""

    @classmethod
    def of(cls, fight_id: str) -> "NoSuchFightError":
        """A seat is told the same of another's fight, so that it cannot learn which exist."""
        return cls(f"There is no fight {fight_id[:40]!r}. Check the link or id.")


class StaleVersionError(FracasError):
    """A command that was meant for a version other than the latest."""

    def __init__(self, given: int, latest: int) -> None:
        super().__init__(
            f"The fight is at version {latest}, not {given}: it changed before this command came. "
            "Look at it again, then send the command if you still want it."
        )
        self.latest = latest


@dataclass(frozen=True)
class Listing:
    """What a list of fights shows of one, without reading its journal."""

    id: str
    version: int
    updated: float
    """In seconds since 1970."""
    deleted: bool
    game: str
    title: str
    sides: list[str]
    round: int
    over: bool
    winner: str | None


_LISTING = TypeAdapter(Listing)


def _listing(key: str, version: int, updated: float, deleted: int, outlined: str) -> Listing:
    """A damaged row is still listed: its journal may be sound, and it can be deleted."""
    try:
        row = {"id": key, "version": version, "updated": updated, "deleted": deleted}
        return _LISTING.validate_python(row | json.loads(outlined))
    except (ValueError, TypeError):
        return Listing(key, 0, 0, bool(deleted), "", "Damaged fight", [], 0, False, None)


def outline(fight: Fight) -> str:
    return json.dumps(
        {
            "game": fight.game.id,
            "title": fight.title,
            "sides": fight.sides,
            "round": fight.round,
            "over": fight.over,
            "winner": fight.winner,
        }
    )


def record_text(record: Record, before: Fight | None) -> str:
    return json.dumps(written_record(record, before), separators=(",", ":"))


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, opening: Record, origin: str | None = None) -> str:
        """Store a new fight and give its id. `origin` is a mark to find it by again."""
        fight_id = secrets.token_hex(5)
        with self._database.transaction() as sql:
            sql.execute(
                "INSERT INTO fights (id, version, updated, origin, outline) VALUES (?, ?, ?, ?, ?)",
                (fight_id, FIRST_VERSION, time.time(), origin, outline(opening.fight)),
            )
            row = (fight_id, FIRST_VERSION, record_text(opening, None))
            sql.execute("INSERT INTO records VALUES (?, ?, ?)", row)
        return fight_id

    def append(self, fight_id: str, version: int, record: Record, before: Fight) -> None:
        """Store what follows on `version`, unless another process got there first."""
        row = (fight_id, version + 1, record_text(record, before))
        with self._database.transaction() as sql:
            moved = sql.execute(
                "UPDATE fights SET version = version + 1, updated = ?, outline = ?"
                " WHERE id = ? AND version = ? AND NOT deleted",
                (time.time(), outline(record.fight), fight_id, version),
            )
            if moved.rowcount:
                sql.execute("INSERT INTO records VALUES (?, ?, ?)", row)
                return
        raise StaleVersionError(version, self.version(fight_id))

    def version(self, fight_id: str) -> int:
        with self._database.transaction() as sql:
            query = "SELECT version, deleted FROM fights WHERE id = ?"
            found = sql.execute(query, (fight_id,)).fetchone()
        if found is None:
            raise NoSuchFightError.of(fight_id)
        if found[1]:
            raise NoSuchFightError("This fight was deleted. The home page can restore it.")
        if not isinstance(found[0], int) or found[0] < FIRST_VERSION:
            raise DamageError("This fight is damaged. An export saves what can still be read.")
        return found[0]

    def records(self, fight_id: str, after: int) -> Iterator[dict[str, Any]]:
        return map(json.loads, self.texts(fight_id, after))

    @uncollected()
    def table(self, fight_id: str) -> Table:
        """The whole fight, read once, for whoever will not play it."""
        version = self.version(fight_id)
        try:
            records = list(self.records(fight_id, 0))
            if len(records) < version:
                raise LookupError("a record is missing")
            return restored(records)
        except StoreError:
            raise
        except (ValueError, LookupError, TypeError) as error:
            raise DamageError(
                f"This fight is damaged ({error}). An export saves what can still be read."
            ) from None

    def texts(self, fight_id: str, after: int = 0) -> Iterator[str]:
        """The records as they are stored, up to any that is missing or on a damaged page."""
        query = "SELECT version, record FROM records WHERE fight = ? AND version > ?"
        batch = _BATCH  # so that opening a long fight does not hold up the other tables
        while True:
            try:
                with self._database.transaction() as sql:
                    found = sql.execute(
                        f"{query} ORDER BY version LIMIT ?", (fight_id, after, batch)
                    )
                    rows = found.fetchall()
            except DamageError:
                if batch == 1:
                    raise
                batch = 1  # to get as near to the damage as can be
                continue
            for version, text in rows:
                after += 1
                if version != after:
                    raise LookupError("a record is missing")
                yield text
            if len(rows) < batch:
                return

    def listings(self, origin: str | None = None) -> list[Listing]:
        """Every fight, or those with this origin, the last played first."""
        with self._database.transaction() as sql:
            rows = sql.execute(
                "SELECT id, version, updated, deleted, outline FROM fights"
                " WHERE :origin IS NULL OR origin = :origin ORDER BY updated DESC",
                {"origin": origin},
            ).fetchall()
        return [_listing(*row) for row in rows]

    def set_deleted(self, fight_id: str, deleted: bool) -> None:
        """A deleted fight keeps its rows, so that it can be restored."""
        with self._database.transaction() as sql:
            query = "UPDATE fights SET deleted = ? WHERE id = ?"
            if not sql.execute(query, (deleted, fight_id)).rowcount:
                raise NoSuchFightError.of(fight_id)
