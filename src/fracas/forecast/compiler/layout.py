"""A status as one machine word. Only the cells that have been seen to change get bits."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from fracas.engine.rules.status import Status
from fracas.forecast.compiler.rows import InexpressibleError, changed
from fracas.forecast.compiler.tracing import CONDITIONS, Cell, Reads, Shift, Span, Writes, counters
from fracas.forecast.kernel.format import OUT

BITS = OUT.bit_length() - 1
SPARE_BITS = 7
"""Room that a cell gets beyond its needs, while there is any, so that it seldom outgrows it."""
MOST_EXPECTED = 12
"""Cells that a new layout gets in advance."""

_EXPECTED: dict[type, dict[Cell, None]] = {}
"""By kind of status, the cells that have changed in earlier fights, the first to do so first.

Laying them out in advance spares a forecast its restarts, and has no bearing on its result.
"""


class OutgrownError(Exception):
    """A cell needs more bits than its layout gives it."""

    def __init__(self, layout: "Layout", cell: Cell, value: Any) -> None:
        self.layout = layout
        self.cell = cell
        self.value = value


class Test(NamedTuple):
    """Passes if `low <= word & mask <= high`."""

    mask: int
    low: int
    high: int


@dataclass(frozen=True)
class _Place:
    shift: int
    width: int
    bias: int = 0
    """Added to a counter so that it can go below zero. The bit above it catches overflow."""

    @property
    def mask(self) -> int:
        return (1 << self.width) - 1 << self.shift


class Layout:
    """For one kind of fighter. A cell without bits has the value that it started with."""

    def __init__(self, start: Status) -> None:
        self.start = start
        self._counters = counters(start)
        self._needs: dict[Cell, int] = {}
        self._unused: set[Cell] = set()
        """Cells taken on from other layouts that have not changed here yet."""
        self._places: dict[Cell, _Place] = {}
        self._values: dict[Cell, list[Hashable]] = {}
        self._codes: dict[Cell, dict[Hashable, int]] = {}
        self._statuses: dict[int, Status] = {}
        self.room = BITS
        self.overflow = 0
        """The bits that are set when a counter leaves its range."""
        self.pool = 0
        """The bits of its fullest counter, of which keys see only the values that rules test."""
        for cell in list(_EXPECTED.get(type(start), ()))[:MOST_EXPECTED]:
            self.grow(cell, cell.of(start), needed=False)

    def first_word(self, out: bool) -> int:
        places = self._places.items()
        return (
            sum(self._code(c, c.of(self.start)) << place.shift for c, place in places) | OUT * out
        )

    def status(self, word: int) -> Status:
        def value(cell: Cell, place: _Place) -> Hashable:
            code = (word & place.mask) >> place.shift
            if cell.condition is not None:
                return bool(code)
            return code - place.bias if place.bias else self._values[cell][code]

        if word not in self._statuses:
            writes = tuple((cell, value(cell, place)) for cell, place in self._places.items())
            self._statuses[word] = changed(self.start, writes)
        return self._statuses[word]

    def delta(self, writes: Writes, out: bool | None, word: int) -> tuple[int, list[Test]]:
        """What to add to this word, and what another must share with it for the same to hold."""
        delta, fixed = 0, []
        if out is not None:
            delta, fixed = OUT * out - (word & OUT), [OUT]
        for cell, value in writes:
            place = self._places.get(cell)
            if cell in self._unused and value != cell.of(self.start):
                self._unused.remove(cell)
            if type(value) is Shift:
                if place is None or abs(value.by) >= place.bias:
                    raise OutgrownError(self, cell, value.by)
                delta += value.by << place.shift
            elif place is not None:
                delta += (self._code(cell, value) << place.shift) - (word & place.mask)
                fixed.append(place.mask)
            elif value != cell.of(self.start):
                raise OutgrownError(self, cell, value)
        return delta, [Test(mask, word & mask, word & mask) for mask in fixed]

    def tests(self, reads: Reads) -> Iterator[Test]:
        """What a word must pass for a row with these reads to hold."""
        for cell, value in reads.items():
            if (place := self._places.get(cell)) is None:
                if cell == (CONDITIONS, None):
                    flags = (c for c in self._places if c.condition is not None)
                    yield from self.tests({flag: flag.condition in value for flag in flags})
            elif type(value) is Span:
                low = int(max(0, value.low + place.bias))
                high = int(min(2 * place.bias - 1, value.high + place.bias))
                yield Test(place.mask, low << place.shift, high << place.shift)
            else:
                code = self._code(cell, value) << place.shift
                yield Test(place.mask, code, code)

    def overflowed(self, word: int) -> OutgrownError:
        """A borrow can spoil the counters above, so it blames the lowest."""
        return next(
            OutgrownError(self, cell, 2 * place.bias)
            for cell, place in self._places.items()
            if place.bias and word >> place.shift + place.width & 1
        )

    def grow(self, cell: Cell, value: Any, needed: bool) -> None:
        """Make room for a value, or if not `needed`, in case. Every word made before is void."""
        if not needed and cell not in self._needs:
            self._unused.add(cell)
        _EXPECTED.setdefault(type(self.start), {})[cell] = None
        values = [cell.of(self.start), value]
        if cell.condition is not None:
            need = 1
        elif cell.field in self._counters:
            need = max(abs(v) for v in values).bit_length() + 1
        else:
            need = max(1, max(self._interned(cell, v) for v in values).bit_length())
        self._needs[cell] = max(need, self._needs.get(cell, 0))
        self._arrange()

    def _code(self, cell: Cell, value: Any) -> int:
        place = self._places[cell]
        if cell.condition is not None:
            return int(value)
        code: int = value + place.bias if place.bias else self._interned(cell, value)
        if not 0 <= code < 1 << place.width:
            raise OutgrownError(self, cell, value)
        return code

    def _interned(self, cell: Cell, value: Hashable) -> int:
        codes = self._codes.setdefault(cell, {})
        if value not in codes:
            codes[value] = len(codes)
            self._values.setdefault(cell, []).append(value)
        return codes[value]

    def _arrange(self) -> None:
        for cell, codes in self._codes.items():
            self._needs[cell] = max(1, (len(codes) - 1).bit_length())
        growing = {
            c for c in self._needs if c.condition is None and type(c.of(self.start)) is not bool
        }
        pools = [cell for cell in self._needs if cell.field in self._counters]
        self.room = BITS - len(pools) - sum(self._needs.values())
        if self.room < 0 and self._unused:
            for cell in self._unused:
                del self._needs[cell]
                self._codes.pop(cell, None)
                self._values.pop(cell, None)
            self._unused.clear()
            return self._arrange()
        if self.room < 0:
            raise InexpressibleError(
                f"a fighter's status changes in more ways than {BITS} bits hold"
            )
        spare = min(SPARE_BITS, self.room // max(1, len(growing)))
        self._places, self._statuses, self.overflow, shift = {}, {}, 0, 0
        for cell, need in self._needs.items():
            width, counter = need + spare * (cell in growing), cell in pools
            self._places[cell] = _Place(shift, width, counter << width - 1)
            self.overflow |= counter << shift + width
            shift += width + counter
        fullest = max(pools, key=lambda cell: cell.of(self.start), default=None)
        self.pool = 0 if fullest is None else self._places[fullest].mask
        return None
