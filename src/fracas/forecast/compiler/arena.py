"""Filling in the rows that the kernel finds missing."""

from fracas.engine.rules.scene import Turn
from fracas.forecast.compiler.image import Image, Kinds, float_bits
from fracas.forecast.compiler.layout import OutgrownError, Test
from fracas.forecast.compiler.rows import (
    MAX_ROWS,
    Change,
    InexpressibleError,
    Lookup,
    Row,
    Shelf,
    Stage,
)
from fracas.forecast.kernel import format as k
from fracas.forecast.matchup import Matchup

ROOMY = 36
"""A layout with this many bits to spare takes on a cell as soon as any other layout does."""
_SCORE_PARTS, _SCORE_BITS = 5, 10

Tests = list[tuple[int, Test]]
"""Each with what it tests: the actor, the target or their ties."""


class Arena:
    """One fight's tables. A new `generation` voids every word that a worker has worked out."""

    def __init__(self, matchup: Matchup) -> None:
        self.image = Image(matchup)
        self.generation = 1
        self._shelf = Shelf(matchup.tactics)
        self._filled: dict[int, Stage] = {}
        self._rows: set[Row] = set()

    def mend(self, fault: int, address: int, words: tuple[int, int, int]) -> None:
        """Supply what the kernel stopped for: a slot's row, or room in a kind's counter."""
        try:
            if fault == k.OVERFLOW:
                kind = next(kind for kind in self.image.kinds if kind.address == address)
                raise kind.layout.overflowed(words[0])
            self._fill(address, words)
        except OutgrownError as outgrown:
            self._grow(outgrown)

    def _grow(self, outgrown: OutgrownError) -> None:
        image = self.image
        grown = {c for c in image.kinds if c.layout is outgrown.layout or c.layout.room >= ROOMY}
        for kind in grown:
            kind.layout.grow(outgrown.cell, outgrown.value, kind.layout is outgrown.layout)
            image.write_layout(kind)
        for address in self._filled:
            if not grown.isdisjoint(image.uses[address][1]):
                image.words[address + k.ROOT] = 0
        image.patches.clear()
        self.generation += 1

    def _fill(self, address: int, words: tuple[int, int, int]) -> None:
        image = self.image
        branch, passed = self._descend(address, words)
        if image.words[branch]:
            return  # another worker met it first
        task, kinds = image.uses[address]
        stage = self._filled.get(address) or task
        if not isinstance(stage, Stage):
            stage = self._shelf.stage(stage, *(kind.profile for kind in kinds))
        self._filled[address] = stage
        statuses = tuple([c.layout.status(word) for c, word in zip(kinds, words, strict=False)])
        row = stage.row(statuses, image.ties(words[k.OF_TIES]))
        self._rows.add(row)
        if len(self._rows) > MAX_ROWS:
            raise InexpressibleError(f"it needs more than {MAX_ROWS:,} table rows")
        tests: Tests = [] if row.ties is None else [(k.OF_TIES, Test(-1, words[2], words[2]))]
        tests += [(of, t) for of, c in enumerate(kinds) for t in c.layout.tests(row.reads[of])]
        child = -self._record(stage, row, kinds, words, tests)
        for of, test in reversed(dict.fromkeys(tests)):
            if (of, *test) not in passed:
                child = image.add((of, *test, child, 0))
        image.patch(branch, child)

    def _descend(self, slot: int, words: tuple[int, ...]) -> tuple[int, set[tuple[int, ...]]]:
        """Where these words leave the slot's tree, and the tests that they pass on the way."""
        table, branch, passed = self.image.words, slot + k.ROOT, set()
        while (node := table[branch]) > 0:
            word = words[table[node]] & table[node + k.NODE_MASK]
            if table[node + k.NODE_LOW] <= word <= table[node + k.NODE_HIGH]:
                passed.add(tuple(table[node : node + k.NODE_YES]))
                branch = node + k.NODE_YES
            else:
                branch = node + k.NODE_NO
        return branch, passed

    def _record(
        self, stage: Stage, row: Row, kinds: Kinds, words: tuple[int, ...], tests: Tests
    ) -> int:
        """Store the row. What it assumes of the words beyond its reads is added to `tests`."""
        if row.refused:
            return self.image.record(k.REFUSAL, 0)
        if type(row.outcomes[0]) is Change:
            return self._change(row.outcomes[0], kinds, words, tests)
        if isinstance(stage.task, Lookup):
            form, encode = k.VALUES, float_bits if stage.task is Lookup.WORTH else _score
            values = [encode(value) for value in row.outcomes]
        else:
            form = k.CHANCE if row.chooser is None else k.CHOICE + row.chooser.value
            values = [self.image.slot(branch, kinds) for branch in row.outcomes]
        pairs = zip(map(float_bits, row.chances), values, strict=True)
        return self.image.record(form, len(values), *(word for pair in pairs for word in pair))

    def _change(self, change: Change, kinds: Kinds, words: tuple[int, ...], tests: Tests) -> int:
        image, deltas, turn, onward = self.image, [0, 0], 0, 0
        for of, kind in enumerate(kinds):
            deltas[of], fixed = kind.layout.delta(change.writes[of], change.outs[of], words[of])
            tests += [(of, test) for test in fixed]
        if change.turn is not Turn.AS_IS:
            if change.turn & ~(Turn.LOSE | Turn.AGAIN):
                raise InexpressibleError("one of its actions moves a fighter in the order")
            turn = k.LOSE * (Turn.LOSE in change.turn) | k.AGAIN * (Turn.AGAIN in change.turn)
        if change.onward and any(plan.most > 1 for plan in kinds[0].profile.plans):
            onward = image.directory(change.onward, kinds[0])
        ties = 0 if change.ties is None else image.ties_word(change.ties) + 1
        then = [image.slot(stage, kinds) for stage in change.then]
        return image.record(
            k.CHANGE, len(then), float_bits(1.0), *deltas, ties, turn, onward, *then
        )


def _score(score: tuple[int, ...]) -> int:
    """An initiative score as one number that sorts the same way."""
    half = 1 << _SCORE_BITS - 1
    if len(score) > _SCORE_PARTS or any(abs(part) >= half for part in score):
        raise InexpressibleError("its initiative scores are too large")
    parts = [part + half for part in score] + [0] * (_SCORE_PARTS - len(score))
    return sum(part << _SCORE_BITS * place for place, part in enumerate(reversed(parts)))
