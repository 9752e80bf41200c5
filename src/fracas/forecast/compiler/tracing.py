"""Statuses that record what a rule reads, so that a row's key is no wider than it must be.

A rule that only asks `health - 6 <= 0` gives one row for every health above 6, holding the change
"−6". No game has to declare its counters or bands, and none can declare them wrongly.
"""

import math
import operator
from collections.abc import Callable, Hashable, Iterator, Set
from dataclasses import fields
from functools import cache
from typing import Any, NamedTuple, get_type_hints

from fracas.engine.rules.game import AnyGame
from fracas.engine.rules.links import Links
from fracas.engine.rules.scene import AnyFighter, AnyScene, Fighter, Scene
from fracas.engine.rules.sheet import Sheet
from fracas.engine.rules.status import Status

CONDITIONS = "conditions"

Ties = tuple[Links, Links]
"""The links from the actor to the target, and back."""
NO_TIES: Ties = ((), ())


class Cell(NamedTuple):
    """A part of a status: a field, or with `condition`, whether it has that one."""

    field: str
    condition: str | None = None

    def of(self, status: Status) -> Any:
        if self.condition is None:
            return getattr(status, self.field)
        return self.condition in status.conditions


class Span(NamedTuple):
    """The values of a counter that a row holds for, both ends included."""

    low: float
    high: float


class Shift(NamedTuple):
    """A change to a counter."""

    by: int


Reads = dict[Cell, Any]
"""In the order of reading: each cell's value, or for a counter, its `Span`."""
Writes = tuple[tuple[Cell, Hashable], ...]
"""Each cell's new value, or for a counter, perhaps a `Shift`."""


class EscapeError(Exception):
    """A stand-in was hashed, so it might outlive its trace in a cache. Trace again without it."""

    def __init__(self, trace: "Trace", field: str) -> None:
        self.trace = trace
        self.field = field


def counters(status: Status) -> frozenset[str]:
    """The names of its whole-number fields."""
    kind: type = type(status)
    return _counters(kind)


@cache
def _counters(kind: type) -> frozenset[str]:
    return frozenset(name for name, hint in get_type_hints(kind).items() if hint is int)


class Trace:
    """What one run of a rule has read of one status."""

    def __init__(self, status: Status) -> None:
        self.status = status
        self.reads: Reads = {}
        self.whole: set[str] = set()
        """Fields that are handed over as they are, not as stand-ins."""
        self._counters = counters(status)

    def stand_in(self) -> Status:
        self.reads = {}
        kind: type = type(self.status)
        traced: Status = object.__new__(_traced_type(kind))
        traced.__dict__["_trace"] = self
        return traced

    def read(self, field: str) -> Any:
        if field not in self.whole:
            if field in self._counters:
                return Counter(self, field, 0)
            if field == CONDITIONS:
                return Conditions(self, frozenset(), frozenset())
        return self.pin(field)

    def pin(self, field: str) -> Any:
        """Read a field whole."""
        value = self.status.__dict__[field]
        self.reads[Cell(field)] = Span(value, value) if field in self._counters else value
        return value

    def below(self, field: str, limit: int) -> bool:
        """Compare a counter, narrowing its span to the side that it is on."""
        cell = Cell(field)
        low, high = self.reads.get(cell, (-math.inf, math.inf))
        under: bool = self.status.__dict__[field] < limit
        self.reads[cell] = Span(low, min(high, limit - 1)) if under else Span(max(low, limit), high)
        return under

    def has(self, condition: str) -> bool:
        held = self.reads[Cell(CONDITIONS, condition)] = condition in self.status.conditions
        return held

    def writes(self, status: Status) -> Writes:
        """How a status that came from this trace's stand-in differs from it."""
        values = status.__dict__
        if values.get("_trace") is not self:
            values = {field.name: getattr(status, field.name) for field in fields(status)}
        found: list[tuple[Cell, Hashable]] = []
        for field in sorted(values.keys() - {"_trace"}):
            if field == CONDITIONS:
                found += self._condition_writes(values[field])
            elif (value := self._written(field, values[field])) is not _SAME:
                found.append((Cell(field), value))
        return tuple(found)

    def _written(self, field: str, value: Any) -> Any:
        if type(value) is Counter:
            if value.trace is self and value.field == field:
                return Shift(value.offset) if value.offset else _SAME
            value = int(value)
        known = Span(value, value) if field in self._counters else value
        return _SAME if self.reads.get(Cell(field), _SAME) == known else value

    def _condition_writes(self, value: Any) -> list[tuple[Cell, Hashable]]:
        if type(value) is Conditions and value.trace is self:
            added, removed = value.added, value.removed
        else:
            before, after = self.pin(CONDITIONS), frozenset(value)
            added, removed = after - before, before - after
        changes = ((Cell(CONDITIONS, name), name in added) for name in sorted(added | removed))
        return [(cell, held) for cell, held in changes if self.reads.get(cell) is not held]


_SAME = object()


class SceneTrace:
    """What one run of a rule has read of a scene's statuses and links."""

    def __init__(
        self, game: AnyGame, sheets: tuple[Sheet, ...], statuses: tuple[Status, ...], ties: Ties
    ) -> None:
        self._game = game
        self._sheets = sheets
        self._ties = ties
        self.statuses = [Trace(status) for status in statuses]
        self.read_ties = False

    def stand_in(self) -> AnyScene:
        self.read_ties = False
        fighters = [
            Fighter(s, t.stand_in()) for s, t in zip(self._sheets, self.statuses, strict=True)
        ]
        scene: AnyScene = object.__new__(_TracedScene)
        other = fighters[1] if len(fighters) > 1 else None
        scene.__dict__.update(_trace=self, game=self._game, actor=fighters[0], other=other)
        return scene

    def read(self, field: str) -> Links:
        self.read_ties = True
        return self._ties[field == "incoming"]

    def writes(self, end: AnyScene) -> tuple[tuple[Writes, ...], tuple[bool | None, ...]]:
        """What was done to each fighter, and whether it is out; None if it is untouched."""
        both: list[AnyFighter] = [end.actor] if end.other is None else [end.actor, end.other]
        writes = tuple([t.writes(f.status) for t, f in zip(self.statuses, both, strict=True)])
        outs = [bool(self._game.out(f)) if w else None for f, w in zip(both, writes, strict=True)]
        return writes, tuple(outs)

    def new_ties(self, end: AnyScene) -> Ties | None:
        if "outgoing" not in end.__dict__ and "incoming" not in end.__dict__:
            return None
        self.read_ties = True
        return None if (end.outgoing, end.incoming) == self._ties else (end.outgoing, end.incoming)


class _Field:
    """Stands behind a field until a rule sets it, which hides this."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, holder: object, owner: type) -> Any:
        return self if holder is None else holder.__dict__["_trace"].read(self._name)


_TracedScene = type("Scene", (Scene,), {name: _Field(name) for name in ("outgoing", "incoming")})


@cache
def _traced_type(kind: type) -> type:
    names = [field.name for field in fields(kind)]

    def equal(self: Status, other: object) -> bool:
        return isinstance(other, kind) and all(getattr(self, n) == getattr(other, n) for n in names)

    members = {name: _Field(name) for name in names}
    return type(kind.__name__, (kind,), {**members, "__eq__": equal, "__hash__": kind.__hash__})


class Counter:
    """A whole-number field plus a constant. Comparing it notes a band; other uses pin it."""

    __slots__ = ("field", "offset", "trace")

    def __init__(self, trace: Trace, field: str, offset: int) -> None:
        self.trace = trace
        self.field = field
        self.offset = offset

    def __index__(self) -> int:
        value: int = self.trace.pin(self.field) + self.offset
        return value

    __int__ = __index__

    def __add__(self, other: Any) -> Any:
        if isinstance(other, int):
            return Counter(self.trace, self.field, self.offset + other)
        return int(self) + other

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __lt__(self, other: Any) -> Any:
        if isinstance(other, int):
            return self.trace.below(self.field, other - self.offset)
        return int(self) < other

    def __le__(self, other: Any) -> Any:
        return self < other + 1 if isinstance(other, int) else int(self) <= other

    def __gt__(self, other: Any) -> bool:
        return not self <= other

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        return self <= other and self >= other if isinstance(other, int) else int(self) == other

    def __bool__(self) -> bool:
        return self != 0

    def __hash__(self) -> int:
        raise EscapeError(self.trace, self.field)

    def __getattr__(self, name: str) -> Any:
        return getattr(int(self), name)


def _pinning(operation: Callable[..., Any], reflected: bool = False) -> Callable[..., Any]:
    if reflected:
        return lambda counter, other: operation(other, int(counter))
    return lambda counter, *others: operation(int(counter), *others)


for _name in ("sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or", "lshift", "rshift"):
    _operation = getattr(operator, f"__{_name}__")
    setattr(Counter, f"__r{_name}__", _pinning(_operation, reflected=True))
    if _name != "sub":
        setattr(Counter, f"__{_name}__", _pinning(_operation))
for _operation in (operator.neg, operator.pos, abs, float, divmod, round, format, repr, str):
    setattr(Counter, f"__{_operation.__name__}__", _pinning(_operation))


class Conditions(Set[str]):
    """A status's conditions, with some added and removed. Only a test of one reads it."""

    def __init__(self, trace: Trace, added: frozenset[str], removed: frozenset[str]) -> None:
        self.trace = trace
        self.added = added
        self.removed = removed

    def __contains__(self, condition: object) -> bool:
        if condition in self.added or condition in self.removed:
            return condition in self.added
        return isinstance(condition, str) and self.trace.has(condition)

    def __or__(self, other: Set[Any]) -> "Conditions":
        more = frozenset(other)
        return Conditions(self.trace, self.added | more, self.removed - more)

    def __sub__(self, other: Set[Any]) -> "Conditions":
        fewer = frozenset(other)
        return Conditions(self.trace, self.added - fewer, self.removed | fewer)

    def __iter__(self) -> Iterator[str]:
        return iter(self._whole())

    def __len__(self) -> int:
        return len(self._whole())

    def __hash__(self) -> int:
        raise EscapeError(self.trace, CONDITIONS)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._whole(), name)

    @classmethod
    def _from_iterable(cls, items: Any) -> frozenset[Any]:
        return frozenset(items)

    def _whole(self) -> frozenset[str]:
        whole: frozenset[str] = (self.trace.pin(CONDITIONS) | self.added) - self.removed
        return whole
