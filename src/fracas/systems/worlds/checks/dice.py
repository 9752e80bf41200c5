"""The Action Roll and the Simple Roll, on six-sided dice, ten-sided dice or coins."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Final

from fracas.dice import COIN, D6, MAX_DEPTH, Die, Draw, Roll, Sum
from fracas.systems.worlds.options import Options

if TYPE_CHECKING:
    import icepool

D10: Final = Die("d10", 1, 10, hint="0 is 10", zero_is_highest=True)
D100: Final = Die("d100", 1, 100, hint="as one number; 00 is 100", zero_is_highest=True)

# [W-05] The highest total that gives each action number from -3 to +2.
D100_BANDS: Final = {
    "standard": (1, 14, 33, 69, 86, 99),
    "low": (1, 14, 33, 69, 88, 99),
    "symmetric": (1, 14, 33, 67, 86, 99),
}
D6_BANDS: Final = (4, 6, 8, 12, 14, 16)
COIN_BANDS: Final = (0, 1, 2, 3, 4, 5)


@dataclass(frozen=True)
class ActionRoll(Roll[int]):
    """[W-05] An action number, from -3 to +3."""

    count: int
    die: Die
    bands: tuple[int, ...]

    @property
    def label(self) -> str:
        return f"{self.count} coins" if self.die == COIN else Sum(self.count, self.die).label

    @property
    def size(self) -> int:
        return self.count

    def number(self, total: int) -> int:
        return bisect_left(self.bands, total) - 3

    def throw(self, draw: Draw) -> int:
        return self.number(sum(draw() for _ in range(self.count)))

    def distribution(self) -> "icepool.Die[int]":
        return Sum(self.count, self.die).distribution().map(self.number, star=False)


@dataclass(frozen=True)
class Flips(Roll[int]):
    """[W-04] How many flips it takes a coin to show tails."""

    die: Die = COIN

    @property
    def label(self) -> str:
        return "a coin until tails"

    @property
    def size(self) -> None:
        return None

    def throw(self, draw: Draw) -> int:
        flips = 1
        while draw() and flips < MAX_DEPTH:
            flips += 1
        return flips

    def distribution(self) -> "icepool.Die[int]":
        import icepool

        weights = {flips: 2 ** (MAX_DEPTH - flips) for flips in range(1, MAX_DEPTH)}
        return icepool.Die({**weights, MAX_DEPTH: 2})


def action_roll(options: Options) -> ActionRoll:
    return _action_roll(options.dice, options.d100_bands)


@cache
def _action_roll(dice: str, bands: str) -> ActionRoll:
    if dice == "d100":
        return ActionRoll(1, D100, D100_BANDS[bands])
    return ActionRoll(6, COIN, COIN_BANDS) if dice == "coins" else ActionRoll(3, D6, D6_BANDS)


_SIMPLE_ROLLS: Final[dict[str, Roll[int]]] = {
    "3d6": Sum(1, D6),
    "d100": Sum(1, D10),
    "coins": Flips(),
}


def simple_roll(options: Options) -> Roll[int]:
    """[W-04] One die of the table's kind."""
    return _SIMPLE_ROLLS[options.dice]
