"""A fighter's numbers as they stand, with its harm and conditions counted."""

from fracas.engine import Modifier
from fracas.systems.rough_magic.character.status import Fighter, lost_field
from fracas.systems.rough_magic.data.gear import SHIELDS, WARDS, Arm, AttackType
from fracas.systems.rough_magic.data.tables import (
    ATTRIBUTES,
    USUAL_ATTRIBUTE,
    Attribute,
    Training,
    move_at,
)

RESTRAINTS = ("restrained", "bound")


def has(fighter: Fighter, *conditions: str) -> bool:
    """True if it has any of these."""
    held = fighter.status.conditions
    return any(condition in held for condition in conditions)


def rank(fighter: Fighter, attribute: Attribute) -> int:
    """[RM-18] [RM-61] An attribute, less what was drained and plus a surge."""
    full = getattr(fighter.sheet, attribute.replace("-", "_"))
    lost = int(getattr(fighter.status, lost_field(attribute)))
    return int(max(0, full - lost) + has(fighter, f"{attribute} surge"))


def best(fighter: Fighter, attributes: tuple[Attribute, ...]) -> Modifier:
    """The greatest of these attributes."""
    ranks = (Modifier(rank(fighter, name), ATTRIBUTES[name]) for name in attributes)
    return max(ranks, key=lambda modifier: modifier.value)


def training(fighter: Fighter, skill: str) -> Training:
    """[RM-12] [RM-62] How well it knows a skill, counting one lent by a power stunt."""
    sheet = fighter.sheet
    level: Training
    if skill in USUAL_ATTRIBUTE:
        level = getattr(sheet.skills, skill.replace("-", "_"))
    else:
        level = next((s.training for s in sheet.other_skills if s.name == skill), "unskilled")
    lent = level == "unskilled" and has(fighter, "stunt") and fighter.status.stunt == skill
    return "skilled" if lent else level


def equipped(fighter: Fighter, level: int, name: str, magic: bool) -> Modifier:
    """[RM-13] The greater of a tool's level and, with magic, the fighter's own."""
    own = rank(fighter, "power-level") if magic else 0
    return Modifier(own, "Power Level") if own > level else Modifier(level, name)


def power(fighter: Fighter, arm: Arm) -> Modifier:
    return equipped(fighter, arm.power_level, arm.name, arm.magic)


def protection(fighter: Fighter, against: AttackType) -> Modifier:
    """[RM-16] [RM-17] [RM-18] The best one of armor, charm and power that this type meets."""
    sheet = fighter.sheet
    found = [
        Modifier(sheet.armor_level if against == "normal" else 0, "armor"),
        Modifier(sheet.charm, "charm"),
    ]
    for name in sheet.powers:
        if WARDS[name] == against and not (name in SHIELDS and has(fighter, "unshielded")):
            found.append(Modifier(rank(fighter, "power-level"), name.replace("-", " ").title()))
    return max(found, key=lambda modifier: modifier.value)


def base_move(fighter: Fighter, attribute: Attribute = "agility") -> float:
    """[RM-07] Metres in one move action."""
    speed = fighter.sheet.speed if attribute == "agility" else None
    return move_at(rank(fighter, attribute)) if speed is None else speed


def defeated(fighter: Fighter) -> bool:
    """[RM-34] [RM-38] At 0 Endurance. No roll kills: `dead` is only ever set by hand."""
    return fighter.status.endurance <= 0 or has(fighter, "dead")


def wounded(fighter: Fighter) -> bool:
    """[RM-34] Reduced to 1 Endurance, which someone who began with 1 is not."""
    sheet = fighter.sheet
    return sheet.max_endurance > 1 and not sheet.inanimate and fighter.status.endurance == 1


def restrained(fighter: Fighter) -> bool:
    return has(fighter, *RESTRAINTS)


def out_of_hand(fighter: Fighter) -> tuple[str, ...]:
    """[RM-40] The names of the weapons that it has lost."""
    return fighter.status.dropped if has(fighter, "disarmed") else ()


def helpless(fighter: Fighter) -> bool:
    """[RM-27] Unable to roll or defend."""
    return has(fighter, "helpless", "unconscious", "asleep") or defeated(fighter)


def has_point(fighter: Fighter) -> bool:
    return bool(fighter.status.plot_points > 0)
