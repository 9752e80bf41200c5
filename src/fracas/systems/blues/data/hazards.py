"""The environment's tables."""

from collections.abc import Mapping
from typing import Final, Literal, NamedTuple

from fracas.engine import DAY, HOUR, MINUTE, ROUND_SECONDS, WEEK

Immunity = Literal[
    "asphyxia", "cold", "heat", "pathogens", "poisons", "pressure", "radiation",
    "sleep deprivation", "starvation", "vacuum",
]  # fmt: skip
HardshipName = Literal[
    "asphyxia", "thirst", "cold", "heat", "pressure", "vacuum", "sleep deprivation", "starvation"
]


class Hardship(NamedTuple):
    """A hazard that costs 1 Endurance at a steady rate, with no roll."""

    rule: str
    immunity: Immunity
    every: int
    severe: int | None = None
    """The rate of its worse form, if it has one."""
    hampers: bool = False
    """True if each loss also makes every task 1 harder."""


HARDSHIPS: Final[Mapping[str, Hardship]] = {
    "asphyxia": Hardship("BB-61", "asphyxia", MINUTE),
    "thirst": Hardship("BB-63", "starvation", DAY, hampers=True),
    "cold": Hardship("BB-64", "cold", 6 * HOUR, MINUTE),
    "heat": Hardship("BB-64", "heat", 6 * HOUR, MINUTE),
    "pressure": Hardship("BB-70", "pressure", MINUTE, ROUND_SECONDS),
    "vacuum": Hardship("BB-70", "vacuum", MINUTE, ROUND_SECONDS),
    "sleep deprivation": Hardship("BB-72", "sleep deprivation", DAY, DAY),
    "starvation": Hardship("BB-73", "starvation", WEEK, hampers=True),
}

FireName = Literal[
    "campfire", "torch", "burning room", "burning house", "butane torch", "burning warehouse",
    "flame thrower", "napalm", "flammable chemicals", "blast furnace", "explosive chemicals",
    "cutting torch", "lava", "volcano", "surface of the sun", "earth's core",
]  # fmt: skip

# [BB-66]
FIRES: Final[Mapping[FireName, int]] = {
    "campfire": 1,
    "torch": 1,
    "burning room": 2,
    "burning house": 3,
    "butane torch": 4,
    "burning warehouse": 5,
    "flame thrower": 6,
    "napalm": 6,
    "flammable chemicals": 7,
    "blast furnace": 8,
    "explosive chemicals": 9,
    "cutting torch": 10,
    "lava": 11,
    "volcano": 12,
    "surface of the sun": 13,
    "earth's core": 14,
}

PoisonName = Literal[
    "copper sulfate", "lead arsenate gas", "lead arsenate", "rattlesnake venom", "scorpion venom",
    "atropine", "paris green gas", "paris green", "puffer fish poison", "arsenic",
    "octopus venom", "tear gas", "chloroform", "cyanide", "ddt", "mustard gas", "belladonna",
    "chloral hydrate", "curare", "knockout gas", "cyanogen", "sarin", "strychnine", "vx contact",
    "vx inhaled",
]  # fmt: skip


class Poison(NamedTuple):
    rank: int
    taken: str
    effects: tuple[Literal["hold", "blindness", "non-lethal", "corrosive"], ...] = ()


# [BB-69]
POISONS: Final[Mapping[str, Poison]] = {
    "copper sulfate": Poison(3, "injected"),
    "lead arsenate gas": Poison(3, "inhaled"),
    "lead arsenate": Poison(3, "ingested"),
    "rattlesnake venom": Poison(3, "injected"),
    "scorpion venom": Poison(3, "injected"),
    "atropine": Poison(4, "injected"),
    "paris green gas": Poison(4, "inhaled"),
    "paris green": Poison(4, "ingested"),
    "puffer fish poison": Poison(4, "injected", ("hold",)),
    "arsenic": Poison(5, "ingested"),
    "octopus venom": Poison(5, "injected"),
    "tear gas": Poison(5, "inhaled", ("blindness",)),
    "chloroform": Poison(6, "inhaled", ("non-lethal",)),
    "cyanide": Poison(6, "injected"),
    "ddt": Poison(6, "inhaled"),
    "mustard gas": Poison(6, "inhaled", ("blindness", "corrosive")),
    "belladonna": Poison(8, "injected"),
    "chloral hydrate": Poison(8, "ingested", ("non-lethal",)),
    "curare": Poison(8, "injected"),
    "knockout gas": Poison(8, "inhaled", ("non-lethal",)),
    "cyanogen": Poison(8, "inhaled"),
    "sarin": Poison(8, "inhaled"),
    "strychnine": Poison(8, "injected"),
    "vx contact": Poison(8, "contact"),
    "vx inhaled": Poison(10, "inhaled"),
}
POTENCIES: Final[Mapping[str, int]] = {"potent": ROUND_SECONDS, "normal": MINUTE, "weak": HOUR}

RadiationName = Literal["fallout", "plutonium", "reactor", "nuclear explosion"]

# [BB-71]
RADIATION: Final[Mapping[RadiationName, int]] = {
    "fallout": 4,
    "plutonium": 6,
    "reactor": 8,
    "nuclear explosion": 10,
}
