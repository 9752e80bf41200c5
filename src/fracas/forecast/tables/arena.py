"""The kernel's tables for one fight: an array of words that grows as rows are found missing."""

import struct
from array import array
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from fracas.engine.actions import Aim, Spend
from fracas.engine.initiative import groups
from fracas.engine.links import Links
from fracas.engine.scene import Turn
from fracas.engine.status import Moment, Status
from fracas.engine.tactics import Plan, Profile
from fracas.engine.upkeep import TendLinks, TurnSteps
from fracas.forecast.matchup import Matchup
from fracas.forecast.tables import kernel as k
from fracas.forecast.tables.chance import alias_columns
from fracas.forecast.tables.layout import Layout, OutgrownError, Test
from fracas.forecast.tables.rows import (
    MAX_ROWS,
    Change,
    InexpressibleError,
    Lookup,
    Row,
    Slot,
    Task,
    Ties,
)

_AIMS = {Aim.SELF: k.AIM_SELF, Aim.FOE: k.AIM_FOE, Aim.ALLY: k.AIM_ALLY, Aim.LINKED: k.AIM_LINKED}
_IDLE = (-1, 0, -1, 0, 0, 0, 0)
_SCORE_PARTS, _SCORE_BITS = 5, 10


@dataclass(frozen=True)
class _Kind:
    """Fighters that share rows: they are alike, and start alike."""

    profile: Profile
    start: Status


@dataclass
class _Filled:
    """A slot that has rows."""

    slot: Slot
    kinds: tuple[_Kind, ...]
    tests: set[tuple[int, Test]] = field(default_factory=set)


def _bits(number: float) -> int:
    bits: int = struct.unpack("q", struct.pack("d", number))[0]
    return bits


class Arena:
    """Workers copy `words`, then keep up through `patches`, until `generation` changes."""

    def __init__(self, matchup: Matchup) -> None:
        self._matchup = matchup
        members = matchup.fight.members
        self._kind_of = [_Kind(matchup.tactics.profiles[n], m.status) for n, m in members.items()]
        self._kinds = list(dict.fromkeys(self._kind_of))
        self._layout = Layout([kind.start for kind in self._kinds])
        self._links: list[Links] = [()]
        self._slots: dict[Hashable, Slot] = {}
        self._rows: set[Row] = set()
        self.generation = 0
        self._lay_out()

    def mend(self, fault: int, address: int, words: tuple[int, int], ties: int) -> None:
        """Supply what the kernel stopped for."""
        if fault == k.OVERFLOW:
            self._layout.widen_counters(words[0])
        else:
            with suppress(OutgrownError):
                return self._fill(address, words, ties)
        return self._lay_out()

    # What is there from the start

    def _lay_out(self) -> None:
        self.generation += 1
        self.words = array("q", [0] * k.HEADER)
        self.patches: list[int] = []
        self._records: dict[tuple[int, ...], int] = {}
        self._outcomes: dict[Hashable, int] = {}
        self._directories: dict[tuple[Task, _Kind], int] = {}
        self._uses: dict[int, tuple[Task, tuple[_Kind, ...]]] = {}
        self._filled: dict[int, _Filled] = {}
        addresses = {kind: self._add_kind(kind) for kind in self._kinds}
        places = {kind: index * k.SLOT for index, kind in enumerate(self._kinds)}
        matchup, fight = self._matchup, self._matchup.fight
        number = {name: index for index, name in enumerate(fight.members)}
        rolling, rules = groups(fight), fight.game.initiative_rules()
        group_of = {name: index for index, group in enumerate(rolling) for name in group}
        first_ties = [
            word
            for a, b in fight.links
            for word in (number[a], number[b], self._ties(matchup.ties(a, b)))
        ]
        queue = [
            number[turn.name] | k.UNDER_WAY * turn.under_way | k.ANOTHER_GO * turn.another_go
            for turn in matchup.turns_left or ()
        ]
        plans = [plan for kind in self._kinds for plan in kind.profile.plans]
        idle = self._record(_IDLE)
        header = {
            k.FIGHTERS: len(number),
            k.SIDES: len(fight.sides),
            k.GROUPS: len(rolling),
            k.ROLLED: not fight.fixed_order,
            k.REROLL_TIES: rules.reroll_ties,
            k.EACH_ROUND: rules.each_round,
            k.ENDS_ROUNDS: bool(fight.game.end_round),
            k.REACHES_OUT: bool(fight.game.end_round)
            or any(p.action.aim is Aim.ALLY for p in plans),
            k.WATCHED: k.OUT | self._layout.overflow,
            k.ALONE: len(self._kinds) * k.SLOT,
            k.IDLE_ROW: self._record((1, 1, 0, 0, 0, idle, idle, 0)),
            k.FIRST_TURNS: -1 if matchup.turns_left is None else len(queue),
            k.KINDS: self._add(addresses[kind] for kind in self._kind_of),
            k.PLACES: self._add(places[kind] for kind in self._kind_of),
            k.SIDES_OF: self._add(fight.sides.index(m.side) for m in fight.members.values()),
            k.GROUPS_OF: self._add(group_of[name] for name in number),
            k.FIRST_WORDS: self._add(
                self._layout.word(m.status, fight.is_out(name)) for name, m in fight.members.items()
            ),
            k.FIRST_TIES: self._add([*first_ties, -1]),
            k.FIRST_ORDER: self._add(number[name] for name in fight.order),
            k.FIRST_QUEUE: self._add(queue),
        }
        for offset, word in header.items():
            self.words[offset] = word

    def _add_kind(self, kind: _Kind) -> int:
        turn = TurnSteps.of(self._matchup.fight.game)
        moments = (Moment.START, Moment.END, None)
        tending = [self._directory((TendLinks(moment),), kind) for moment in moments]
        plans = [word for plan in kind.profile.plans for word in self._plan(plan, kind)]
        own: list[Task] = [turn.start, turn.end, turn.while_out, turn.start_again, turn.end_again]
        own += [self._matchup.fight.game.end_round, Lookup.WORTH, Lookup.INITIATIVE]
        slots = [self._add_slot(task, (kind,)) for task in own]
        profile = kind.profile
        self._add([*tending, profile.smart, _bits(profile.danger), len(profile.plans), *plans])
        return slots[0]

    def _plan(self, plan: Plan, kind: _Kind) -> tuple[int, ...]:
        spend = self._add_slot((Spend(plan.action),), (kind,))
        aim = _AIMS[plan.action.aim]
        return self._directory(plan.steps, kind), spend, aim, plan.fewest, plan.most

    def _directory(self, task: Task, kind: _Kind) -> int:
        if (task, kind) not in self._directories:
            self._directories[task, kind] = len(self.words)
            for target in self._kinds:
                self._add_slot(task, (kind, target))
            self._add_slot(task, (kind,))
        return self._directories[task, kind]

    def _add_slot(self, task: Task, kinds: tuple[_Kind, ...]) -> int:
        address = self._add([0] * k.SLOT)
        self._uses[address] = task, kinds
        return address

    # Filling a row

    def _fill(self, address: int, words: tuple[int, int], ties: int) -> None:
        branch, passed = self._descend(address, (*words, ties))
        if self.words[branch]:
            return  # another worker met it first
        filled = self._filled.get(address) or self._open(address)
        statuses = tuple(
            self._layout.status(w, c.start) for c, w in zip(filled.kinds, words, strict=False)
        )
        links = self._links[ties & (1 << k.TIE_BITS) - 1], self._links[ties >> k.TIE_BITS]
        row = filled.slot.row(statuses, links)
        self._rows.add(row)
        if len(self._rows) > MAX_ROWS:
            raise InexpressibleError(f"it needs more than {MAX_ROWS:,} table rows")
        tests = [(of, test) for of, r in enumerate(row.reads) for test in self._layout.tests(r)]
        child = -self._row(row, filled, links)
        linked = [(k.OF_TIES, Test(-1, ties, ties))] if len(statuses) > 1 else []
        for of, test in reversed(linked + tests):
            if (of, *test[:3]) not in passed:
                child = self._add((of, *test[:3], child, 0))
        self._patch(branch, child)
        if not filled.tests.issuperset(tests):
            filled.tests.update(tests)
            self._widen_key(address, filled)

    def _open(self, address: int) -> _Filled:
        task, kinds = self._uses[address]
        actor, target = kinds[0].profile, kinds[1].profile if len(kinds) > 1 else None
        slot = Slot(self._matchup.tactics, task, actor, target)
        self._filled[address] = _Filled(self._slots.setdefault((task, actor, target), slot), kinds)
        return self._filled[address]

    def _descend(self, slot: int, words: tuple[int, ...]) -> tuple[int, set[tuple[int, ...]]]:
        """Where these words leave the slot's tree, and the tests that they pass on the way."""
        branch, passed = slot + k.ROOT, set()
        while (node := self.words[branch]) > 0:
            of, mask, low, high = test = tuple(self.words[node : node + k.NODE_YES])
            if low <= words[of] & mask <= high:
                passed.add(test)
                branch = node + k.NODE_YES
            else:
                branch = node + k.NODE_NO
        return branch, passed

    def _widen_key(self, address: int, filled: _Filled) -> None:
        """Cover every test. The fullest counter is capped just past its highest test."""
        for who, kind in enumerate(filled.kinds):
            tests = [test for of, test in filled.tests if of == who]
            counters = {(t.counter.of(kind.start), t.counter, t.mask) for t in tests if t.counter}
            pool = max(counters)[2] if counters else 0
            caps = (
                t.low if t.high == pool else t.high + (pool & -pool)
                for t in tests
                if t.mask == pool
            )
            part = address + who * k.TARGET_PART
            self._patch(part + k.MASK, sum({test.mask for test in tests}) - pool)
            self._patch(part + k.POOL, pool)
            self._patch(part + k.CAP, max(caps, default=0))

    def _row(self, row: Row, filled: _Filled, ties: Ties) -> int:
        touches, updates = 0, set()
        if filled.slot.task is Lookup.WORTH:
            outcomes = [self._record((_bits(row.outcomes[0]),))]
        elif filled.slot.task is Lookup.INITIATIVE:
            outcomes = [self._record((_score(score),)) for score in row.outcomes]
        else:
            outcomes = [self._outcome(change, filled, ties) for change in row.outcomes]
            for outcome, change in zip(outcomes, row.outcomes, strict=True):
                keep, add = self.words[outcome + k.ACTOR_KEEP], self.words[outcome + k.ACTOR_ADD]
                touches |= ~keep & ~k.OUT | k.OUT * bool(change.outs[0]) | -bool(add & keep)
                updates.add((keep, add))
        steady = len(updates) == 1 and touches != -1
        columns = [
            word
            for outcome, (limit, other) in zip(outcomes, alias_columns(row.chances), strict=True)
            for word in (limit, outcome, outcomes[other])
        ]
        return self._record(
            (len(outcomes), row.refused, touches, steady, *columns, *map(_bits, row.chances))
        )

    def _outcome(self, change: Change, filled: _Filled, ties: Ties) -> int:
        # Rows are kept in `_rows`, so the identity of a change is never reused.
        key = id(change), id(filled), ties
        if key not in self._outcomes:
            if change.turn & ~(Turn.LOSE | Turn.AGAIN):
                raise InexpressibleError("one of its actions moves a fighter in the order")
            updates = [-1, 0, -1, 0]
            for who, kind in enumerate(filled.kinds):
                update = self._layout.update(change.writes[who], change.outs[who], kind.start)
                updates[2 * who : 2 * who + 2] = update
            linked = 0 if change.ties == ties else self._ties(change.ties) + 1
            turn = k.LOSE * (Turn.LOSE in change.turn) | k.AGAIN * (Turn.AGAIN in change.turn)
            onward = 0
            if change.onward and any(plan.most > 1 for plan in filled.kinds[0].profile.plans):
                onward = self._directory((change.onward,), filled.kinds[0])
            self._outcomes[key] = self._record((*updates, linked, turn, onward))
        return self._outcomes[key]

    def _ties(self, ties: Ties) -> int:
        self._links += [links for links in dict.fromkeys(ties) if links not in self._links]
        if len(self._links) > 1 << k.TIE_BITS:
            raise InexpressibleError("its fighters are linked in too many ways")
        return self._links.index(ties[0]) | self._links.index(ties[1]) << k.TIE_BITS

    def _record(self, words: tuple[int, ...]) -> int:
        """Equal records are stored once, which keeps the hot ones in the processor's cache."""
        if words not in self._records:
            self._records[words] = self._add(words)
        return self._records[words]

    def _add(self, words: Iterable[int]) -> int:
        address = len(self.words)
        self.words.extend(words)
        return address

    def _patch(self, address: int, word: int) -> None:
        if self.words[address] != word:
            self.words[address] = word
            self.patches.append(address)


def _score(score: tuple[int, ...]) -> int:
    """An initiative score as one number that sorts the same way."""
    half = 1 << _SCORE_BITS - 1
    if len(score) > _SCORE_PARTS or any(abs(part) >= half for part in score):
        raise InexpressibleError("its initiative scores are too large")
    parts = [part + half for part in score] + [0] * (_SCORE_PARTS - len(score))
    return sum(part << _SCORE_BITS * place for place, part in enumerate(reversed(parts)))
