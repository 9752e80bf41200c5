"""A fight's random stream, and drawing an outcome in one step. `kernel` does the same natively."""

from collections.abc import Sequence

WORD = (1 << 64) - 1
ONE = 1 << 32
"""A draw is a whole number below this."""


class Stream:
    """The top half of a 64-bit congruential generator (Steele and Vigna's multiplier).

    It starts from a hash of the seed and the fight's number, so that workers do not matter.
    """

    def __init__(self, seed: int, number: int) -> None:
        self._state = _mixed(_mixed(seed & WORD) + number & WORD)

    def draw(self) -> int:
        self._state = self._state * 0xD1342543DE82EF95 + 1 & WORD
        return self._state >> 32

    def below(self, count: int) -> int:
        return self.draw() * count >> 32

    def outcome(self, chances: Sequence[float], alone: bool) -> int:
        """A sure row on one fighter takes no draw."""
        if alone and len(chances) == 1:
            return 0
        column, height = divmod(self.draw() * len(chances), ONE)
        limit, other = alias_columns(chances)[column]
        return column if height < limit else other


def _mixed(state: int) -> int:
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & WORD
    state = (state ^ state >> 27) * 0x94D049BB133111EB & WORD
    return state ^ state >> 31


def alias_columns(chances: Sequence[float]) -> list[tuple[int, int]]:
    """Walker's alias table: column i gives outcome i below its limit, and the other above."""
    heights = [chance * len(chances) for chance in chances]
    columns = [(ONE, index) for index in range(len(chances))]
    short = [index for index, height in enumerate(heights) if height < 1]
    tall = [index for index, height in enumerate(heights) if height >= 1]
    while short and tall:
        low, high = short.pop(), tall.pop()
        columns[low] = round(heights[low] * ONE), high
        heights[high] -= 1 - heights[low]
        (short if heights[high] < 1 else tall).append(high)
    return columns
