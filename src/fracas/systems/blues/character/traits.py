"""A character's ranks and state as they are now, after drains, boosts and stunts."""

from fracas.engine import Modifier
from fracas.names import folded
from fracas.systems.blues.character.scale import half_up
from fracas.systems.blues.character.sheet import Attribute, Effect
from fracas.systems.blues.character.status import STUNT, Fighter, Gift, Status
from fracas.systems.blues.data.benchmarks import TOP_RANK
from fracas.systems.blues.options import Options

BOOSTS = ("boosted", "exploding", "penetrating")


def boost_name(boost: str, trait: str) -> str:
    """[BB-56] A boost is a condition, so that it keeps its own time."""
    return f"{boost} {folded(trait)}"


def boosted(status: Status, trait: str, listed: int) -> int:
    return listed + (listed < TOP_RANK and boost_name("boosted", trait) in status.conditions)


def _current(status: Status, trait: str, listed: int, lost: int) -> int:
    return max(0, boosted(status, trait, listed) - (int(lost) if lost else 0))


def rank(fighter: Fighter, attribute: Attribute) -> int:
    lost = getattr(fighter.status, f"lost_{attribute}")
    return _current(fighter.status, attribute, getattr(fighter.sheet, attribute), lost)


def term(fighter: Fighter, attribute: Attribute) -> Modifier:
    return Modifier(rank(fighter, attribute), attribute.title())


def power_rank(fighter: Fighter, name: str, listed: int) -> int:
    return listed and _current(fighter.status, name, listed, fighter.status.lost_powers)


def stunt_rank(fighter: Fighter, gift: Gift) -> int:
    """[BB-57] 0 unless a stunt is giving this."""
    status = fighter.status
    if STUNT not in status.conditions or status.stunt != gift:
        return 0
    return power_rank(fighter, STUNT, int(status.stunt_rank))


def movement_rank(fighter: Fighter) -> int:
    own = power_rank(fighter, "movement", fighter.sheet.movement)
    return max(own, stunt_rank(fighter, "movement"))


def grip(fighter: Fighter) -> Modifier:
    """[BB-36] The better of Brawn and Agility."""
    return max(term(fighter, "brawn"), term(fighter, "agility"))


def powers_on(status: Status) -> bool:
    return "powers off" not in status.conditions and "powers disrupted" not in status.conditions


def protection(fighter: Fighter, effect: Effect, penetrating: bool) -> Modifier:
    """[BB-51] The best protection of the right kind. Layers do not add up."""
    sheet = fighter.sheet
    if effect == "mind-blast":
        own = [(sheet.mental_protection, "mental protection")]
    elif effect == "drain":
        own = [(sheet.attribute_protection, "attribute protection")]
    else:
        own = [(sheet.protection, "protection")]
        if sheet.force_field and powers_on(fighter.status):
            own.append((sheet.force_field, "force field"))
    layers = [(power_rank(fighter, name, listed), name) for listed, name in own]
    if effect == "damage":
        layers += [*sheet.gear_protection, (stunt_rank(fighter, "protection"), "stunt")]
    value, source = max(layers)
    if penetrating:  # [BB-49]
        return Modifier(half_up(value), f"{source} (halved by penetration)")
    return Modifier(value, source)


def unconscious(fighter: Fighter) -> bool:
    """[BB-53] At 0 Endurance or less."""
    status = fighter.status
    return status.endurance <= 0 or any(c in status.conditions for c in ("unconscious", "dead"))


def mortally_hurt(fighter: Fighter) -> bool:
    """[BB-53] At minus the maximum, not counting stunning damage."""
    status, limit = fighter.status, -fighter.sheet.full_endurance
    return status.endurance <= limit and status.endurance + int(status.stunning) <= limit


def dead(fighter: Fighter, options: Options) -> bool:
    return "dead" in fighter.status.conditions or (options.lethal and mortally_hurt(fighter))


def helpless(fighter: Fighter) -> bool:
    inert = fighter.sheet.material is not None or "helpless" in fighter.status.conditions
    return inert or unconscious(fighter)


def restrained(status: Status) -> bool:
    return "restrained" in status.conditions or "held" in status.conditions
