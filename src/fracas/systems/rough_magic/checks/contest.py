"""The one roll of the game: dice and modifiers against a difficulty value."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from pydantic import Field

from fracas.dice import Sum
from fracas.engine import (
    ACTOR,
    TARGET,
    Modifier,
    Modifiers,
    Question,
    Referee,
    Role,
    Step,
    Total,
    arg,
    modifiers,
    say,
)
from fracas.systems.rough_magic.character.status import Fighter, Scene
from fracas.systems.rough_magic.character.traits import (
    best,
    has,
    has_point,
    helpless,
    restrained,
    training,
    wounded,
)
from fracas.systems.rough_magic.data.tables import BASE_DV, BONUS, DICE, Attribute

DEFENCE = "defence"
DV = Annotated[int, Field(ge=1, le=99)]


class Reason(NamedTuple):
    """Why a roll is not needed."""

    rule: str
    text: str


class Effort(NamedTuple):
    """The roll of whoever acts."""

    purpose: str
    dice: Sum
    terms: Modifiers
    point: bool = False
    """True if a plot point could be spent on it."""
    fails: Reason | None = None


class Defence(NamedTuple):
    """What the roll must reach. With `dice`, they are rolled and added to the terms."""

    terms: Modifiers
    dice: Sum | None = None
    point: bool = False
    absent: Reason | None = None
    opposed: bool = True
    """False for a difficulty that is nobody's defence."""


class Contest(NamedTuple):
    rule: str
    effort: Effort
    defence: Defence
    per: int = 0
    """The margin that each degree after the first takes; 0 if there is only one."""
    words: tuple[str, str] = ("failure", "success")
    shared: int | None = None
    """The total, when one roll was already made for several targets."""
    must_exceed: bool = False
    boost: int = 0
    """What a combined effort may yet add."""
    most: int = 999
    """The highest degree that means anything."""
    roller: Role = ACTOR

    def degree(self, margin: int) -> int:
        """[RM-11] 0 for a failure, 1 for reaching the DV, and more for the margin."""
        if margin < self.must_exceed:
            return 0
        return min(self.most, 1 + margin // self.per) if self.per else 1

    def verdict(self, margin: int) -> str:
        word = self.words[self.degree(margin) > 0]
        by = f"by {abs(margin)}" if margin else "exactly"
        return say("{word}[ {by}]" if margin else "{word}[, {by}]", word=word, by=arg.to_beat(by))


class Result(NamedTuple):
    degree: int
    paid: tuple[Role, ...] = ()
    """Who spent a plot point."""
    total: int | None = None
    boosted: int = 0
    """With `total`, kept only for a combined effort: the degree if this roll is raised."""


def bonus(applies: object, source: str) -> tuple[int, str]:
    return BONUS if applies else 0, source


def penalty(applies: object, source: str) -> tuple[int, str]:
    return -BONUS if applies else 0, source


def fixed(dv: int) -> Defence:
    return Defence((Modifier(dv, "difficulty"),), opposed=False)


def hindrances(fighter: Fighter, escaping: bool = False) -> Modifiers:
    """[RM-08] [RM-26] [RM-34] What weighs on every roll."""
    return modifiers(
        penalty(wounded(fighter), "at 1 Endurance"),
        penalty(not escaping and restrained(fighter), "restrained"),
        penalty(has(fighter, "running"), "running"),
    )


def effort(
    fighter: Fighter,
    purpose: str,
    skill: str,
    attributes: tuple[Attribute, ...],
    extra: Iterable[tuple[int, str]] = (),
    escaping: bool = False,
) -> Effort:
    """[RM-09] [RM-11] [RM-27] A skill roll with the best of these attributes."""
    attribute, fails = best(fighter, attributes), None
    if helpless(fighter):
        fails = Reason("RM-27", "helpless")
    elif has(fighter, "sprinting"):
        fails = Reason("RM-09", "sprinting")
    elif not attribute.value:
        fails = Reason("RM-11", say("{source} is 0", source=attribute.source))
    terms = modifiers(attribute, *extra, *hindrances(fighter, escaping))
    return Effort(purpose, DICE[training(fighter, skill)], terms, has_point(fighter), fails)


def defence(
    scene: Scene,
    skill: str,
    attributes: tuple[Attribute, ...],
    extra: Iterable[tuple[int, str]] = (),
) -> Defence:
    """[RM-14] 8 plus the target's attribute, or its own dice in place of the 8."""
    target = scene.target
    if helpless(target):
        return Defence((), absent=Reason("RM-27", "helpless"))
    terms = modifiers(
        best(target, attributes),
        *extra,
        penalty(restrained(target), "restrained"),
        penalty(scene.options.wounded_defence and wounded(target), "at 1 Endurance"),
    )
    if scene.options.rolled_defence:
        return Defence(terms, DICE[training(target, skill)], has_point(target))
    return Defence((Modifier(BASE_DV, "base"), *terms), point=has_point(target))


def spends_point(referee: Referee, who: Role, on: str) -> bool:
    """[RM-58] Asked after the dice, when nothing is lost by waiting."""
    text = say("Spend a plot point for +3 on {on}", on=on)
    question = Question(text, ("no", "spend"), default="no", always="spend", rule="RM-58")
    return referee.ask(who, question) == "spend"


def fail(effort: Effort, referee: Referee, who: Role = ACTOR) -> None:
    assert effort.fails is not None
    referee.tell(who, effort.fails.rule, f"{effort.purpose} fails", effort.fails.text)


def decide(contest: Contest, referee: Referee) -> Result:
    """Roll, compare, and offer each side a plot point where one would change the degree."""
    own, other, who = contest.effort, contest.defence, contest.roller
    if own.fails and contest.shared is None:
        fail(own, referee, who)
        return Result(0)
    if other.absent:
        whose = TARGET if other.opposed else who
        referee.tell(
            whose,
            other.absent.rule,
            other.absent.text,
            f"automatic {contest.words[1]}",
        )
        return Result(1)
    total, dv = _compare(contest, referee)
    margin, degree = total - dv, contest.degree
    paid: tuple[Role, ...] = ()
    helps = own.point and contest.shared is None and degree(margin + BONUS) > degree(margin)
    if helps and spends_point(
        referee,
        who,
        say(
            "[{total} against DV {dv}|a roll of {total}]", total=arg.own(total), dv=arg.to_beat(dv)
        ),
    ):
        total, margin, paid = total + BONUS, margin + BONUS, (who,)
        referee.tell(
            who,
            "RM-58",
            say(
                "[{total} against DV {dv}|a roll of {total}]",
                total=arg.own(total),
                dv=arg.to_beat(dv),
            ),
            contest.verdict(margin),
        )
    helps = other.point and degree(margin - BONUS) < degree(margin)
    if helps and spends_point(
        referee, TARGET, say("DV {dv}[ against {total}]", dv=arg.own(dv), total=arg.to_beat(total))
    ):
        margin, paid = margin - BONUS, (*paid, TARGET)
        referee.tell(
            TARGET,
            "RM-58",
            say("DV {dv}[ against {total}]", dv=arg.own(dv + BONUS), total=arg.to_beat(total)),
            contest.verdict(margin),
        )
    if contest.boost:
        return Result(degree(margin), paid, total, degree(margin + contest.boost))
    return Result(degree(margin), paid)


def _compare(contest: Contest, referee: Referee) -> tuple[int, int]:
    own, other, total = contest.effort, contest.defence, contest.shared
    if total is None:
        total = referee.roll(contest.roller, own.purpose, own.dice, own.terms).total
        referee.judge(contest.rule)
    if other.dice:
        rolled = referee.roll(TARGET, DEFENCE, other.dice, other.terms).total
        referee.judge(contest.rule, contest.verdict(total - rolled), Total(own.purpose, total))
        return total, rolled
    dv = Total.of("DV", *other.terms)
    verdict = contest.verdict(total - dv.value)
    if contest.shared is None:
        referee.judge(contest.rule, verdict, dv)
    else:
        referee.tell(
            TARGET,
            contest.rule,
            dv,
            say(
                "{purpose}[ of {total}], {end}",
                purpose=own.purpose,
                total=arg.to_beat(total),
                end=verdict,
            ),
        )
    return total, dv.value


def paying(scene: Scene, who: Role) -> Scene:
    """[RM-57] With one plot point fewer."""
    status = scene.fighter(who).status
    return scene.with_status(who, status.but(plot_points=max(0, status.plot_points - 1)))


class Attempt(Step[Scene, Contest, Result]):
    """A step that is one contest. Subclass as a frozen dataclass."""

    @abstractmethod
    def contest(self, scene: Scene) -> Contest: ...

    @abstractmethod
    def conclude(self, scene: Scene, degree: int) -> Scene:
        """What follows from that degree, 0 being a failure."""

    def assess(self, scene: Scene) -> Contest:
        contest = self.contest(scene)
        if not (scene.adjustments and contest.defence.opposed) or contest.defence.dice:
            return contest
        # A defender who does not roll takes the GM's modifier on its DV.
        extra = [given.modifier for given in scene.adjustments if given.fits(TARGET, DEFENCE)]
        terms = (*contest.defence.terms, *extra)
        return contest._replace(defence=contest.defence._replace(terms=terms))

    resolve = staticmethod(decide)

    def apply(self, scene: Scene, result: Result) -> Scene:
        return self.conclude(self.settled(scene, result), result.degree)

    def settled(self, scene: Scene, result: Result) -> Scene:
        """With the plot points paid, and the GM's modifier to the defence used up."""
        defended = scene.adjustments and self.contest(scene).defence.opposed
        for who in result.paid:
            scene = paying(scene, who)
        if not defended:
            return scene
        unused = (given for given in scene.adjustments if not given.fits(TARGET, DEFENCE))
        return scene.but(adjustments=tuple(unused))
