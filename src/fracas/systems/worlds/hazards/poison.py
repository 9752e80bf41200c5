"""Poison, and the levels that it and other things take from a trait."""

from dataclasses import dataclass
from typing import Final, Literal

from pydantic import Field

from fracas.engine import (
    ACTOR,
    AnyStep,
    Effect,
    Role,
    arg,
    say,
)
from fracas.systems.worlds.character.body import body
from fracas.systems.worlds.character.levels import DR, RANKS, Level, Trait, level, value
from fracas.systems.worlds.character.sheet import Sheet
from fracas.systems.worlds.character.status import Fighter, Scene
from fracas.systems.worlds.checks.situation import side
from fracas.systems.worlds.checks.trials import Rolling, Trial, challenge, either
from fracas.systems.worlds.combat.harm import (
    fallen,
    restored,
    weakened,
)
from fracas.systems.worlds.hazards.environment import Hazard

POISONS: Final = {
    "poison": "poisoned",
    "gas": "gassed",
    "radiation": "irradiated",
    "disease": "diseased",
}


def _harms(kind: str) -> frozenset[str]:
    return frozenset({kind, "poison"} if kind == "gas" else {kind})


def poisoned(scene: Scene, who: Role, kind: str, rank: int) -> Scene:
    """[W-77] Put a poison on the clock, unless a protection takes all its value."""
    fighter, condition = scene.fighter(who), POISONS[kind]
    protections = body(fighter).protections(_harms(kind))
    stopped = sum(value(protection.rank) for protection in protections)
    if value(rank) <= stopped or fighter.sheet.lifeless:
        return scene.noting(
            who,
            "W-77",
            say(
                "is proof against {rank} {kind}", rank=arg.secret(level(rank, long=True)), kind=kind
            ),
        )
    status = fighter.status
    if condition in status.conditions:
        rank = max([rank, *(dose.rank for dose in status.ongoing if dose.name == condition)])
    return scene.with_status(who, status.suffering(condition, rank))


@dataclass(frozen=True)
class Sicken(Effect[Scene]):
    """[W-39] A turn of poison. The turn after its last level of Endurance, the victim is dying."""

    condition: str

    def apply(self, scene: Scene) -> Scene:
        status = scene.actor.status
        doses = [dose.rank for dose in status.ongoing if dose.name == self.condition]
        if not doses:
            return scene
        if status.fallen or body(scene.actor).natural[Trait.ENDURANCE] < DR:
            return scene.with_actor(fallen(status.ending(self.condition))).called("dying")
        return scene.followed_by(FightPoison(self.condition, doses[0]))


@dataclass(frozen=True)
class FightPoison(Rolling):
    condition: str
    rank: int

    def trial(self, scene: Scene) -> Trial:
        kind = next(kind for kind, condition in POISONS.items() if condition == self.condition)
        roll = side(scene, ACTOR, kind, Trait.ENDURANCE, resisting=True)
        dose = challenge(self.rank, *body(scene.actor).dampens(_harms(kind)))
        return Trial("W-39", roll, dose, either("loses Endurance", "throws it off"))

    def after(self, scene: Scene, result: int) -> Scene:
        if result > 0:
            return scene.with_actor(scene.actor.status.ending(self.condition)).called("thrown off")
        return scene.with_actor(weakened(scene.actor, Trait.ENDURANCE)).called("weakened")


@dataclass(frozen=True)
class Dose(Effect[Scene]):
    kind: str
    rank: int

    def apply(self, scene: Scene) -> Scene:
        return poisoned(scene, ACTOR, self.kind, self.rank).followed_by(Sicken(POISONS[self.kind]))


class Poison(Hazard):
    """Be poisoned, gassed, irradiated or infected: an Endurance check now and every turn."""

    verb = "poison"
    rule = "W-39"

    level: Level = "Cm"
    kind: Literal["poison", "gas", "radiation", "disease"] = "poison"

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return Dose(self.kind, RANKS[self.level])


@dataclass(frozen=True)
class Sap(Effect[Scene]):
    trait: Trait
    levels: int

    def apply(self, scene: Scene) -> Scene:
        for _ in range(self.levels):
            scene = scene.with_actor(weakened(scene.actor, self.trait))
        for _ in range(min(-self.levels, scene.actor.status.lost_levels.count(self.trait))):
            scene = scene.with_actor(restored(scene.actor, self.trait))
        return scene


class Weaken(Hazard):
    """Lose levels of a trait until they heal, or with a negative number, get them back."""

    verb = "weaken"
    rule = "W-39"

    trait: Trait
    levels: int = Field(1, ge=-50, le=50)

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return Sap(self.trait, self.levels)


def lost_levels(fighter: Fighter) -> dict[str, Trait]:
    """Each weakened trait, under the name that its card shows: "endurance -2"."""
    lost = fighter.status.lost_levels
    return {f"{trait} -{lost.count(trait)}": trait for trait in lost}
