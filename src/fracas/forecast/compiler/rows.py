"""A row: what one stage of a rule does to any statuses that read alike.

An action is split into its smallest stages, each step's dice apart from what they do. Each stage
reads little, so the rows add up where those of a whole action would multiply.
"""

import threading
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from fracas.engine.rules.enumeration import (
    Decision,
    Habit,
    Policy,
    Spread,
    outcomes,
    results,
    spread,
)
from fracas.engine.rules.game import AnyGame
from fracas.engine.rules.referee import Role
from fracas.engine.rules.scene import AnyScene, Turn
from fracas.engine.rules.sheet import Sheet
from fracas.engine.rules.status import Status
from fracas.engine.rules.steps import AnyStep, Effect, Step, Steps
from fracas.errors import IllegalActionError
from fracas.forecast.compiler.tracing import (
    CONDITIONS,
    NO_TIES,
    Cell,
    EscapeError,
    Reads,
    SceneTrace,
    Shift,
    Span,
    Ties,
    Writes,
)
from fracas.tactics.choosing import Profile, Stakes, Tactics, worth

MAX_ROWS = 120_000
"""In one forecast. It is also how many are kept for the next."""


class InexpressibleError(Exception):
    """The tables cannot hold this fight, for the reason given."""


class Lookup(Enum):
    """What a row can hold other than a rule's effect."""

    WORTH = "worth"
    INITIATIVE = "initiative"


@dataclass(frozen=True)
class Whole:
    """Steps with all their followers, as one stage. Python plays these; the kernel needs none."""

    steps: Steps
    stakes: Stakes


@dataclass(frozen=True)
class _Applied(Effect[AnyScene]):
    step: Step[Any, Any, Any]
    outcome: Hashable

    def apply(self, scene: AnyScene) -> AnyScene:
        applied: AnyScene = self.step.apply(scene, self.outcome)
        return applied


Task = Steps | AnyStep | Whole | Lookup


class Change(NamedTuple):
    writes: tuple[Writes, ...]
    """To the actor, and to the target if there is one."""
    outs: tuple[bool | None, ...]
    """Whether each is out afterwards; None if it is untouched."""
    ties: Ties | None = None
    turn: Turn = Turn.AS_IS
    onward: AnyStep | None = None
    then: "tuple[Stage, ...]" = ()


@dataclass(frozen=True, eq=False, slots=True)
class Row:
    reads: tuple[Reads, ...]
    ties: Ties | None
    """The links that it holds for; None if it holds for any."""
    chances: tuple[float, ...]
    outcomes: tuple[Any, ...]
    """In the order of enumeration: each a `Stage`, a `Change`, a worth or an initiative score."""
    chooser: Role | None = None
    """Set if the outcomes are its options, the default first."""
    refused: bool = False


def changed(status: Status, writes: Writes) -> Status:
    values: dict[str, Any] = {}
    for cell, value in writes:
        if cell.condition is not None:
            held = values.get(CONDITIONS, status.conditions)
            values[CONDITIONS] = held | {cell.condition} if value else held - {cell.condition}
        else:
            values[cell.field] = cell.of(status) + value.by if type(value) is Shift else value
    return status.but(**values) if values else status


class Stage:
    """One task on one or two sheets. It finds the row for their statuses, tracing if it must."""

    __slots__ = ("_book", "_fixed", "_rows", "_successors", "task")

    def __init__(self, book: "Book", task: Task, fixed: Row | None = None) -> None:
        self.task = task
        self._book = book
        self._fixed = fixed
        self._rows: dict[tuple[bool, tuple[tuple[int, Cell], ...]], dict[Hashable, list[Row]]] = {}
        """By which cells they match exactly, then by the values of those."""
        self._successors: dict[Hashable, Stage] = {}

    def row(self, statuses: tuple[Status, ...], ties: Ties = NO_TIES) -> Row:
        return self._fixed or self._known(statuses, ties) or self._traced(statuses, ties)

    def _known(self, statuses: tuple[Status, ...], ties: Ties) -> Row | None:
        for (tied, cells), rows in list(self._rows.items()):
            key = tied and ties, *[cell.of(statuses[who]) for who, cell in cells]
            for row in rows.get(key, ()):
                if all(
                    span.low <= cell.of(status) <= span.high
                    for status, reads in zip(statuses, row.reads, strict=True)
                    for cell, span in reads.items()
                    if type(span) is Span
                ):
                    return row
        return None

    def _traced(self, statuses: tuple[Status, ...], ties: Ties) -> Row:
        trace = SceneTrace(self._book.game, self._book.sheets, statuses, ties)
        while True:
            try:
                ways, refused = list(self._ways(trace, trace.stand_in())), False
            except IllegalActionError:
                ways, refused = [(1.0, self._book.no_change)], True
            except EscapeError as escape:
                escape.trace.whole.add(escape.field)
                continue
            break
        reads, tied = tuple(one.reads for one in trace.statuses), trace.read_ties
        row = Row(reads, ties if tied else None, *_merged(ways), refused=refused)
        cells = tuple(
            (who, cell)
            for who, read in enumerate(reads)
            for cell, value in read.items()
            if type(value) is not Span or value.low == value.high
        )
        key = tied and ties, *[cell.of(statuses[who]) for who, cell in cells]
        self._rows.setdefault((tied, cells), {}).setdefault(key, []).append(row)
        _LIBRARY.count_row()
        return row

    def _ways(self, trace: SceneTrace, scene: AnyScene) -> Iterable[tuple[Any, Hashable]]:
        task, book = self.task, self._book
        if isinstance(task, Step):
            return self._branches(spread(task.resolve, task.assess(scene), (), book.habits))
        if isinstance(task, Effect):
            return [(1, self._change(trace, task.apply(scene)))]
        if isinstance(task, Whole):
            ends = outcomes(task.steps, scene, Policy(book.habits, task.stakes))
            return [(chance, self._change(trace, end)) for chance, end in ends]
        if task is Lookup.WORTH:
            return [(1, worth(book.game, scene.actor))]
        if task is Lookup.INITIATIVE:
            scores = results(lambda _, referee: book.game.initiative(scene.actor, referee), ())
            return [(chance, tuple(map(int, score))) for chance, score in scores]
        return [(1, book.no_change._replace(then=tuple(map(book.stage, task))))]

    def _branches(self, ways: Spread) -> list[tuple[Any, "Stage"]]:
        return [
            (p, self._choice(end) if isinstance(end, Decision) else self._applied(end.outcome))
            for p, end in ways
        ]

    def _choice(self, decision: Decision) -> "Stage":
        if decision not in self._successors:
            options = (_merged(self._branches(ways)) for _, ways in decision.branches)
            stages = tuple(self._unconditional(*option) for option in options)
            self._successors[decision] = self._unconditional(
                (1.0,) * len(stages), stages, decision.who
            )
        return self._successors[decision]

    def _unconditional(
        self, chances: tuple[float, ...], stages: tuple[Any, ...], chooser: Role | None = None
    ) -> "Stage":
        if len(stages) == 1:
            only: Stage = stages[0]
            return only
        reads: tuple[Reads, ...] = tuple({} for _ in self._book.sheets)
        return Stage(self._book, self.task, Row(reads, None, chances, stages, chooser))

    def _applied(self, outcome: Hashable) -> "Stage":
        if (outcome,) not in self._successors:
            assert isinstance(self.task, Step)
            self._successors[outcome,] = Stage(self._book, _Applied(self.task, outcome))
        return self._successors[outcome,]

    def _change(self, trace: SceneTrace, end: AnyScene) -> Change:
        writes, outs = trace.writes(end)
        then = tuple(map(self._book.stage, end.then))
        return Change(writes, outs, trace.new_ties(end), end.turn, end.onward, then)


def _merged(ways: Iterable[tuple[Any, Hashable]]) -> tuple[tuple[float, ...], tuple[Any, ...]]:
    merged: dict[Hashable, float] = {}
    for chance, outcome in ways:
        merged[outcome] = merged.get(outcome, 0.0) + float(chance)
    return tuple(merged.values()), tuple(merged)


class Book:
    """The stages of one or two sheets."""

    def __init__(self, game: AnyGame, sheets: tuple[Sheet, ...], habits: tuple[Habit, Habit]):
        self.game = game
        self.sheets = sheets
        self.habits = habits
        self.no_change = Change(((),) * len(sheets), (None,) * len(sheets))
        self._stages: dict[Task, Stage] = {}

    def stage(self, task: Task) -> Stage:
        return self._stages.setdefault(task, Stage(self, task))


class _Library:
    """Books outlive a forecast, so that after an edit only the edited fighter's rows are traced."""

    def __init__(self) -> None:
        self._books: dict[Hashable, Book] = {}
        self._rows = 0
        self._lock = threading.Lock()

    def book(self, game: AnyGame, sheets: tuple[Sheet, ...], habits: tuple[Habit, Habit]) -> Book:
        with self._lock:
            return self._books.setdefault((game, sheets, habits), Book(game, sheets, habits))

    def count_row(self) -> None:
        with self._lock:
            self._rows += 1
            if self._rows > MAX_ROWS:
                self._books, self._rows = {}, 0


_LIBRARY = _Library()


class Shelf:
    """The books that one fight uses."""

    def __init__(self, tactics: Tactics) -> None:
        self._tactics = tactics
        self._books: dict[tuple[Profile, ...], Book] = {}

    def stage(self, task: Task, *profiles: Profile) -> Stage:
        if profiles not in self._books:
            sheets, habits = (
                tuple(p.sheet for p in profiles),
                (profiles[0].habit, profiles[-1].habit),
            )
            self._books[profiles] = _LIBRARY.book(self._tactics.game, sheets, habits)
        return self._books[profiles].stage(task)

    def whole(self, steps: Steps, *profiles: Profile) -> Stage:
        return self.stage(Whole(steps, self._tactics.stakes(profiles[0], profiles[-1])), *profiles)
