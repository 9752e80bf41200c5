"""[H-19] The Toughness of objects."""

import math
from collections.abc import Mapping
from typing import Final

from fracas.systems.hero.character.traits import Material

# At one inch thick.
TOUGHNESS: Final[Mapping[Material, int]] = {
    "paper": 0,
    "soil": 0,
    "glass": 1,
    "ice": 1,
    "rope": 1,
    "wood": 3,
    "stone": 5,
    "iron": 7,
    "reinforced-concrete": 8,
    "steel": 9,
    "titanium": 15,
    "super-alloy": 20,
}


def material_toughness(material: Material, inches: float) -> int:
    """[H-19] +1 for each whole doubling of an inch, and -1 for each whole halving."""
    return TOUGHNESS[material] + math.trunc(math.log2(inches))


def device_toughness(points: int) -> int:
    """[H-19] A fifth of its character points, and at least 1."""
    return max(1, points // 5)
