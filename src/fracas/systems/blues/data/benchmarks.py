"""[BB-04] What each rank can break, lift, throw and reach. Weights are pounds, distances feet."""

from collections.abc import Mapping
from typing import Final, Literal, NamedTuple

TON = 2000
MILE = 5280
TOP_RANK = 14

Material = Literal[
    "cardboard", "plastic", "wood", "bone", "brick", "concrete", "stone", "ceramic", "steel",
    "diamond", "nanodiamond", "stanlium", "siegelite", "kirbium",
]  # fmt: skip


class Benchmark(NamedTuple):
    breaks: Material
    lifts: int
    throws: int
    affects: int
    """Also a movement power's base move. Its double move is twice this."""
    all_out: int
    speed: str


BENCHMARKS: Final[Mapping[int, Benchmark]] = {
    1: Benchmark("cardboard", 100, 6, 50, 300, "30 mph"),
    2: Benchmark("plastic", 225, 12, 100, 600, "70 mph"),
    3: Benchmark("wood", 450, 25, 400, 2_400, "300 mph"),
    4: Benchmark("bone", 900, 50, 1_600, 2 * MILE, "1,000 mph"),
    5: Benchmark("brick", 2 * TON, 200, MILE, 6 * MILE, "4,000 mph"),
    6: Benchmark("concrete", 7 * TON, 800, 5 * MILE, 30 * MILE, "20,000 mph"),
    7: Benchmark("stone", 30 * TON, 4_000, 20 * MILE, 120 * MILE, "70,000 mph"),
    8: Benchmark("ceramic", 100 * TON, 3 * MILE, 80 * MILE, 480 * MILE, "300,000 mph"),
    9: Benchmark("steel", 400 * TON, 10 * MILE, 300 * MILE, 1_800 * MILE, "1,000,000 mph"),
    10: Benchmark("diamond", 2_000 * TON, 40 * MILE, 1_200 * MILE, 7_200 * MILE, "5,000,000 mph"),
    11: Benchmark(
        "nanodiamond", 10_000 * TON, 300 * MILE, 10_000 * MILE, 60_000 * MILE, "30,000,000 mph"
    ),
    12: Benchmark(
        "stanlium", 100_000 * TON, 3_000 * MILE, 80_000 * MILE, 480_000 * MILE, "300,000,000 mph"
    ),
    13: Benchmark(
        "siegelite", 1_000_000 * TON, 20_000 * MILE, 600_000 * MILE, 3_600_000 * MILE, "0.9 c"
    ),
    14: Benchmark(
        "kirbium", 10_000_000 * TON, 160_000 * MILE, 5_000_000 * MILE, 30_000_000 * MILE, "0.99 c"
    ),
}
MATERIAL_RANKS: Final[Mapping[str, int]] = {row.breaks: rank for rank, row in BENCHMARKS.items()}

# [BB-13] An easy task takes no roll.
DIFFICULTIES: Final[Mapping[str, int]] = {
    "easy": 0,
    "routine": 9,
    "challenging": 12,
    "demanding": 15,
    "frustrating": 18,
    "nigh-impossible": 21,
}
