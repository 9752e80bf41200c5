"""The game's words: abilities, defenses, skills, advantages and descriptors."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Final, Literal, get_args

Ability = Literal[
    "strength", "stamina", "agility", "dexterity", "fighting", "intellect", "awareness", "presence"
]
Defense = Literal["dodge", "parry", "fortitude", "toughness", "will"]
Skill = Literal[
    "acrobatics", "athletics", "deception", "expertise", "insight", "intimidation",
    "investigation", "perception", "persuasion", "sleight_of_hand", "stealth", "technology",
    "treatment", "vehicles",
]  # fmt: skip
Weakenable = Literal[Ability, Defense, "attacks"]
Trait = Literal[Skill, Ability, Defense]
EffectKind = Literal["damage", "affliction", "weaken"]
Shape = Literal["burst", "cloud", "cone", "cylinder", "line", "shapeable", "perception"]
Material = Literal[
    "paper", "soil", "glass", "ice", "rope", "wood", "stone", "iron", "reinforced-concrete",
    "steel", "titanium", "super-alloy",
]  # fmt: skip
Descriptor = Literal[
    "acid", "ballistic", "bludgeoning", "cold", "disease", "electricity", "energy", "falling",
    "fire", "heat", "light", "magic", "mental", "piercing", "poison", "radiation", "slams",
    "slashing", "sonic",
]  # fmt: skip
Immunity = Literal[
    "fortitude", "will", "critical-hits", "own-slams", "starvation", "suffocation", "vacuum",
    Descriptor,
]  # fmt: skip

ABILITIES: Final[tuple[Ability, ...]] = get_args(Ability)
DEFENSES: Final[tuple[Defense, ...]] = get_args(Defense)
SKILLS: Final[tuple[Skill, ...]] = get_args(Skill)

BASED_ON: Final[Mapping[str, Ability]] = {
    "dodge": "agility",
    "parry": "fighting",
    "fortitude": "stamina",
    "toughness": "stamina",
    "will": "awareness",
    "acrobatics": "agility",
    "athletics": "strength",
    "deception": "presence",
    "expertise": "intellect",
    "insight": "awareness",
    "intimidation": "presence",
    "investigation": "intellect",
    "perception": "awareness",
    "persuasion": "presence",
    "sleight_of_hand": "dexterity",
    "stealth": "agility",
    "technology": "intellect",
    "treatment": "intellect",
    "vehicles": "dexterity",
}


class Advantage(StrEnum):
    """The advantages that change a fight."""

    ACCURATE_ATTACK = "Accurate Attack"
    ALL_OUT_ATTACK = "All-out Attack"
    CLOSE_ATTACK = "Close Attack"
    DEFENSIVE_ATTACK = "Defensive Attack"
    DEFENSIVE_ROLL = "Defensive Roll"
    DIEHARD = "Diehard"
    EVASION = "Evasion"
    FAST_GRAB = "Fast Grab"
    IMPROVED_AIM = "Improved Aim"
    IMPROVED_CRITICAL = "Improved Critical"
    IMPROVED_DEFENSE = "Improved Defense"
    IMPROVED_DISARM = "Improved Disarm"
    IMPROVED_GRAB = "Improved Grab"
    IMPROVED_HOLD = "Improved Hold"
    IMPROVED_INITIATIVE = "Improved Initiative"
    IMPROVED_SMASH = "Improved Smash"
    IMPROVED_TRIP = "Improved Trip"
    INSTANT_UP = "Instant Up"
    INTERPOSE = "Interpose"
    LUCK = "Luck"
    MOVE_BY_ACTION = "Move-by Action"
    POWER_ATTACK = "Power Attack"
    PRECISE_CLOSE_CONCEALMENT = "Precise Attack (close concealment)"
    PRECISE_CLOSE_COVER = "Precise Attack (close cover)"
    PRECISE_RANGED_CONCEALMENT = "Precise Attack (ranged concealment)"
    PRECISE_RANGED_COVER = "Precise Attack (ranged cover)"
    PRONE_FIGHTING = "Prone Fighting"
    RANGED_ATTACK = "Ranged Attack"
    TAKEDOWN = "Takedown"
    UNCANNY_DODGE = "Uncanny Dodge"


def limited(condition: str, trait: str) -> str:
    """Impaired or disabled on one trait's checks alone: "stealth impaired"."""
    return f"{trait.replace('_', ' ')} {condition}"


def titled(trait: str) -> str:
    """A trait as the log prints it: "Sleight of hand"."""
    return trait.replace("_", " ").capitalize()
