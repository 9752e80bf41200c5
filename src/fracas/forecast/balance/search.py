"""Searching a dial for the share of wins asked for."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from fracas.engine.encounter import Encounter
from fracas.errors import LimitError
from fracas.forecast.balance.dials import DIALS, Dial
from fracas.forecast.report import Forecast
from fracas.forecast.simulation import StoppedError, checked_seed, simulate
from fracas.names import choose

TOLERANCE = 0.03
AIM = 0.02
"""The search settles for this, which leaves room for its own sampling error."""
ROUGH, FINE, CHECK = 1_000, 10_000, 40_000
"""Fights for a first look at a candidate, for a second if it is close, and for the last check."""
MAX_STEPS = 1_000
MAX_DETOURS = 40
"""Candidates tried off the ladder, when its rungs are too far apart."""


@dataclass(frozen=True)
class Candidate:
    encounter: Encounter
    share: float
    """The first side's share of wins."""
    changes: tuple[str, ...]


@dataclass(frozen=True)
class Balance:
    """A balanced encounter."""

    encounter: Encounter
    changes: tuple[str, ...]
    """What was changed, a line each."""
    forecast: Forecast
    """Of `encounter`, on seeds that the search did not use."""
    reached: bool
    """True if the first side's share is within 3 points of the one asked for."""
    nearest: tuple[Candidate, ...]
    """If it is not: the nearest found below that share and above it, where there are any."""

    def as_json(self) -> dict[str, Any]:
        return self.forecast.as_json() | {
            "changes": list(self.changes),
            "reached": self.reached,
            "nearest": [{"share": c.share, "changes": list(c.changes)} for c in self.nearest],
        }


def balance(
    encounter: Encounter,
    side: str,
    *,
    win: float = 0.75,
    vary: str = "power",
    tactics: str = "smart",
    seed: int | None = None,
    workers: int | None = None,
    progress: Callable[[Candidate], None] | None = None,
    stop: threading.Event | None = None,
) -> Balance:
    """Change `side`'s "count" or "power" until the first side wins that share of fights."""
    if not 0 < win < 1:
        raise LimitError(f"The share to win lies between 0 and 1, such as 0.75, not {win:g}.")
    side, seed = choose("side", side, encounter.sides), checked_seed(seed)
    dial = DIALS[choose("thing to vary", vary, DIALS)](encounter, side)

    def forecast(candidate: Encounter, fights: int, seed: int) -> Forecast:
        result = simulate(
            candidate, fights=fights, seed=seed, tactics=tactics, workers=workers, stop=stop
        )
        if stop and stop.is_set():
            raise StoppedError("Stopped before the fight was balanced. Nothing was changed.")
        return result

    def share(candidate: Encounter, fights: int) -> float:
        return forecast(candidate, fights, seed).wins[encounter.sides[0]]

    search = _Search(dial, win, share, progress)
    best = search.run()
    checked = forecast(best.encounter, CHECK, seed ^ 0x5EED)
    reached = abs(checked.wins[encounter.sides[0]] - win) <= TOLERANCE
    return Balance(
        best.encounter, best.changes, checked, reached, () if reached else search.either_side()
    )


class _Search:
    def __init__(
        self,
        dial: Dial,
        win: float,
        share: Callable[[Encounter, int], float],
        progress: Callable[[Candidate], None] | None,
    ) -> None:
        self._dial = dial
        self._win = win
        self._share = share
        self._progress = progress
        self._tried: dict[Encounter, Candidate] = {}

    def run(self) -> Candidate:
        first = self._try(self._dial.original)
        if not self._good(first):
            self._climb(first)
            self._detour()
        return self._best()

    def either_side(self) -> tuple[Candidate, ...]:
        below = [c for c in self._tried.values() if c.share < self._win]
        above = [c for c in self._tried.values() if c.share >= self._win]
        return tuple(min(group, key=self._miss) for group in (below, above) if group)

    def _miss(self, candidate: Candidate) -> float:
        return abs(candidate.share - self._win)

    def _good(self, candidate: Candidate) -> bool:
        return self._miss(candidate) <= AIM

    def _best(self) -> Candidate:
        return min(self._tried.values(), key=self._miss)

    def _way(self, candidate: Candidate) -> int:
        """1 if the side must be stronger than in this candidate, or else -1."""
        first = self._dial.side == self._dial.original.sides[0]
        return 1 if (candidate.share < self._win) == first else -1

    def _try(self, encounter: Encounter) -> Candidate:
        if encounter not in self._tried:
            share = self._share(encounter, ROUGH)
            if abs(share - self._win) < 0.06:
                share = self._share(encounter, FINE)
            self._tried[encounter] = Candidate(
                encounter, share, tuple(self._dial.differences(encounter))
            )
            if self._progress:
                self._progress(self._tried[encounter])
        return self._tried[encounter]

    def _climb(self, first: Candidate) -> None:
        """Stride along the ladder until past the share asked for, then close in on it."""
        way = self._way(first)
        ladder, rungs = self._dial.ladder(way), [first.encounter]
        near, far = 0, 0
        while self._way(self._try(rungs[far])) == way:
            rungs += islice(ladder, max(0, min(max(2, 2 * far), MAX_STEPS - far)))
            if far == len(rungs) - 1 or self._good(self._best()):
                return
            near, far = far, len(rungs) - 1
        while far - near > 1 and not self._good(self._best()):
            short, over = (self._miss(self._try(rungs[rung])) for rung in (near, far))
            # Between a straight line and a halving, as the curve flattens at both ends.
            part = (short / (short + over) + 0.5) / 2
            middle = min(far - 1, max(near + 1, round(near + part * (far - near))))
            near, far = (
                (middle, far) if self._way(self._try(rungs[middle])) == way else (near, middle)
            )

    def _detour(self) -> None:
        """From the nearest candidates, try other single steps towards the share."""
        budget, expanded = len(self._tried) + MAX_DETOURS, set()
        while len(self.either_side()) == 2 and not self._good(self._best()):
            fresh = [c for c in self._tried.values() if c.encounter not in expanded]
            if not fresh:
                return
            start = min(fresh, key=self._miss)
            expanded.add(start.encounter)
            for neighbour in _spread(self._dial.neighbours(start.encounter, self._way(start))):
                if len(self._tried) >= budget or self._good(self._try(neighbour)):
                    return


def _spread(neighbours: Iterable[Encounter], most: int = 12) -> list[Encounter]:
    """An even sample, so that a crowd of like fighters does not use up the budget on one trait."""
    listed = list(neighbours)
    return listed[:: -(-len(listed) // most) or 1]
