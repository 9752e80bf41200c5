"""A fight of the kernel's, told blow by blow.

The ordinary engine plays it on the kernel's random stream. Each row's outcome is drawn as the
kernel draws it, and the real rule is then played with fresh dice until it ends that way, so the
faces in the log are a fair draw among those that fit.
"""

from collections.abc import Callable, Hashable
from typing import TypeVar

from fracas.engine.scene import AnyScene
from fracas.engine.steps import Steps
from fracas.engine.umpire import Umpire
from fracas.errors import IllegalActionError, LimitError
from fracas.forecast.bout import Bout
from fracas.forecast.matchup import Matchup
from fracas.forecast.tables.chance import Stream
from fracas.forecast.tables.rows import NO_TIES, Change, Lookup, Row, Slot, Task, Ties, changed

MAX_TRIES = 1_000_000

R = TypeVar("R")


class _Shuffler(Umpire):
    def __init__(self, seed: str, stream: Stream) -> None:
        super().__init__(seed)
        self._stream = stream

    def shuffled(self, count: int) -> tuple[int, ...]:
        places = list(range(count))
        for place in reversed(range(1, count)):
            other = self._stream.below(place + 1)
            places[place], places[other] = places[other], places[place]
        return tuple(places)


class Retelling(Bout):
    def __init__(self, matchup: Matchup, seed: int, number: int) -> None:
        self._stream = Stream(seed, number)
        self._slots: dict[Hashable, Slot] = {}
        super().__init__(matchup, _Shuffler(f"{seed}/{number}", self._stream), self._stream.below)

    def initiative(self, name: str) -> tuple[int, ...]:
        row = self._row(Lookup.INITIATIVE, [name], NO_TIES)
        wanted, roll = (
            row.outcomes[self._stream.outcome(row.chances, alone=True)],
            super().initiative,
        )
        return self._until(lambda: roll(name), lambda score: score == wanted)

    def resolved(self, steps: Steps, names: list[str], scene: AnyScene) -> AnyScene:
        row = self._row(steps, names, (scene.outgoing, scene.incoming))
        change: Change = row.outcomes[self._stream.outcome(row.chances, len(names) == 1)]
        if row.refused:
            raise IllegalActionError("The row is a refusal.")
        before = (self.fight.members[name].status for name in names)
        wanted = list(map(changed, before, change.writes)), change.ties, change.turn, change.onward

        def fits(end: AnyScene) -> bool:
            statuses = [fighter.status for fighter in (end.actor, end.other) if fighter]
            return (statuses, (end.outgoing, end.incoming), end.turn, end.onward) == wanted

        play = super().resolved
        return self._until(lambda: play(steps, names, scene), fits)

    def _row(self, task: Task, names: list[str], ties: Ties) -> Row:
        key = task, *names
        if key not in self._slots:
            actor, *other = (self.tactics.profiles[name] for name in names)
            self._slots[key] = Slot(self.tactics, task, actor, other[0] if other else None)
        return self._slots[key].row(tuple(self.fight.members[name].status for name in names), ties)

    def _until(self, attempt: Callable[[], R], fits: Callable[[R], bool]) -> R:
        logged = len(self.umpire.events)
        for _ in range(MAX_TRIES):
            result = attempt()
            if fits(result):
                return result
            del self.umpire.events[logged:], self.umpire.answers[:]
        raise LimitError("This fight turns on a roll too rare to find dice for. Show another.")
