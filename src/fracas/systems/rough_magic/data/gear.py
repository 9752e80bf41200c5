"""Weapons, spells and armor by name. The chapter gives their ranges, but not their levels."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Literal

from fracas.engine import Metres
from fracas.systems.rough_magic.data.tables import Attribute, Band

Range = Literal["close", "ranged"]
AttackType = Literal["normal", "mental", "alteration"]
EffectName = Literal[
    "blinding", "terrifying", "restraining", "controlling", "sleep", "transforming"
]  # fmt: skip
WeaponName = Literal[
    "Knife", "Club", "Sword", "Pistol", "Crossbow", "Carbine", "Rifle", "Shotgun", "Sniper rifle",
    "Machine gun", "Flamethrower", "Grenade", "Shoulder-fired missile", "Artillery",
]  # fmt: skip
SpellName = Literal["Arcane Blast", "Strike", "Dazzle", "Mind Control", "Telekinesis"]
ArmorName = Literal["Thick leather", "Bullet-proof vest", "Flak vest"]
Power = Literal[
    "arcane-shield", "force-field", "damage-resistance", "mental-resistance",
    "alteration-resistance",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Arm:
    """An attack with every blank filled in. `sheet.Attack` says what each field means."""

    name: str = "Unarmed"
    range: Range = "close"
    power_level: int = 0
    type: AttackType = "normal"
    magic: bool = False
    band: Band | None = None
    area: Metres | None = None
    huge: bool = False
    burst: bool = False
    stunning: bool = False
    two_handed: bool = False
    effect: EffectName | None = None
    timed: bool = False
    drains: Attribute | None = None


UNARMED: Final = Arm()


def _gun(power_level: int, band: Band, area: float | None = None, burst: bool = False) -> Arm:
    return Arm(
        range="ranged", power_level=power_level, band=band, area=area, burst=burst, two_handed=True
    )


WEAPONS: Final[Mapping[WeaponName, Arm]] = {
    "Knife": Arm(power_level=1),
    "Club": Arm(power_level=1),
    "Sword": Arm(power_level=2),
    "Pistol": Arm(range="ranged", power_level=2, band="short"),
    "Crossbow": _gun(2, "medium"),
    "Carbine": _gun(3, "medium"),
    "Rifle": _gun(3, "medium"),
    "Shotgun": _gun(3, "short"),
    "Sniper rifle": _gun(3, "long"),
    "Machine gun": _gun(4, "medium", burst=True),
    "Flamethrower": _gun(3, "short"),
    "Grenade": Arm(range="ranged", power_level=3, band="short", area=10),
    "Shoulder-fired missile": _gun(4, "long", area=10),
    "Artillery": Arm(range="ranged", power_level=5, band="extreme", area=10, huge=True),
}

SPELLS: Final[Mapping[SpellName, Arm]] = {
    "Arcane Blast": Arm(range="ranged", magic=True),
    "Strike": Arm(magic=True),
    "Dazzle": Arm(range="ranged", magic=True, type="alteration", effect="blinding"),
    "Mind Control": Arm(range="ranged", magic=True, type="mental", effect="controlling"),
    "Telekinesis": Arm(range="ranged", magic=True, effect="restraining"),
}

ARMOR: Final[Mapping[ArmorName, int]] = {"Thick leather": 1, "Bullet-proof vest": 1, "Flak vest": 2}

# [RM-16] [RM-17] [RM-18] The type of attack that each power adds its owner's Power Level against.
WARDS: Final[Mapping[Power, AttackType]] = {
    "arcane-shield": "normal",
    "force-field": "normal",
    "damage-resistance": "normal",
    "mental-resistance": "mental",
    "alteration-resistance": "alteration",
}
SHIELDS: Final[tuple[Power, ...]] = ("arcane-shield", "force-field")
"""The powers that can be switched off."""
