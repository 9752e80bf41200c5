"""What a successful attack does: damage, a lasting effect or a drained attribute."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from fracas.engine import TARGET, Question, Referee, Role, Step, arg, say
from fracas.systems.rough_magic.character.status import (
    Affliction,
    Fighter,
    Lasting,
    Scene,
    Status,
    lost_field,
)
from fracas.systems.rough_magic.character.traits import has, has_point, power, restrained
from fracas.systems.rough_magic.checks.contest import paying
from fracas.systems.rough_magic.data.gear import Arm, EffectName
from fracas.systems.rough_magic.data.tables import ATTRIBUTES, BASE_DV, DIFFICULTIES, Attribute

# [RM-18] [RM-31] [RM-32] The margin that each point after the first takes; 0 for none.
MARGIN_PER_POINT: Final[Mapping[str, Mapping[str, int]]] = {
    "flat": {"normal": 0, "mental": 0},
    "margin": {"normal": 3, "mental": 3},
    "by_type": {"normal": 2, "mental": 4},
}
MARGIN_PER_LEVEL: Final = 4

AFFLICTIONS: Final[Mapping[EffectName, Affliction]] = {
    "blinding": "blinded",
    "restraining": "bound",
    "controlling": "controlled",
    "sleep": "asleep",
    "transforming": "transformed",
}

# [RM-53] [RM-56] The way out when no magic is behind it.
MUNDANE: Final[Mapping[str, Lasting]] = {
    "blinded": Lasting("blinded", "perception", DIFFICULTIES["moderate"]),
    "cowering": Lasting("cowering", "survival", DIFFICULTIES["remarkable"]),
    "fleeing": Lasting("fleeing", "survival", DIFFICULTIES["remarkable"]),
}

TERROR: Final = Question("Terrified: cower or flee", ("flee", "cower"), "flee", rule="RM-56")
RALLY: Final = Question(
    "Defeated: spend a plot point to rally", ("no", "rally"), "no", always="rally", rule="RM-60"
)


def margin_per_degree(scene: Scene, arm: Arm) -> int:
    """[RM-18] [RM-32] By the type of attack and the table's damage rule."""
    if arm.type == "alteration":
        return 0 if arm.effect not in (None, "transforming") and not arm.timed else MARGIN_PER_LEVEL
    sheet, options = scene.actor.sheet, scene.options
    if arm.effect or (options.margin_players_only and not sheet.player):
        return 0
    return MARGIN_PER_POINT[options.damage][arm.type]


def hurt(scene: Scene, who: Role, damage: int, stunning: bool = False) -> Scene:
    """[RM-31] [RM-34] [RM-55] Lose Endurance, never below 0. Stunning is also kept apart."""
    before = scene.fighter(who).status
    status = before.but(endurance=max(0, before.endurance - damage))
    if stunning:
        status = status.but(stun=before.stun + int(min(damage, before.endurance)))
    scene = scene.with_status(who, status)
    beaten = status.endurance <= 0 < before.endurance
    return scene.followed_by(LastGasp(who)) if beaten and has_point(scene.fighter(who)) else scene


def damaged(scene: Scene, damage: int, stunning: bool = False) -> Scene:
    """The target takes a hit's damage, with its working in the log."""
    working = (
        say("[ (1 for the hit + {more} for the margin)]", more=arg.to_beat(damage - 1))
        if damage > 1
        else ""
    )
    text = say(
        "takes [{damage} ]{kind}damage{working}",
        damage=arg.own(damage),
        kind="stunning " * stunning,
        working=working,
    )
    scene = scene.noting(TARGET, "RM-32" if damage > 1 else "RM-31", text)
    return hurt(scene, TARGET, damage, stunning)


def felled(scene: Scene, stunning: bool) -> Scene:
    """[RM-37] Any successful attack roll defeats an unnamed character."""
    scene = scene.noting(TARGET, "RM-37", "is unnamed, so one successful attack defeats it")
    return hurt(scene, TARGET, scene.target.sheet.max_endurance, stunning)


def struck(scene: Scene, arm: Arm, degree: int) -> Scene:
    """[RM-16] [RM-17] [RM-18] What a weapon or a spell does to its target."""
    if not (arm.effect or arm.drains):
        return damaged(scene, degree, arm.stunning)
    if arm.timed or arm.effect in (None, "transforming"):
        scene = scene.noting(
            TARGET,
            "RM-18",
            say("takes [{levels} of effect|an effect]", levels=arg.own(arg.count(degree, "level"))),
        )
    if arm.effect is None:
        assert arm.drains is not None
        return scene.with_target(drained(scene.target, arm.drains, degree))
    if arm.effect == "terrifying":
        return scene.followed_by(Terrify(arm, degree))
    return afflicted(scene, arm, AFFLICTIONS[arm.effect], degree)


def drained(fighter: Fighter, attribute: Attribute, levels: int) -> Status:
    """[RM-18] No attribute goes below 0."""
    field, full = lost_field(attribute), getattr(fighter.sheet, attribute.replace("-", "_"))
    return fighter.status.but(**{field: min(full, int(getattr(fighter.status, field)) + levels)})


def afflicted(scene: Scene, arm: Arm, condition: Affliction, levels: int) -> Scene:
    """[RM-19] [RM-20] It lasts the scene, unless broken against 8 + the attack's Power Level."""
    dv = BASE_DV + power(scene.actor, arm).value
    lasting = Lasting(condition, "mental" if arm.type == "mental" else "athletics", dv)
    if not arm.magic:
        lasting = MUNDANE.get(condition, lasting)
    status = scene.target.status
    rivals = [old for old in status.lasting if old.condition == condition]
    others = [old for old in status.lasting if old.condition != condition]
    hardest = max([lasting, *rivals * has(scene.target, condition)], key=lambda way: way.dv)
    status = status.gaining(condition, levels if arm.timed else None)
    return scene.with_target(status.but(lasting=tuple(sorted([*others, hardest]))))


def cured(status: Status, condition: str) -> Status:
    """Without a condition, or the record of how to break out of it."""
    kept = tuple(way for way in status.lasting if way.condition != condition)
    return status.losing(condition).but(lasting=kept)


def bounded(fighter: Fighter) -> Status:
    """With every count inside its limits."""
    sheet, status = fighter.sheet, fighter.status
    endurance = min(sheet.max_endurance, max(0, status.endurance))
    stun = min(sheet.max_endurance - endurance, max(0, status.stun))
    lingering = min(sheet.max_endurance - endurance - stun, max(0, status.lingering))
    status = status.but(endurance=endurance, stun=stun, lingering=lingering)
    counts = ("plot_points", "turns_owed", "falling", "progress", *map(lost_field, ATTRIBUTES))
    return status.but(**{name: max(0, getattr(status, name)) for name in counts})


def rallied(fighter: Fighter) -> Status:
    """[RM-60] Half of the lost Endurance comes back, rounded up; stunning is the last to go."""
    status = fighter.status
    lost = fighter.sheet.max_endurance - int(status.endurance)
    left = lost // 2
    stun = min(int(status.stun), left)
    return status.but(
        endurance=fighter.sheet.max_endurance - left,
        stun=stun,
        lingering=min(int(status.lingering), left - stun),
    )


@dataclass(frozen=True)
class Terrify(Step[Scene, bool, str]):
    """[RM-56] The target chooses how its terror shows, unless it cannot run."""

    arm: Arm
    levels: int

    def assess(self, scene: Scene) -> bool:
        return restrained(scene.target)

    @staticmethod
    def resolve(held: bool, referee: Referee, /) -> str:
        return "cower" if held else referee.ask(TARGET, TERROR)

    def apply(self, scene: Scene, choice: str, /) -> Scene:
        flees = choice == "flee"
        scene = scene.with_target(cured(scene.target.status, "cowering" if flees else "fleeing"))
        return afflicted(scene, self.arm, "fleeing" if flees else "cowering", self.levels)


@dataclass(frozen=True)
class LastGasp(Step[Scene, Role, bool]):
    """[RM-60] Offer a rally before a defeat sticks."""

    who: Role

    def assess(self, scene: Scene) -> Role:
        return self.who

    @staticmethod
    def resolve(who: Role, referee: Referee, /) -> bool:
        return referee.ask(who, RALLY) == "rally"

    def apply(self, scene: Scene, rallies: bool, /) -> Scene:
        if not rallies:
            return scene
        return paying(scene.with_status(self.who, rallied(scene.fighter(self.who))), self.who)
