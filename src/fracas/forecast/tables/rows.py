"""A row: what some steps do to any statuses that read alike, and how likely each way is."""

import threading
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from fracas.engine.enumeration import Habit, Policy, outcomes, results
from fracas.engine.game import AnyGame
from fracas.engine.links import Links
from fracas.engine.referee import Role
from fracas.engine.scene import AnyFighter, AnyScene, Fighter, Scene, Turn
from fracas.engine.sheet import Sheet
from fracas.engine.status import Status
from fracas.engine.steps import AnyStep, Steps
from fracas.engine.tactics import Profile, Stakes, Tactics, worth
from fracas.errors import IllegalActionError
from fracas.forecast.tables.tracing import (
    CONDITIONS,
    Cell,
    EscapeError,
    Reads,
    Shift,
    Span,
    Trace,
    Writes,
)

MAX_ROWS = 60_000
"""In one forecast. It is also how many are kept for the next."""


class InexpressibleError(Exception):
    """The tables cannot hold this fight, for the reason given."""


class Lookup(Enum):
    """What a row can hold other than steps."""

    WORTH = "worth"
    INITIATIVE = "initiative"


Task = Steps | Lookup
Ties = tuple[Links, Links]
"""The links from the actor to the target, and back."""
NO_TIES: Ties = ((), ())


class Change(NamedTuple):
    """One way that steps can end."""

    writes: tuple[Writes, ...]
    """To the actor, and to the target if there is one."""
    outs: tuple[bool | None, ...]
    """Whether each is out afterwards; None if it is untouched."""
    ties: Ties
    turn: Turn = Turn.AS_IS
    onward: AnyStep | None = None


@dataclass(frozen=True, eq=False)
class Row:
    reads: tuple[Reads, ...]
    chances: tuple[float, ...]
    outcomes: tuple[Any, ...]
    """In the order of enumeration: each a `Change`, a worth or an initiative score."""
    refused: bool = False
    stakes: Stakes | None = None
    """Set if a choice in it was weighed by these."""


def changed(status: Status, writes: Writes) -> Status:
    values: dict[str, Any] = {}
    for cell, value in writes:
        if cell.condition is not None:
            held = values.get(CONDITIONS, status.conditions)
            values[CONDITIONS] = held | {cell.condition} if value else held - {cell.condition}
        else:
            values[cell.field] = cell.of(status) + value.by if type(value) is Shift else value
    return status.but(**values) if values else status


class _Shelf:
    """The rows known for one task on one or two sheets, by the cells that they match exactly."""

    def __init__(self) -> None:
        self._shapes: dict[tuple[tuple[int, Cell], ...], dict[Hashable, list[Row]]] = {}

    def find(self, statuses: tuple[Status, ...], stakes: Stakes) -> Row | None:
        for shape, rows in list(self._shapes.items()):
            for row in rows.get(tuple([cell.of(statuses[who]) for who, cell in shape]), ()):
                if row.stakes in (None, stakes) and all(
                    span.low <= cell.of(status) <= span.high
                    for status, reads in zip(statuses, row.reads, strict=True)
                    for cell, span in reads.items()
                    if type(span) is Span
                ):
                    return row
        return None

    def add(self, row: Row, statuses: tuple[Status, ...]) -> None:
        shape = tuple(
            (who, cell)
            for who, reads in enumerate(row.reads)
            for cell, value in reads.items()
            if type(value) is not Span or value.low == value.high
        )
        key = tuple([cell.of(statuses[who]) for who, cell in shape])
        self._shapes.setdefault(shape, {}).setdefault(key, []).append(row)


class _Library:
    """Rows outlive a forecast, so that after an edit only the edited fighter's are traced."""

    def __init__(self) -> None:
        self._shelves: dict[Hashable, dict[Ties, _Shelf]] = {}
        self._rows = 0
        self._lock = threading.Lock()

    def shelves(self, key: Hashable) -> dict[Ties, _Shelf]:
        with self._lock:
            return self._shelves.setdefault(key, {})

    def count_row(self) -> None:
        with self._lock:
            self._rows += 1
            if self._rows > MAX_ROWS:
                self._shelves, self._rows = {}, 0


_LIBRARY = _Library()


class Slot:
    """One task on one or two profiles. It finds the row for their statuses, tracing if it must."""

    def __init__(
        self, tactics: Tactics, task: Task, actor: Profile, target: Profile | None
    ) -> None:
        self.game = tactics.game
        self.task = task
        self._sheets = (actor.sheet,) if target is None else (actor.sheet, target.sheet)
        self._habits = tactics.policy(actor, target).habits
        self._stakes = tactics.stakes(actor, target)

    @cached_property
    def _shelves(self) -> dict[Ties, _Shelf]:
        return _LIBRARY.shelves((self.game, self.task, self._sheets, self._habits))

    def row(self, statuses: tuple[Status, ...], ties: Ties = NO_TIES) -> Row:
        shelf = self._shelves.get(ties) or self._shelves.setdefault(ties, _Shelf())
        row = shelf.find(statuses, self._stakes)
        if row is None:
            row = _traced(
                self.game, self.task, self._sheets, statuses, ties, self._habits, self._stakes
            )
            shelf.add(row, statuses)
            _LIBRARY.count_row()
        return row


def _traced(
    game: AnyGame,
    task: Task,
    sheets: tuple[Sheet, ...],
    statuses: tuple[Status, ...],
    ties: Ties,
    habits: tuple[Habit, Habit],
    stakes: Stakes,
) -> Row:
    traces = [Trace(status) for status in statuses]
    weighed: list[Stakes] = []

    def value(judge: Role, before: AnyScene, after: AnyScene) -> float:
        weighed.append(stakes)
        return stakes(judge, before, after)

    while True:
        fighters = [Fighter(s, trace.stand_in()) for s, trace in zip(sheets, traces, strict=True)]
        refused = False
        try:
            try:
                found = _merged(_ways(game, task, fighters, traces, ties, Policy(habits, value)))
            except IllegalActionError:
                untouched = Change(((),) * len(traces), (None,) * len(traces), ties)
                found, refused = {untouched: 1.0}, True
        except EscapeError as escape:
            escape.trace.whole.add(escape.field)
            continue
        reads = tuple(trace.reads for trace in traces)
        kept = tuple(map(_shared, found))
        return Row(reads, tuple(found.values()), kept, refused, stakes if weighed else None)


def _ways(
    game: AnyGame,
    task: Task,
    fighters: list[AnyFighter],
    traces: list[Trace],
    ties: Ties,
    policy: Policy,
) -> Iterable[tuple[Any, Hashable]]:
    actor = fighters[0]
    if task is Lookup.WORTH:
        return [(1, worth(game, actor))]
    if task is Lookup.INITIATIVE:
        scores = results(lambda _, referee: game.initiative(actor, referee), ())
        return [(chance, tuple(map(int, score))) for chance, score in scores]
    other = fighters[1] if len(fighters) > 1 else None
    scene = Scene(game=game, actor=actor, other=other, outgoing=ties[0], incoming=ties[1])
    effects: dict[int, tuple[Writes, bool | None]] = {}

    def effect(trace: Trace, fighter: AnyFighter) -> tuple[Writes, bool | None]:
        if id(fighter) not in effects:
            writes = trace.writes(fighter.status)
            effects[id(fighter)] = writes, bool(game.out(fighter)) if writes else None
        return effects[id(fighter)]

    def change(end: AnyScene) -> Change:
        both = (end.actor,) if end.other is None else (end.actor, end.other)
        writes, outs = zip(*map(effect, traces, both), strict=True)
        return Change(writes, outs, (end.outgoing, end.incoming), end.turn, end.onward)

    return [(chance, change(end)) for chance, end in outcomes(task, scene, policy)]


def _merged(ways: Iterable[tuple[Any, Hashable]]) -> dict[Hashable, float]:
    merged: dict[Hashable, float] = {}
    for chance, outcome in ways:
        merged[outcome] = merged.get(outcome, 0.0) + float(chance)
    return merged


_shared: Callable[[Hashable], Hashable] = lru_cache(maxsize=1 << 14, typed=True)(lambda same: same)
"""Most rows end in the same few ways, so they keep one copy of each."""
