"""[BB-05] What things weigh, in pounds."""

from collections.abc import Mapping
from typing import Final

from fracas.systems.blues.data.benchmarks import TON

_BY_WEIGHT: Final[Mapping[int, tuple[str, ...]]] = {
    100: ("sea turtle", "large dog", "slender adult"),
    200: ("typical adult", "small floor safe"),
    300: ("heavy adult", "refrigerator"),
    400: ("gun safe", "racing motorcycle"),
    500: ("dolphin", "lion"),
    600: ("tiger", "motorcycle", "medium floor safe"),
    900: ("grizzly bear", "touring motorcycle"),
    1_300: ("cow", "horse", "sailboat"),
    1_500: ("small civilian helicopter",),
    2_000: ("compact car",),
    2_500: ("medium missile",),
    2 * TON: ("hippopotamus", "full size car"),
    3 * TON: ("humvee", "small military helicopter"),
    9_000: ("armored humvee",),
    6 * TON: ("elephant", "empty dump truck"),
    8 * TON: ("light jet fighter",),
    10 * TON: ("empty tractor-trailer", "large military helicopter"),
    15 * TON: ("jet fighter",),
    20 * TON: ("polaris missile",),
    25 * TON: ("loaded dump truck",),
    30 * TON: ("private jet", "empty train car"),
    40 * TON: ("loaded tractor-trailer", "empty cargo plane"),
    50 * TON: ("easter island head", "bank vault", "loaded tanker truck"),
    60 * TON: ("tank", "trident missile", "suburban house"),
    85 * TON: ("loaded cargo plane",),
    100 * TON: ("blue whale",),
    140 * TON: ("loaded train car",),
    200 * TON: ("locomotive", "fishing trawler"),
    300 * TON: ("empty 747",),
    400 * TON: ("typical train",),
    450 * TON: ("loaded 747",),
    2_200 * TON: ("space shuttle",),
    3_000 * TON: ("passenger train", "coast guard cutter"),
    3_300 * TON: ("saturn v rocket",),
    7_000 * TON: ("eiffel tower",),
    8_000 * TON: ("freight train",),
    9_000 * TON: ("destroyer", "nuclear submarine"),
    10_000 * TON: ("ten story building",),
    15_000 * TON: ("brooklyn bridge",),
    16_000 * TON: ("long freight train",),
    20_000 * TON: ("large nuclear submarine",),
    90_000 * TON: ("aircraft carrier",),
    120_000 * TON: ("loaded tanker ship",),
    140_000 * TON: ("cruise ship",),
    200_000 * TON: ("loaded large tanker ship", "large office building"),
    400_000 * TON: ("empire state building", "empty supertanker"),
    700_000 * TON: ("ben franklin bridge", "loaded supertanker"),
    900_000 * TON: ("golden gate bridge",),
    1_000_000 * TON: ("enormous skyscraper",),
    6_000_000 * TON: ("great pyramid",),
    180_000_000_000 * TON: ("mount everest",),
}
WEIGHTS: Final[Mapping[str, int]] = {
    thing: pounds for pounds, things in _BY_WEIGHT.items() for thing in things
}
