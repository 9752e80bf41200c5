"""A character together with its history, as a file holds the two."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise
from typing import Any, Self

from pydantic import field_validator

from fracas.engine.play.roster import read_sheet
from fracas.engine.reading.model import Model
from fracas.engine.rules.game import AnyGame
from fracas.engine.rules.ledger import (
    Change,
    Differences,
    Fields,
    as_at,
    differences,
    redone,
    undone,
)
from fracas.engine.rules.sheet import Sheet
from fracas.errors import CommandError, InputError

HISTORY = "history"
"""The ledger's record in a character file, which is no part of the sheet."""


def moment(seconds: float) -> str:
    """In local time, to the minute."""
    return datetime.fromtimestamp(seconds).strftime("%Y-%m-%d %H:%M")


class Entry(Model):
    when: str
    what: str
    why: str = ""
    changed: Differences
    undone: bool = False
    """Those that are come last, and can be redone."""

    @property
    def seconds(self) -> float:
        try:
            return datetime.fromisoformat(self.when.strip()).timestamp()
        except (ValueError, OverflowError, OSError):
            raise InputError.at(("when",), "Write it as 2026-03-14 19:30.") from None


class _History(Model):
    history: tuple[Entry, ...] = ()

    @field_validator(HISTORY)
    @classmethod
    def _undone_last(cls, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        if any(first.undone and not second.undone for first, second in pairwise(entries)):
            raise ValueError("An entry that is `undone` comes before one that stands. Remove it.")
        return entries


def read_history(data: object) -> tuple[Entry, ...]:
    return _History.read({HISTORY: data}).history


@dataclass(frozen=True)
class Career:
    game: AnyGame
    sheet: Sheet
    history: tuple[Entry, ...] = ()
    """The oldest first."""

    @property
    def standing(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.history if not entry.undone)

    def to_undo(self) -> Entry:
        if not self.standing:
            raise CommandError(f"{self.sheet.name}'s history is empty, so nothing was undone.")
        return self.standing[-1]

    def to_redo(self) -> Entry:
        if len(self.standing) == len(self.history):
            raise CommandError(f"{self.sheet.name} has nothing to redo.")
        return self.history[len(self.standing)]

    def after(self, change: Change) -> Self:
        """What was undone can then no longer be redone."""
        changed = differences(self.sheet.written(), change.sheet.written())
        if not (changed or change.noteworthy):
            return self
        entry = Entry(when=moment(time.time()), what=change.what, why=change.why, changed=changed)
        return replace(self, sheet=change.sheet, history=(*self.standing, entry))

    def undone(self) -> Self:
        now = self.sheet.written()
        return self._at(undone(now, self._typed(now, self.to_undo())), len(self.standing) - 1)

    def redone(self) -> Self:
        now = self.sheet.written()
        return self._at(redone(now, self._typed(now, self.to_redo())), len(self.standing) + 1)

    def checked(self) -> tuple[Entry, ...]:
        """The history with every entry read against the sheet of its time, fit to be stored."""
        entries, count = list(self.history), len(self.standing)
        for side, indexes in enumerate((reversed(range(count)), range(count, len(entries)))):
            sheet = self.sheet.written()
            for index in indexes:
                try:
                    when, changed = entries[index].seconds, self._typed(sheet, entries[index])
                except InputError as error:
                    raise error.under(HISTORY, index) from None
                update = {"when": moment(when), "changed": changed}
                entries[index] = entries[index].model_copy(update=update)
                sheet = as_at(sheet, changed, side)
        return tuple(entries)

    def written(self) -> dict[str, Any]:
        return written(self.sheet.written(), self.history)

    def _typed(self, sheet: Fields, entry: Entry) -> Differences:
        """A file's values are text until a sheet has read them."""
        try:
            was, now = (
                read_sheet(self.game, as_at(sheet, entry.changed, side)).written()
                for side in (0, 1)
            )
        except InputError as error:
            raise error.under("changed") from None
        return differences(was, now)

    def _at(self, fields: Fields, standing: int) -> Self:
        marked = (
            e.model_copy(update={"undone": n >= standing}) for n, e in enumerate(self.history)
        )
        return replace(self, sheet=read_sheet(self.game, fields), history=tuple(marked))


def written(sheet: Fields, history: Sequence[Entry]) -> dict[str, Any]:
    """A character's fields in a file."""
    return {**sheet, **({HISTORY: [entry.written() for entry in history]} if history else {})}
