"""Dice of one kind in an expression. They are rerolled, exploded, kept, and then counted."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fracas.dice.expressions import Budget, Expression, Thrown, Tray, bits_of
from fracas.dice.rolls import COIN, MAX_DEPTH, Die

if TYPE_CHECKING:
    from fracas.dice.expressions import Spread

FUDGE = Die("dF", -1, 1, hint="+, 0 or -")
NO_FACES = range(0)
MOST_VISITED = 600
"""Outcomes of a die in a kept pool. Icepool recurses once for each."""

_MARKS = {COIN: {0: "T", 1: "H"}, FUDGE: {-1: "-", 0: "0", 1: "+"}}


@dataclass(frozen=True)
class _Landed:
    """One die: the faces that stand, more than one if it exploded, and how to show it."""

    faces: tuple[int, ...]
    shown: str


@dataclass(frozen=True)
class Pool(Expression):
    count: int
    die: Die
    reroll: range = NO_FACES
    reroll_once: bool = False
    explode: range = NO_FACES
    compound: bool = False
    """True if a die and its explosions make one success at most."""
    keep: int | None = None
    keep_lowest: bool = False
    success: range | None = None
    """If given, the total is how many dice fall in it."""

    def throw(self, tray: Tray) -> Thrown:
        dice = [self._throw_one(tray) for _ in range(self.count)]
        best = sorted(
            range(self.count), key=lambda i: sum(dice[i].faces), reverse=not self.keep_lowest
        )
        kept = set(best[: self.keep])
        total, shown = 0, []
        for index, landed in enumerate(dice):
            if index not in kept:
                shown.append(f"({landed.shown})")
                continue
            scored = landed.faces if self._counts_each_face else (sum(landed.faces),)
            score = sum(map(self._score, scored))
            total += score
            shown.append(landed.shown + ("" if self.success is None else "*" * score))
        return Thrown(total, f"[{' '.join(shown)}]")

    def spread(self, budget: Budget) -> "Spread":
        one = self._spread_of_one(budget)
        if self.keep is not None and self.keep < self.count:
            return self._spread_of_kept(one, self.keep, budget)
        scored = one if self._counts_each_face else one.map(self._score)
        return budget.repeat(scored.simplify(), self.count)

    @property
    def _counts_each_face(self) -> bool:
        return self.success is not None and bool(self.explode) and not self.compound

    def _score(self, value: int) -> int:
        return value if self.success is None else int(value in self.success)

    def _throw_one(self, tray: Tray) -> _Landed:
        faces, shown = [], []
        for _ in range(MAX_DEPTH + 1):
            tries = [tray.draw(self.die)]
            while tries[-1] in self.reroll and not (self.reroll_once and len(tries) > 1):
                tries.append(tray.draw(self.die))
            faces.append(tries[-1])
            shown.append("→".join(_MARKS.get(self.die, {}).get(f, str(f)) for f in tries))
            if faces[-1] not in self.explode:
                break
        return _Landed(tuple(faces), "!".join(shown))

    def _spread_of_one(self, budget: Budget) -> "Spread":
        """Of its successes if each face counts, or else of its faces' sum."""
        import icepool  # slow to import, and rolling never needs it

        budget.pay(30 * len(self.die.faces), 0)
        # A second try can land anywhere, so rerolling once only shifts the weights.
        rerolled = sum(face in self.reroll for face in self.die.faces) * self.reroll_once
        face: Spread = icepool.Die(
            {f: rerolled + len(self.die.faces) * (f not in self.reroll) for f in self.die.faces}
        ).simplify()
        score = self._score if self._counts_each_face else int
        chain: Spread = face.map(lambda f: score(f))
        exploding = sum(f in self.explode for f in self.die.faces)
        for _ in range(MAX_DEPTH if exploding else 0):
            budget.pay(20 * (exploding * len(chain) + len(face)), bits_of(chain) + bits_of(face))
            chain = icepool.Die(
                [chain + score(f) if f in self.explode else score(f) for f in face.outcomes()],
                times=face.quantities(),
            )
        return chain

    def _spread_of_kept(self, one: "Spread", keep: int, budget: Budget) -> "Spread":
        success = self.success
        if success is not None:
            # All that matters of a die is whether it is below, among or above the successes.
            one = one.map(lambda value: (value >= success.start) + (value >= success.stop))
        # Icepool visits each outcome, for every number of dice left and every total so far.
        totals = (keep - 1) * (one.max_outcome() - one.min_outcome()) + 1
        steps = len(one) * (keep * (keep + 1) * (totals + self.count) / 2 + 4 * self.count)
        too_deep = keep > 1 and len(one) > MOST_VISITED
        budget.pay(math.inf if too_deep else steps, self.count * bits_of(one))
        if success is None:
            kept = one.lowest if self.keep_lowest else one.highest
            summed: Spread = kept(self.count, keep)
            return summed
        pool = one.pool(self.count)
        chosen = pool.lowest(keep) if self.keep_lowest else pool.highest(keep)
        return chosen.keep_outcomes([1]).size()
