"""Combining effort: everyone rolls, and the lowest roll gains one for each of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from fracas.engine import ACTOR, AnyStep, Effect, FighterName, Name, Pair, WithAttack, counted, pick
from fracas.errors import CommandError, IllegalActionError, LimitError
from fracas.systems.rough_magic.character.sheet import Attack, Sheet
from fracas.systems.rough_magic.character.status import Scene, Status
from fracas.systems.rough_magic.checks.actions import SkillName, SkillRoll
from fracas.systems.rough_magic.checks.contest import Attempt, Contest, Result
from fracas.systems.rough_magic.combat.blows import Blow, refocused
from fracas.systems.rough_magic.combat.grappling import Grab
from fracas.systems.rough_magic.combat.manoeuvres import Slam, Takedown
from fracas.systems.rough_magic.combat.turn import Standard, joining_in
from fracas.systems.rough_magic.data.tables import Attribute

MOST_GAINED = 10
MOST_GRAPPLERS = 6
"""Each one doubles the work of the odds, since each may or may not end up with a hold."""
Helpers = Annotated[tuple[FighterName, ...], Field(min_length=1, max_length=15)]


@dataclass(frozen=True)
class Plan(ABC):
    """What a team is trying. Its members are known by their place, the leader's being 0."""

    size: int

    @property
    def gain(self) -> int:
        return min(self.size, MOST_GAINED)

    @abstractmethod
    def contest(self, scene: Scene, place: int) -> Contest: ...

    def done(self, scene: Scene, place: int, degree: int) -> Scene:
        """What that many degrees of one member's roll do."""
        return scene

    @abstractmethod
    def result(self, successes: int) -> str: ...


@dataclass(frozen=True)
class Tally:
    """The roll that stands to gain so far. No other is kept, so that the odds stay small."""

    successes: int = 0
    place: int | None = None
    total: int = 0
    degree: int = 0
    boosted: int = 0

    def counting(self, place: int, result: Result, highest: bool) -> "Tally":
        successes, total = self.successes + (result.degree > 0), result.total
        if total is not None:
            further = total > self.total if highest else total < self.total
            if self.place is None or further:
                return Tally(successes, place, total, result.degree, result.boosted)
        return replace(self, successes=successes)


@dataclass(frozen=True)
class Share(Attempt):
    """[RM-29] One member's roll. All meet the target as it was before the first of them."""

    plan: Plan
    place: int = 0
    tally: Tally = Tally()
    before: Status | None = None

    def contest(self, scene: Scene) -> Contest:
        if self.before is not None:
            scene = scene.with_target(self.before.but(plot_points=scene.target.status.plot_points))
        return self.plan.contest(scene, self.place)._replace(boost=self.plan.gain)

    def conclude(self, scene: Scene, degree: int) -> Scene:
        return self.plan.done(scene, self.place, degree)

    def apply(self, scene: Scene, result: Result) -> Scene:
        tally = self.tally.counting(self.place, result, scene.options.combine_highest)
        before = self.before
        if before is None and scene.other:
            before = scene.other.status.losing("distracted")
        onward: AnyStep = Share(self.plan, self.place + 1, tally, before)
        if self.place + 1 == self.plan.size:
            onward = Raise(self.plan, self.place, tally)
        return super().apply(scene, result).handing_on(onward)


@dataclass(frozen=True)
class Raise(Effect[Scene]):
    """[RM-29] Back along the team to its leader, raising the one roll on the way."""

    plan: Plan
    place: int
    tally: Tally

    def apply(self, scene: Scene) -> Scene:
        tally = self.tally
        if self.place == tally.place:
            gained = tally.boosted - tally.degree
            outcome = (
                "no change" if not gained else "it does more" if tally.degree else "it succeeds"
            )
            which = "highest" if scene.options.combine_highest else "lowest"
            working = (
                f"{tally.total} + {self.plan.gain} for the team = {tally.total + self.plan.gain}"
            )
            scene = scene.noting(ACTOR, "RM-29", f"has the {which} roll, {working}: {outcome}")
            scene = self.plan.done(scene, self.place, gained) if gained else scene
            tally = Tally(tally.successes + (gained > 0 and not tally.degree))
        scene = scene.called(self.plan.result(tally.successes))
        return scene.handing_on(Raise(self.plan, self.place - 1, tally))


def _team(actor: str, helpers: Sequence[str], choices: Sequence[str], keyword: str) -> list[str]:
    if actor in helpers:
        raise CommandError(f"{actor} is already on the team, and cannot also be a helper.")
    if len(set(helpers)) < len(helpers):
        raise CommandError("A helper is named twice.")
    if choices and len(choices) != len(helpers):
        raise CommandError(
            f"Give one name after `{keyword}` for each of the {len(helpers)} helpers."
        )
    return [actor, *helpers]


@dataclass(frozen=True)
class Assault(Plan):
    manoeuvre: str
    weapons: tuple[str | None, ...]

    def blow(self, sheet: Sheet, place: int) -> Blow:
        typed = self.weapons[place]
        if self.manoeuvre == "grapple":
            return Grab()
        if self.manoeuvre == "slam":
            return Takedown(Slam(attack=typed).arm(sheet))
        arm = pick("attack", sheet.arsenal, typed).arm
        if arm.area:
            raise IllegalActionError(f"{arm.name} has an area, so it cannot be combined.", "RM-29")
        return Blow(arm)

    def contest(self, scene: Scene, place: int) -> Contest:
        return self.blow(scene.actor.sheet, place).contest(scene)

    def done(self, scene: Scene, place: int, degree: int) -> Scene:
        return self.blow(scene.actor.sheet, place).land(refocused(scene), degree)

    def result(self, successes: int) -> str:
        return counted(successes, "hit") if successes else "miss"


@dataclass(frozen=True)
class Muster(Effect[Scene]):
    """Make sure of every member before a die is rolled, and then let the target react."""

    plan: Assault
    place: int = 0

    def apply(self, scene: Scene) -> Scene:
        if self.place == self.plan.size:
            return scene.followed_by(self.plan.blow(scene.actor.sheet, 0).braced(Share(self.plan)))
        scene = joining_in(scene) if self.place else scene
        self.plan.blow(scene.actor.sheet, self.place).check(scene)
        return scene.handing_on(Muster(self.plan, self.place + 1))


class Combine(Standard, WithAttack):
    """Strike together with allies who have delayed their turns."""

    verb = "combine"
    rule = "RM-29"

    helpers: Helpers
    """Who joins in."""
    using: tuple[Name, ...] = ()
    """Each helper's attack, in the same order; their first if left blank."""
    manoeuvre: Literal["attack", "grapple", "slam"] = "attack"
    """What they all do."""

    @classmethod
    def attacks(cls, sheet: Sheet, /) -> Sequence[Attack]:
        return sheet.arsenal

    @classmethod
    def offered(cls, sheet: Sheet, /) -> Iterable[Self]:
        return ()

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        if self.manoeuvre == "grapple" and (self.attack or self.using):
            raise IllegalActionError("No weapon counts in a grapple.", "RM-43")
        if self.manoeuvre == "grapple" and len(self.helpers) >= MOST_GRAPPLERS:
            raise LimitError(f"At most {MOST_GRAPPLERS} can grapple together. Name fewer helpers.")
        weapons = (self.attack, *(self.using or [None] * len(self.helpers)))
        return Muster(Assault(len(self.helpers) + 1, self.manoeuvre, weapons))

    def route(self, actor: str, targets: Sequence[str]) -> list[Pair]:
        team = _team(actor, self.helpers, self.using, "using")
        return [(name, targets[0]) for name in (*team, *team, *reversed(team))]


@dataclass(frozen=True)
class Labour(Plan):
    task: "Team"
    skill: tuple[str, Attribute]

    def contest(self, scene: Scene, place: int) -> Contest:
        task, skill = self.task, self.skill
        if place and task.skills:
            skill = task.named(scene.actor.sheet, task.skills[place - 1])
        return Contest("RM-29", task.roll(scene.actor, *skill), task.obstacle())

    def result(self, successes: int) -> str:
        return f"{successes} of {self.size} succeed" if successes else "failure"


class Team(SkillRoll):
    """Work at one task together, with the same skill or each with their own."""

    verb = "team"
    rule = "RM-29"

    helpers: Helpers
    """Who joins in."""
    skills: tuple[SkillName, ...] = ()
    """Each helper's skill, in the same order; the leader's if left blank."""

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        return Share(Labour(len(self.helpers) + 1, self, self.named(sheet)))

    def route(self, actor: str, targets: Sequence[str]) -> list[Pair]:
        team = _team(actor, self.helpers, self.skills, "skills")
        return [(name, None) for name in (*team, *reversed(team))]
