"""The chance of each turn order."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations, permutations

from fracas.dice import MAX_DEPTH

Ranking = tuple[int, ...]
Scores = Mapping[tuple[int, ...], float]


def order_chances(scores: Sequence[Scores], reroll_ties: bool) -> dict[Ranking, float]:
    """Highest first, given each roller's chance of each score. Ties are rerolled or shuffled."""

    @cache
    def ranked(rivals: Ranking, depth: int) -> dict[Ranking, float]:
        if len(rivals) == 1 or depth > MAX_DEPTH * reroll_ties:
            return dict.fromkeys(permutations(rivals), 1 / math.factorial(len(rivals)))
        # Going down the scores, some of those not yet placed roll each one.
        placed: dict[Ranking, float] = {(): 1.0}
        for score in sorted({score for rival in rivals for score in scores[rival]}, reverse=True):
            further: dict[Ranking, float] = defaultdict(float, placed)
            for order, chance in placed.items():
                able = [r for r in rivals if r not in order and score in scores[r]]
                for tied in (c for size in range(len(able)) for c in combinations(able, size + 1)):
                    rolled = chance * math.prod(scores[rival][score] for rival in tied)
                    for among, share in ranked(tied, depth + 1).items():
                        further[order + among] += rolled * share
            placed = further
        return {order: chance for order, chance in placed.items() if len(order) == len(rivals)}

    return ranked(tuple(range(len(scores))), 0)
