"""The dangers that Brawn resists: poison, disease and radiation."""

from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from pydantic import model_validator

from fracas import engine
from fracas.engine import ACTOR, DAY, WEEK, Ongoing, Referee, arg, say
from fracas.systems.blues.character.status import Fighter, Scene, Status
from fracas.systems.blues.character.traits import term
from fracas.systems.blues.checks.tasks import DICE, Result, Task, TaskStep, against, task
from fracas.systems.blues.combat.harm import BONDS, bound, ticking
from fracas.systems.blues.data.hazards import (
    POISONS,
    POTENCIES,
    RADIATION,
    PoisonName,
    RadiationName,
)
from fracas.systems.blues.hazards.environment import Hazard, HazardRank, sapped, spared

POISON, ACUTE, CHRONIC, RADIATED = "poison", "acute disease", "chronic disease", "radiation"
TOXINS = frozenset({POISON, *POISONS})
ILLNESSES = TOXINS | {ACUTE, CHRONIC, RADIATED}
TREATMENT = 3


def discharged(fighter: Fighter) -> Status:
    """[BB-52] Medical care goes on until the patient is neither ill nor hurt."""
    status = fighter.status
    ill = any(ongoing.name in ILLNESSES for ongoing in status.ongoing)
    hurt = status.endurance < fighter.sheet.full_endurance
    return status if ill or hurt else status.losing("treated")


def cured(scene: Scene, name: str) -> Scene:
    scene = scene.with_actor(scene.actor.status.stopping(name))
    return scene.with_actor(discharged(scene.actor))


@dataclass(frozen=True)
class _Resist(TaskStep):
    """Brawn against 8 + the rank."""

    rule: ClassVar[str]
    ongoing: Ongoing

    def assess(self, scene: Scene) -> Task:
        name = self.ongoing.name
        treated = name == RADIATED and "treated" in scene.actor.status.conditions
        roll = task(
            scene,
            name,
            self.rule,
            term(scene.actor, "brawn"),
            against((self.ongoing.rank, "rank")),
            bonuses=[(TREATMENT * treated, "treatment")],
        )
        return roll._replace(words=("succumbs", "resists"))

    def then(self, scene: Scene, result: Result) -> Scene:
        if result.success:
            return self.resisted(scene.called("resists"), result)
        return self.succumbed(scene.called("succumbs"))

    def resisted(self, scene: Scene, result: Result) -> Scene:
        return cured(scene, self.ongoing.name)

    def succumbed(self, scene: Scene) -> Scene:
        return sapped(scene, self.ongoing)


@dataclass(frozen=True)
class ResistPoison(_Resist):
    """[BB-69] 1 Endurance for each failure, until a success. `count` is 1 once it has taken."""

    rule = "BB-69"

    def succumbed(self, scene: Scene) -> Scene:
        dose = self.ongoing
        effects = POISONS[dose.name].effects if dose.name in POISONS else ()
        for effect in () if dose.count else effects:
            if effect in BONDS:
                scene = scene.with_actor(bound(scene.actor.status, effect, dose.rank))
            elif effect == "corrosive":
                scene = scene.noting(
                    ACTOR, self.rule, "it burns the skin and eyes, as the GM rules"
                )
        gentle = "non-lethal" in effects
        if not gentle or scene.actor.status.endurance > 0:
            scene = sapped(scene, dose.but(count=1))
        if gentle and scene.actor.status.endurance <= 0:
            return cured(scene, dose.name)
        return scene


class Poison(Hazard):
    """Resist a poison with Brawn, now and then again until a roll succeeds."""

    verb = "poison"
    rule = "BB-69"

    kind: Literal[PoisonName, "other"]
    rank: HazardRank | None = None
    """For a poison of your own, or in place of the table's."""
    potency: Literal["potent", "normal", "weak"] = "normal"
    """A roll each round, minute or hour."""

    @model_validator(mode="after")
    def _is_something(self) -> Self:
        if self.kind == "other" and self.rank is None:
            raise ValueError("A poison that is not in the table needs a `rank`.")
        return self

    def begin(self, scene: Scene, targets: int) -> Scene:
        name, every = POISON if self.kind == "other" else self.kind, POTENCIES[self.potency]
        dose = Ongoing(name, every, every, self.rank or POISONS[name].rank)
        return spared(scene, "poisons") or _exposed(scene, ResistPoison(dose))


def _exposed(scene: Scene, roll: _Resist) -> Scene:
    reason = f"It already suffers from {roll.ongoing.name}."
    scene.require(not ticking(scene.actor.status, roll.ongoing.name), roll.rule, reason)
    return scene.followed_by(roll)


@dataclass(frozen=True)
class _ResistAcute(_Resist):
    rule = "BB-67"

    def succumbed(self, scene: Scene) -> Scene:
        return scene.followed_by(_FallIll(self.ongoing))


@dataclass(frozen=True)
class _FallIll(engine.Step[Scene, bool, int]):
    """[BB-67] Tasks are 1 harder for 2d6 days, or half that with treatment or Regeneration."""

    ongoing: Ongoing

    def assess(self, scene: Scene) -> bool:
        return "treated" in scene.actor.status.conditions or scene.actor.sheet.regeneration > 0

    @staticmethod
    def resolve(halved: bool, referee: Referee, /) -> int:
        days = referee.roll(ACTOR, "days ill", DICE).total
        days = max(1, days // 2 if halved else days)
        referee.judge(
            "BB-67",
            say("halved to {time}" if halved else "{time}", time=arg.time(days * DAY)),
        )
        return days

    def apply(self, scene: Scene, days: int, /) -> Scene:
        illness = self.ongoing.but(every=days * DAY, due=days * DAY, count=1)
        return scene.with_actor(scene.actor.status.starting(illness))


def get_well(scene: Scene) -> Scene:
    return cured(scene, ACUTE)


@dataclass(frozen=True)
class ResistChronic(_Resist):
    """[BB-68] Each failure costs 1 Endurance and hampers by 1. Only a margin of 3 ends it."""

    rule = "BB-68"

    def assess(self, scene: Scene) -> Task:
        return super().assess(scene)._replace(extreme=self.ongoing.count > 0)

    def resisted(self, scene: Scene, result: Result) -> Scene:
        return super().resisted(scene, result) if result.extreme else scene

    def succumbed(self, scene: Scene) -> Scene:
        return sapped(scene, self.ongoing.but(count=self.ongoing.count + 1))


class Disease(Hazard):
    """Resist a pathogen with Brawn."""

    verb = "disease"
    rule = "BB-67"

    kind: Literal["acute", "chronic"] = "acute"
    rank: HazardRank = 4

    def begin(self, scene: Scene, targets: int) -> Scene:
        roll = _ResistAcute if self.kind == "acute" else ResistChronic
        pathogen = Ongoing(f"{self.kind} disease", WEEK, WEEK, self.rank)
        return spared(scene, "pathogens") or _exposed(scene, roll(pathogen))


@dataclass(frozen=True)
class _ResistRadiation(_Resist):
    rule = "BB-71"


@dataclass(frozen=True)
class Sicken(engine.Effect[Scene]):
    """[BB-71] The first roll comes after a day. Each week after it hampers by 1, then rolls."""

    ongoing: Ongoing

    def apply(self, scene: Scene) -> Scene:
        weeks = self.ongoing.count + (self.ongoing.every == WEEK)
        dose = self.ongoing.but(every=WEEK, due=WEEK, count=weeks)
        return scene.with_actor(scene.actor.status.starting(dose)).followed_by(
            _ResistRadiation(dose)
        )


class Radiation(Hazard):
    """Take a dose of radiation. Brawn resists it a day later, and then weekly."""

    verb = "radiation"
    rule = "BB-71"

    source: RadiationName = "fallout"
    rank: HazardRank | None = None
    """In place of the source's."""

    def begin(self, scene: Scene, targets: int) -> Scene:
        status = scene.actor.status
        before = ticking(status, RADIATED) or Ongoing(RADIATED, DAY, DAY)
        dose = before.but(rank=max(before.rank, self.rank or RADIATION[self.source]))
        text = say(
            "takes a [rank {rank} ]dose, and rolls against it in {time}",
            rank=dose.rank,
            time=arg.time(dose.due),
        )
        dosed = scene.noting(ACTOR, self.rule, text).with_actor(status.starting(dose))
        return spared(scene, "radiation") or dosed


class Treat(Hazard):
    """Give medical care: 1 Endurance a day, +3 against radiation, and half an acute disease."""

    verb = "treat"
    rule = "BB-67"

    cure: bool = False
    """The right antidote or cure, which ends poisons and a chronic disease."""

    def begin(self, scene: Scene, targets: int) -> Scene:
        status = scene.actor.status
        if self.cure:
            curable = [o.name for o in status.ongoing if o.name in TOXINS or o.name == CHRONIC]
            scene.require(curable, "BB-69", "There is no poison or chronic disease to cure.")
            for name in curable:
                scene = cured(scene, name)
            return scene
        scene.require("treated" not in status.conditions, self.rule, "It is already being treated.")
        if illness := ticking(status, ACUTE):
            due = illness.due // 2
            due = due - due % DAY or due
            status = status.starting(illness.but(due=due))
            scene = scene.noting(
                ACTOR, self.rule, say("will be well in {time}", time=arg.time(due))
            )
        return scene.with_actor(status.gaining("treated"))
