"""Tasks outside the attack: plain, opposed and extended."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from fracas import engine
from fracas.engine import ACTOR, FighterName, Modifier, Pair, Referee, Total, arg, say
from fracas.errors import IllegalActionError
from fracas.names import find, unknown
from fracas.systems.blues.character.sheet import Attribute
from fracas.systems.blues.character.status import Scene
from fracas.systems.blues.character.traits import stunt_rank, term
from fracas.systems.blues.checks.tasks import (
    BEST_DICE,
    Result,
    Task,
    TaskStep,
    Terms,
    against,
    task,
)
from fracas.systems.blues.combat.aiming import Situated
from fracas.systems.blues.combat.economy import Deed, spend_task
from fracas.systems.blues.data.benchmarks import DIFFICULTIES

AVERAGE = 7
MOST_ATTEMPTS = 30
EXTREME_SUCCESSES = 3


def _by_name(typed: object) -> object:
    if not isinstance(typed, str) or not typed.strip()[:1].isalpha():
        return typed
    if name := find(typed, DIFFICULTIES):
        return DIFFICULTIES[name]
    raise ValueError(f"{unknown('difficulty', typed, DIFFICULTIES)} A number will do too.")


Difficulty = Annotated[int, Field(ge=0, le=199), BeforeValidator(_by_name)]
Team = Annotated[tuple[FighterName, ...], Field(max_length=6)]
Cost = Literal["quid pro quo", "red herring", "stirring the pot", "alerting the enemy", "other"]


class _Check(Deed):
    any_time: ClassVar[bool] = True
    group = "check"


class _OneAttribute(_Check):
    attribute: Attribute
    """What is rolled. Skills add nothing."""
    expertise: bool = False
    """Allows an extreme success."""


class _Single(Situated, _OneAttribute):
    stunt: bool = False
    """Roll the rank that a stunt has given as a skill, in place of the attribute."""
    cost: Cost | None = None
    """Turns a failure into a success at this cost."""
    action: bool = False
    """It takes this turn's task action."""

    def spend(self, scene: Scene, /) -> Scene:
        if not self.action:
            return scene
        scene.require(scene.acting is None, "BB-02", "A task action needs the fighter's own turn.")
        return spend_task(scene)

    def roll(self, scene: Scene, rule: str, difficulty: Terms) -> Task:
        own = term(scene.actor, self.attribute)
        if self.stunt:
            own = Modifier(stunt_rank(scene.actor, "skill"), "stunt")
            scene.require(own.value, "BB-57", "Gain a skill with `stunt` first.")
        return task(
            scene,
            "check",
            rule,
            own,
            difficulty,
            bonuses=[(self.bonus, "circumstance")],
            hindrances=[(self.penalty, "circumstance")],
            expertise=self.expertise,
        )


def _verdict(scene: Scene, result: Result, cost: Cost | None, possible: bool = True) -> Scene:
    if result.success:
        return scene.called("extreme success" if result.extreme else "success")
    if cost:  # [BB-19]
        return scene.noting(ACTOR, "BB-19", f"succeeds at a cost: {cost}").called("at a cost")
    if not possible:
        return scene.noting(ACTOR, "BB-13", "no roll could have done it").called("impossible")
    return scene.called("failure")


@dataclass(frozen=True)
class _Try(TaskStep):
    roll: Task
    cost: Cost | None

    def assess(self, scene: Scene) -> Task:
        return self.roll

    def then(self, scene: Scene, result: Result) -> Scene:
        possible = self.roll.possible or self.roll.attribute.value == 0
        return _verdict(scene, result, self.cost, possible)


@dataclass(frozen=True)
class _Take(engine.Step[Scene, tuple[Total, int, bool], bool]):
    """[BB-20] No dice, and never an extreme success."""

    total: Total
    difficulty: int
    success: bool
    cost: Cost | None

    def assess(self, scene: Scene) -> tuple[Total, int, bool]:
        return self.total, self.difficulty, self.success

    @staticmethod
    def resolve(numbers: tuple[Total, int, bool], referee: Referee, /) -> bool:
        total, difficulty, success = numbers
        verdict = say(
            "{end}[ against difficulty {number}]",
            end="success" if success else "failure",
            number=arg.to_beat(difficulty),
        )
        referee.tell(ACTOR, "BB-20", total, verdict)
        return success

    def apply(self, scene: Scene, success: bool, /) -> Scene:
        return _verdict(scene, Result(success), self.cost, possible=False)


class Check(_Single):
    """Roll an attribute against a difficulty."""

    verb = "check"
    rule = "BB-13"

    difficulty: Difficulty = 12
    """A number, or easy, routine 9, challenging 12, demanding 15, frustrating 18 and so on."""
    take: Literal["average", "max"] | None = None
    """With no pressure, count the dice as 7 or 12 in place of rolling."""

    def begin(self, scene: Scene, targets: int) -> Scene:
        roll = self.roll(scene, "BB-12", [(self.difficulty, "task")])
        if self.difficulty == DIFFICULTIES["easy"] and roll.attribute.value:
            return scene.noting(ACTOR, self.rule, "an easy task needs no roll").called("success")
        if self.take is None:
            return scene.followed_by(_Try(roll, self.cost))
        dice = AVERAGE if self.take == "average" else BEST_DICE
        total = Total.of("check", (dice, f"taking the {self.take}"), roll.attribute, *roll.bonus)
        extra = sum(a.modifier.value for a in scene.adjustments if a.fits(ACTOR, "check"))
        total = Total.of("check", *total.terms, (extra, "GM"))
        difficulty = roll.difficulty.value
        success = total.value >= difficulty and roll.attribute.value > 0
        if self.take == "average":
            if scene.options.literal_take_average:
                reason = "Taking the average needs a difficulty of 7 or less."
                scene.require(difficulty <= AVERAGE, "BB-20", reason)
            reason = say(
                "The average comes to {total}, short of [{number}|the difficulty]. Roll instead.",
                total=arg.own(total.value),
                number=arg.to_beat(difficulty),
            )
            scene.require(success, "BB-20", reason)
        unused = tuple(a for a in scene.adjustments if not a.fits(ACTOR, "check"))
        return scene.but(adjustments=unused).followed_by(
            _Take(total, difficulty, success, self.cost)
        )


class Contest(_Single):
    """An opposed task: roll against 8 + the other's attribute."""

    verb = "contest"
    rule = "BB-14"
    aim = engine.Aim.FOE

    attribute: Attribute = Field(alias="using")
    """What is rolled."""
    against: Attribute | None = None
    """The other's attribute. Left out, it is the same one."""

    def begin(self, scene: Scene, targets: int) -> Scene:
        difficulty = against(term(scene.target, self.against or self.attribute))
        return scene.followed_by(_Try(self.roll(scene, self.rule, difficulty), self.cost))


class Extended(_Check):
    """Roll for a number of successes: alone, as a team, or in a race."""

    verb = "extended"
    rule = "BB-18"

    attribute: Annotated[tuple[Attribute, ...], Field(min_length=1, max_length=13)]
    """What is rolled. Give several to mix skills: they go round those rolling, in order."""
    successes: Annotated[int, Field(ge=1, le=20)]
    """How many are needed. An extreme success counts three."""
    difficulty: Difficulty = 12
    attempts: Annotated[int, Field(ge=1, le=MOST_ATTEMPTS)] = MOST_ATTEMPTS
    """How many rolls each may make."""
    expertise: bool = False
    """The one who leads has expertise."""
    helpers: Team = ()
    """Those whose successes add to the leader's."""
    rivals: Team = ()
    """A team that races for the same number."""
    experts: Team = ()
    """The helpers and rivals who have expertise."""

    def route(self, actor: str, targets: Sequence[str]) -> list[Pair]:
        """A visit to each attempt lets the odds merge equal tallies. One more gives the verdict."""
        everyone = actor, *self.helpers, *self.rivals
        if len(set(everyone)) < len(everyone) or not set(self.experts) <= set(everyone[1:]):
            reason = "Name each character once, and only helpers or rivals as experts."
            raise IllegalActionError(reason, self.rule)
        if len(self.attribute) > (len(everyone) if len(everyone) > 1 else self.attempts):
            reason = "Give one attribute for each character at most, or for each attempt if alone."
            raise IllegalActionError(reason, self.rule)
        return [(name, None) for name in (*everyone * self.attempts, actor)]

    def begin(self, scene: Scene, targets: int) -> Scene:
        return scene.followed_by(_Attempt(self))


@dataclass(frozen=True)
class _Attempt(TaskStep):
    """[BB-18] One roll of an extended task, and the tally before it."""

    plan: Extended
    index: int = 0
    ours: int = 0
    theirs: int = 0

    @property
    def _others(self) -> tuple[str, ...]:
        return *self.plan.helpers, *self.plan.rivals

    @property
    def _seat(self) -> int:
        return self.index % (1 + len(self._others))

    def assess(self, scene: Scene) -> Task:
        plan, seat = self.plan, self._seat
        attribute = plan.attribute[(seat if self._others else self.index) % len(plan.attribute)]
        expertise = self._others[seat - 1] in plan.experts if seat else plan.expertise
        own, difficulty = term(scene.actor, attribute), [(plan.difficulty, "task")]
        return task(scene, "check", plan.rule, own, difficulty, expertise=expertise)

    def then(self, scene: Scene, result: Result) -> Scene:
        plan, rival = self.plan, self._seat > len(self.plan.helpers)
        gained = EXTREME_SUCCESSES if result.extreme else int(result.success)
        tally = (self.theirs if rival else self.ours) + gained
        if gained:
            scene = scene.noting(
                ACTOR,
                plan.rule,
                say(
                    "{tally} of {successes} successes",
                    tally=arg.own(tally),
                    successes=arg.own(plan.successes),
                ),
            )
        left = plan.attempts * (1 + len(self._others)) - self.index - 1
        if tally >= plan.successes:
            return scene.handing_on(_Settled("the rivals win" if rival else "success", left))
        if not left:
            return scene.handing_on(_Settled("out of attempts", left))
        tallied = replace(self, theirs=tally) if rival else replace(self, ours=tally)
        return scene.handing_on(replace(tallied, index=self.index + 1))


@dataclass(frozen=True)
class _Settled(engine.Effect[Scene]):
    """Carries the verdict past the attempts that were not needed."""

    verdict: str
    left: int

    def apply(self, scene: Scene) -> Scene:
        if self.left:
            return scene.handing_on(_Settled(self.verdict, self.left - 1))
        return scene.noting(ACTOR, "BB-18", f"extended task: {self.verdict}").called(self.verdict)
