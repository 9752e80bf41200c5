"""A status as one machine word. Only the cells that have been seen to change get bits."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from fracas.engine.status import Status
from fracas.forecast.tables.rows import InexpressibleError, changed
from fracas.forecast.tables.tracing import CONDITIONS, Cell, Reads, Shift, Span, Writes, counters

OUT = 1 << 62
"""Set in the word of a fighter who is out."""
BITS = 62
SPARE_BITS = 4
"""Room that a cell gets beyond its needs, while there is any, so that it seldom outgrows it."""


class OutgrownError(Exception):
    """A cell needs more bits. The layout has changed, so every word made with it is void."""


class Test(NamedTuple):
    """Passes if `low <= word & mask <= high`."""

    mask: int
    low: int
    high: int
    counter: Cell | None = None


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
    """A cell without bits has, for each fighter, the value that the fighter started with."""

    def __init__(self, starts: list[Status]) -> None:
        self._starts = starts
        self._counters = counters(starts[0])
        self._needs: dict[Cell, int] = {}
        self._places: dict[Cell, _Place] = {}
        self._values: dict[Cell, list[Hashable]] = {}
        self._codes: dict[Cell, dict[Hashable, int]] = {}
        self.overflow = 0
        """The bits that are set when a counter leaves its range."""

    def word(self, status: Status, out: bool) -> int:
        codes = (self._code(c, c.of(status)) << place.shift for c, place in self._places.items())
        return sum(codes) | OUT * out

    def status(self, word: int, start: Status) -> Status:
        def value(cell: Cell, place: _Place) -> Hashable:
            code = (word & place.mask) >> place.shift
            if cell.condition is not None:
                return bool(code)
            return code - place.bias if place.bias else self._values[cell][code]

        return changed(start, tuple((c, value(c, place)) for c, place in self._places.items()))

    def update(self, writes: Writes, out: bool | None, start: Status) -> tuple[int, int]:
        """The `keep` and `add` that turn a word into `(word & keep) + add`."""
        keep, add = (-1, 0) if out is None else (~OUT, OUT * out)
        for cell, value in writes:
            place = self._places.get(cell)
            if place is None and type(value) is not Shift and value == cell.of(start):
                continue
            if type(value) is Shift:
                if place is None or abs(value.by) >= place.bias:
                    raise self._outgrown(cell, value.by)
                add += value.by << place.shift
            elif place is None:
                raise self._outgrown(cell, value)
            else:
                keep &= ~place.mask
                add += self._code(cell, value) << place.shift
        return keep, add

    def tests(self, reads: Reads) -> Iterator[Test]:
        """What a word must pass for a row with these reads to hold."""
        for cell, value in reads.items():
            if cell == Cell(CONDITIONS):
                flags = (c for c in self._places if c.condition is not None)
                yield from self.tests({flag: flag.condition in value for flag in flags})
            elif (place := self._places.get(cell)) is None:
                continue
            elif type(value) is Span:
                low = int(max(0, value.low + place.bias))
                high = int(min(2 * place.bias - 1, value.high + place.bias))
                yield Test(place.mask, low << place.shift, high << place.shift, cell)
            else:
                code = self._code(cell, value) << place.shift
                yield Test(place.mask, code, code)

    def widen_counters(self, word: int) -> None:
        """After an overflow. A borrow can spoil the counters above, so take the lowest."""
        cell, place = next(
            (cell, place)
            for cell, place in self._places.items()
            if place.bias and word >> place.shift + place.width & 1
        )
        self._outgrown(cell, 2 * place.bias)

    def _code(self, cell: Cell, value: Any) -> int:
        place = self._places[cell]
        if cell.condition is not None:
            return int(value)
        code: int = value + place.bias if place.bias else self._interned(cell, value)
        if not 0 <= code < 1 << place.width:
            raise self._outgrown(cell, value)
        return code

    def _interned(self, cell: Cell, value: Hashable) -> int:
        codes = self._codes.setdefault(cell, {})
        if value not in codes:
            codes[value] = len(codes)
            self._values.setdefault(cell, []).append(value)
        return codes[value]

    def _outgrown(self, cell: Cell, value: Any) -> OutgrownError:
        values = [value, *(cell.of(start) for start in self._starts)]
        if cell.condition is not None:
            need = 1
        elif cell.field in self._counters:
            need = max(abs(v) for v in values).bit_length() + 1
        else:
            need = max(1, max(self._interned(cell, v) for v in values).bit_length())
        self._needs[cell] = max(need, self._needs.get(cell, 0))
        self._arrange()
        return OutgrownError()

    def _arrange(self) -> None:
        growing = [cell for cell in self._needs if cell.condition is None]
        guards = sum(cell.field in self._counters for cell in growing)
        room = BITS - guards - sum(self._needs.values())
        if room < 0:
            raise InexpressibleError(f"its statuses change in more ways than {BITS} bits hold")
        spare = min(SPARE_BITS, room // max(1, len(growing)))
        self._places, self.overflow, shift = {}, 0, 0
        for cell, need in self._needs.items():
            width = need + spare * (cell.condition is None)
            counter = cell.field in self._counters
            self._places[cell] = _Place(shift, width, counter << width - 1)
            self.overflow |= counter << shift + width
            shift += width + counter
