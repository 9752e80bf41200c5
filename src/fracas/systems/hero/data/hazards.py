"""The sample fires, poisons, diseases and radiation. Where the book gives a range, its lowest."""

from collections.abc import Mapping
from typing import Final, Literal, NamedTuple

from fracas.engine import HOUR, MINUTE
from fracas.systems.hero.combat.blows import Blow, Blows

Fire = Literal["torch", "campfire", "blowtorch", "flamethrower", "napalm", "jet-fuel", "accelerant"]
Poison = Literal[
    "food", "alcohol", "pesticide", "chloroform", "cobra", "mustard-gas", "mushrooms", "chlorine",
    "curare", "cyanide", "nerve-gas", "alien",
]  # fmt: skip
Disease = Literal[
    "cold", "flu", "malaria", "typhoid", "rabies", "leprosy", "aids", "smallpox", "plague",
    "ebola", "engineered",
]  # fmt: skip
Radiation = Literal["lingering", "fallout", "materials", "stellar", "reactor", "blast"]
Severity = Literal["uncomfortable", "intense", "extreme"]


class Preset(NamedTuple):
    rank: int
    effects: Blows

    def blows(self, descriptor: str, rank: int | None) -> Blows:
        base = self.rank if rank is None else rank
        return tuple(blow._replace(base=base, descriptors=(descriptor,)) for blow in self.effects)


def _affliction(*degrees: str) -> Blow:
    ladder = tuple(tuple(degree.split()) for degree in degrees)
    return Blow("affliction", 0, "fortitude", ladder, overcome_by="fortitude")


def _weaken(*traits: str) -> Blow:
    return Blow("weaken", 0, "fortitude", weakens=traits)


_QUEASY = _affliction("impaired", "disabled")
_SICK = _affliction("impaired", "disabled", "incapacitated")
_DROWSY = _affliction("dazed", "stunned", "incapacitated")
_HARM = Blow("damage", 0, "fortitude")
_WASTING = _weaken("stamina")

# [H-61]
FIRES: Final[Mapping[Fire, int]] = {
    "torch": 1,
    "campfire": 2,
    "blowtorch": 4,
    "flamethrower": 6,
    "napalm": 8,
    "jet-fuel": 8,
    "accelerant": 10,
}

# [H-62]
POISONS: Final[Mapping[Poison, Preset]] = {
    "food": Preset(1, (_QUEASY,)),
    "alcohol": Preset(2, (_QUEASY,)),
    "pesticide": Preset(3, (_QUEASY,)),
    "chloroform": Preset(4, (_DROWSY,)),
    "cobra": Preset(7, (_WASTING,)),
    "mustard-gas": Preset(8, (_SICK, _HARM)),
    "mushrooms": Preset(9, (_HARM,)),
    "chlorine": Preset(11, (_DROWSY, _HARM)),
    "curare": Preset(
        13, (_affliction("dazed hindered", "stunned immobile", "incapacitated"), _WASTING)
    ),
    "cyanide": Preset(14, (_HARM,)),
    "nerve-gas": Preset(
        15, (_affliction("dazed impaired", "stunned disabled", "incapacitated"), _HARM)
    ),
    "alien": Preset(16, (_SICK, _HARM)),
}

# [H-63]
DISEASES: Final[Mapping[Disease, Preset]] = {
    "cold": Preset(1, (_affliction("impaired"),)),
    "flu": Preset(3, (_SICK,)),
    "malaria": Preset(4, (_SICK,)),
    "typhoid": Preset(6, (_DROWSY,)),
    "rabies": Preset(7, (_affliction("impaired", "compelled", "incapacitated"),)),
    "leprosy": Preset(8, (_SICK,)),
    "aids": Preset(10, (_weaken("fortitude"),)),
    "smallpox": Preset(
        11, (_affliction("hindered impaired", "disabled", "incapacitated"), _WASTING)
    ),
    "plague": Preset(12, (_affliction("dazed hindered", "stunned immobile"), _WASTING)),
    "ebola": Preset(
        15,
        (
            _affliction("dazed hindered impaired", "stunned immobile disabled", "incapacitated"),
            _weaken("strength", "stamina"),
        ),
    ),
    "engineered": Preset(16, (_SICK, _WASTING)),
}

# [H-64]
RADIATION: Final[Mapping[Radiation, int]] = {
    "lingering": 1,
    "fallout": 2,
    "materials": 4,
    "stellar": 6,
    "reactor": 7,
    "blast": 8,
}
RADIATION_SICKNESS: Final = Preset(0, (_WASTING,))

# [H-56] Seconds between checks against heat or cold.
EXPOSURE: Final[Mapping[Severity, int]] = {
    "uncomfortable": HOUR,
    "intense": 10 * MINUTE,
    "extreme": MINUTE,
}
