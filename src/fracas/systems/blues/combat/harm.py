"""Losing and regaining Endurance, and the effects that last."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, NamedTuple

from fracas import engine
from fracas.engine import ROUND_SECONDS, TARGET, Modifier, Modifiers, Ongoing, Referee, Role, Total
from fracas.systems.blues.character.sheet import Attribute, Drainable, Effect
from fracas.systems.blues.character.status import Fighter, Scene, Status
from fracas.systems.blues.character.traits import mortally_hurt, protection

REGENERATION = "regeneration"
SLEEPLESS = "sleep deprivation"
MOST_POWER_LOST = 99


class Bond(NamedTuple):
    """An effect that lasts until its victim breaks free."""

    condition: str
    field: str
    """The status field that keeps its rank."""
    resisted_by: Attribute | None = None
    """None: the same as a grapple."""


BONDS: Final[Mapping[str, Bond]] = {
    "mind-control": Bond("controlled", "control", "willpower"),
    "hold": Bond("held", "hold"),
    "telekinesis": Bond("held", "hold"),
    "blindness": Bond("blind", "blindness", "perception"),
}


def bound(status: Status, effect: str, rank: int) -> Status:
    """Of two bonds of a kind, the stronger stays."""
    bond = BONDS[effect]
    if bond.condition in status.conditions:
        rank = max(rank, int(getattr(status, bond.field)))
    return status.gaining(bond.condition).but(**{bond.field: rank})


def hurt(fighter: Fighter, loss: int, stunning: bool = False) -> Status:
    """[BB-50] Stunning damage counts towards a knock-out, and is also tallied apart."""
    status = fighter.status
    if not loss:
        return status
    status = status.but(endurance=status.endurance - loss)
    if stunning:
        status = status.but(
            stunning=status.stunning + loss, stunning_taken=status.stunning_taken + loss
        )
    return regenerating(Fighter(fighter.sheet, status))


def healed(fighter: Fighter, points: int) -> Status:
    """Lasting damage heals before stunning damage does."""
    status, full = fighter.status, fighter.sheet.full_endurance
    if status.endurance < full:
        status = status.but(endurance=min(full, status.endurance + points))
    if status.stunning or status.old_wounds:
        loss = max(0, full - int(status.endurance))
        stunning = min(int(status.stunning), loss)
        status = status.stunned_by(stunning).but(old_wounds=min(status.old_wounds, loss - stunning))
    return status


def recent_loss(fighter: Fighter) -> int:
    """[BB-52] What has not yet had its half hour of rest."""
    status = fighter.status
    return fighter.sheet.full_endurance - int(status.endurance) - int(status.old_wounds)


def drained(fighter: Fighter, what: Drainable, loss: int) -> Status:
    """[BB-51] An attribute never falls below 0."""
    most = MOST_POWER_LOST if what == "powers" else getattr(fighter.sheet, what)
    field = f"lost_{what}"
    return fighter.status.but(**{field: min(most, getattr(fighter.status, field) + loss)})


def ticking(status: Status, name: str) -> Ongoing | None:
    return next((ongoing for ongoing in status.ongoing if ongoing.name == name), None)


def regenerating(fighter: Fighter) -> Status:
    """Regeneration joins the clock only to race a hazard, so that a long wait stays quick."""
    status = fighter.status
    if not fighter.sheet.regeneration or not status.ongoing:
        return status
    if status.endurance >= _regenerates_to(fighter) or mortally_hurt(fighter):
        return status.stopping(REGENERATION)
    if ticking(status, REGENERATION):
        return status
    return status.starting(Ongoing(REGENERATION, ROUND_SECONDS, ROUND_SECONDS))


@dataclass(frozen=True)
class Regenerate(engine.Effect[Scene]):
    """[BB-60] It offsets every loss but that of sleep, for anyone short of death."""

    rounds: int = 1
    clocked: bool = False
    """True when the clock calls for it. While anything is on the clock, nothing else does."""

    def apply(self, scene: Scene) -> Scene:
        sheet, status = scene.actor.sheet, scene.actor.status
        if not sheet.regeneration:
            return scene.with_actor(status.stopping(REGENERATION)) if self.clocked else scene
        most = _regenerates_to(scene.actor)
        due = (self.clocked or not status.ongoing) and status.endurance < most
        if due and not past_caring(scene.actor):
            points = min(sheet.regeneration * self.rounds, most - int(status.endurance))
            status = healed(scene.actor, points)
        return scene.with_actor(regenerating(Fighter(sheet, status)))


def past_caring(fighter: Fighter) -> bool:
    """What runs until death stops where the GM must rule on that."""
    return mortally_hurt(fighter) or "dead" in fighter.status.conditions


def _regenerates_to(fighter: Fighter) -> int:
    sleepless = ticking(fighter.status, SLEEPLESS)
    return fighter.sheet.full_endurance - (sleepless.count if sleepless else 0)


@dataclass(frozen=True)
class Damage(engine.Step[Scene, tuple[Role, str, Total, bool], int]):
    """[BB-51] The damage rating less the best protection, and never below 0."""

    rating: Modifiers
    rule: str = "BB-51"
    who: Role = TARGET
    effect: Effect = "damage"
    drains: Drainable | None = None
    stunning: bool = False
    penetrating: bool = False
    also: Modifier | None = None
    """Protection that counts against this damage alone."""

    def assess(self, scene: Scene) -> tuple[Role, str, Total, bool]:
        value, source = protection(scene.fighter(self.who), self.effect, self.penetrating)
        if self.also and self.also.value > value:
            value, source = self.also
        name = f"{self.drains.title()} damage" if self.drains else "damage"
        return self.who, self.rule, Total.of(name, *self.rating, (-value, source)), self.stunning

    @staticmethod
    def resolve(numbers: tuple[Role, str, Total, bool], referee: Referee, /) -> int:
        who, rule, damage, stunning = numbers
        referee.tell(who, rule, damage, "no harm" if damage.value <= 0 else "stunning" * stunning)
        return max(0, damage.value)

    def apply(self, scene: Scene, loss: int, /) -> Scene:
        fighter = scene.fighter(self.who)
        if self.drains and loss:
            return scene.with_status(self.who, drained(fighter, self.drains, loss))
        return scene.with_status(self.who, hurt(fighter, loss, self.stunning))
