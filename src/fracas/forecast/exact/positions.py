"""Everyone's statuses and links as small integers, and where each row takes them."""

from collections.abc import Hashable
from typing import Generic, NamedTuple, TypeVar

from fracas.engine.rules.referee import ACTOR, TARGET
from fracas.engine.rules.scene import Fighter, Turn
from fracas.engine.rules.status import Moment, Status
from fracas.engine.rules.steps import AnyStep, Steps
from fracas.engine.rules.upkeep import TendLinks
from fracas.forecast.compiler.rows import Change, Lookup, Row, Shelf, Stage, changed
from fracas.forecast.compiler.tracing import NO_TIES, Ties
from fracas.forecast.matchup import Matchup
from fracas.tactics.choosing import Gain, worth

H = TypeVar("H", bound=Hashable)


class Position(NamedTuple):
    statuses: tuple[int, ...]
    ties: frozenset[tuple[int, int, int]]
    """(actor, target, their links), both ways round."""
    out: int
    """A bit for each fighter who is out."""
    down: int
    """A bit for each who has ever been."""


class Move(NamedTuple):
    chance: float
    position: Position
    turn: Turn
    onward: AnyStep | None


class _Way(NamedTuple):
    """A `Change`, worked out for two known statuses."""

    chance: float
    statuses: tuple[int, ...]
    fallen: tuple[int, ...]
    out_changes: int
    ties: tuple[int, int] | None
    change: Change


class Numbering(Generic[H]):
    def __init__(self, *first: H) -> None:
        self.items: list[H] = []
        self._numbers: dict[H, int] = {}
        for item in first:
            self.number(item)

    def number(self, item: H) -> int:
        number = self._numbers.setdefault(item, len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number


class Board:
    """Plays rows on positions. A task is given by its number in `tasks`, which is quick to hash."""

    def __init__(self, matchup: Matchup) -> None:
        fight = matchup.fight
        self._tactics = matchup.tactics
        self.profiles = [matchup.tactics.profiles[name] for name in fight.members]
        self.tasks: Numbering[Steps] = Numbering()
        self.tending = {m: self.tasks.number((TendLinks(m),)) for m in (*Moment, None)}
        self._statuses: Numbering[Status] = Numbering()
        self._ties: Numbering[Ties] = Numbering(NO_TIES)
        self._shelf = Shelf(matchup.tactics)
        self._stages: dict[Hashable, Stage] = {}
        self._ways: dict[Hashable, tuple[Row, list[_Way]]] = {}
        self._results: dict[Hashable, int] = {}
        self._gains: dict[Hashable, Gain | None] = {}
        number = {name: index for index, name in enumerate(fight.members)}
        out = sum(fight.is_out(name) << index for name, index in number.items())
        pairs = {pair for a, b in fight.links for pair in ((a, b), (b, a))}
        self.start = Position(
            tuple(self._statuses.number(member.status) for member in fight.members.values()),
            frozenset(
                (number[a], number[b], self._ties.number(matchup.ties(a, b))) for a, b in pairs
            ),
            out,
            out,
        )

    def partners(self, position: Position, fighter: int) -> list[int]:
        return sorted(target for actor, target, _ in position.ties if actor == fighter)

    def run(self, position: Position, task: int, *fighters: int) -> list[Move]:
        """As `Play.run`: a row, and then the links of whoever it put out."""
        moves = []
        for way in self._look_up(position, task, fighters)[1]:
            ends = [(way.chance, self._after(position, way, fighters))]
            for fighter in way.fallen:
                ends = self.tend(ends, fighter, None)
            moves += [Move(p, end, way.change.turn, way.change.onward) for p, end in ends]
        return moves

    def tend(
        self, ends: list[tuple[float, Position]], fighter: int, moment: Moment | None
    ) -> list[tuple[float, Position]]:
        tended = []
        for chance, position in ends:
            for partner in self.partners(position, fighter) if position.ties else ():
                (way,) = self._look_up(position, self.tending[moment], (fighter, partner))[1]
                position = self._after(position, way, (fighter, partner))
            tended.append((chance, position))
        return tended

    def scores(self, position: Position, fighter: int) -> dict[tuple[int, ...], float]:
        status = self._statuses.items[position.statuses[fighter]]
        row = self._shelf.stage(Lookup.INITIATIVE, self.profiles[fighter]).row((status,))
        return dict(zip(row.outcomes, row.chances, strict=True))

    def gain(self, position: Position, task: int, *fighters: int) -> Gain | None:
        row, ways = self._look_up(position, task, fighters)
        if id(ways) not in self._gains:
            gains = [0.0, 0.0]
            for who, fighter in zip((ACTOR, TARGET), fighters, strict=False):
                profile, before = self.profiles[fighter], position.statuses[fighter]
                after = sum(w.chance * self._worth(fighter, w.statuses[who.value]) for w in ways)
                sign = 1 if profile.side == self.profiles[fighters[0]].side else -1
                gains[who.value] = sign * profile.danger * (after - self._worth(fighter, before))
            self._gains[id(ways)] = None if row.refused else Gain(*gains)
        return self._gains[id(ways)]

    def _worth(self, fighter: int, status: int) -> float:
        sheet = self.profiles[fighter].sheet
        return worth(self._tactics.game, Fighter(sheet, self._statuses.items[status]))

    def _stage(self, task: int, fighters: tuple[int, ...]) -> Stage:
        if (task, fighters) not in self._stages:
            profiles = (self.profiles[fighter] for fighter in fighters)
            self._stages[task, fighters] = self._shelf.whole(self.tasks.items[task], *profiles)
        return self._stages[task, fighters]

    def _look_up(
        self, position: Position, task: int, fighters: tuple[int, ...]
    ) -> tuple[Row, list[_Way]]:
        numbers = [position.statuses[fighter] for fighter in fighters]
        tie = next((t[2] for t in position.ties if t[:2] == fighters), 0) if position.ties else 0
        key = task, fighters, tie, *numbers
        found = self._ways.get(key)
        if found is None:
            statuses = tuple([self._statuses.items[number] for number in numbers])
            row = self._stage(task, fighters).row(statuses, self._ties.items[tie])
            ways = zip(row.chances, row.outcomes, strict=True)
            found = row, [self._way(position, fighters, *way) for way in ways]
            self._ways[key] = found
        return found

    def _way(
        self, position: Position, fighters: tuple[int, ...], chance: float, change: Change
    ) -> _Way:
        statuses, fallen, flips = [], [], 0
        for fighter, writes, out in zip(fighters, change.writes, change.outs, strict=True):
            key = position.statuses[fighter], writes
            if key not in self._results:
                after = changed(self._statuses.items[key[0]], writes)
                self._results[key] = self._statuses.number(after)
            statuses.append(self._results[key])
            if out is not None and out != position.out >> fighter & 1:
                flips |= 1 << fighter
                fallen += [fighter] * out
        ties = None
        if change.ties is not None:
            ties = self._ties.number(change.ties), self._ties.number(change.ties[::-1])
        return _Way(chance, tuple(statuses), tuple(fallen), flips, ties, change)

    @staticmethod
    def _after(position: Position, way: _Way, fighters: tuple[int, ...]) -> Position:
        statuses = list(position.statuses)
        statuses[fighters[0]], statuses[fighters[-1]] = way.statuses[0], way.statuses[-1]
        ties, out = position.ties, position.out ^ way.out_changes
        if way.ties is not None:
            actor, target = fighters
            ties = frozenset(t for t in ties if {t[0], t[1]} != {actor, target})
            ties |= (
                {(actor, target, way.ties[0]), (target, actor, way.ties[1])}
                if way.ties[0]
                else set()
            )
        return Position(tuple(statuses), ties, out, position.down | out)
