"""Checks and contests outside a fight, alone or as a team."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Final, Literal, Self

from pydantic import Field, model_validator

from fracas.engine import (
    ACTOR,
    TARGET,
    Action,
    Aim,
    AnyStep,
    Do,
    Effect,
    FighterName,
    Model,
    Name,
    Pair,
    Role,
)
from fracas.names import choose, find
from fracas.systems.worlds.body import Body, body
from fracas.systems.worlds.catalogue import LIMITATIONS, SKILLS
from fracas.systems.worlds.economy import determined
from fracas.systems.worlds.levels import DR, RANKS, WK, Trait
from fracas.systems.worlds.measures import Challenge, metres
from fracas.systems.worlds.sheet import Sheet
from fracas.systems.worlds.situation import Term, side
from fracas.systems.worlds.skills import kind_of
from fracas.systems.worlds.status import DETERMINED, Scene
from fracas.systems.worlds.trials import BEST, PASS_OR_FAIL, Column, Rolling, Side, Trial, challenge

# [W-15] Table 29.
INFORMATION: Final[Column] = (
    "false information", "nothing useful", "nothing useful", "a minor clue", "two minor clues",
    "a critical fact", "everything there is to learn",
)  # fmt: skip
# [W-13] By the flag of `persuade` that brings each in.
SOCIAL: Final = {
    "contact": (3, "a contact"),
    "gains": (2, "the subject gains"),
    "friendly": (1, "friendly"),
    "unfriendly": (-1, "unfriendly"),
    "valuables": (-2, "its valuables at risk"),
    "risk": (-3, "the subject at risk"),
}
MOST_HELP: Final = 3
Sense = Literal["sight", "hearing", "smell", "taste", "touch"]
# [W-93] The sense that each limitation dulls to Weak, and whether it does so far off or near.
_DULLED: Final = {
    "Nearsightedness": ("sight", True),
    "Hearing Impairment": ("hearing", True),
    "Farsightedness": ("sight", False),
}


class Endeavour(Action):
    """What checks and contests share. A subclass gives the trial and its trait."""

    any_time = True
    group = "check"

    skill: Name | None = Field(None, examples=["Charm", "Engineer", "Firearms", "Stealth"])
    """One of its skills that applies, for +1."""
    in_field: bool = False
    """Away from the workshop that the skill needs: -1 without a kit."""
    helpers: tuple[FighterName, ...] = ()
    """Each adds 1, up to 3, if its trait is equal or one level lower."""
    story: bool = False
    """Spend Story Points to make sure of it."""

    @property
    @abstractmethod
    def key_trait(self) -> Trait | None: ...

    @abstractmethod
    def trial(self, scene: Scene, *terms: Term) -> Trial: ...

    @property
    def column(self) -> Column:
        return PASS_OR_FAIL

    def outcome(self, scene: Scene, result: int) -> Scene:
        return scene.called(self.column[result + BEST])

    def route(self, actor: str, targets: Sequence[str]) -> list[Pair]:
        return [
            *((actor, name) for name in dict.fromkeys(self.helpers)),
            *super().route(actor, targets),
        ]

    def spend(self, scene: Scene) -> Scene:
        return determined(scene) if self.story else scene

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        attempt = Attempt(self)
        return Muster(attempt, len(set(self.helpers))) if self.helpers else attempt

    def training(self, scene: Scene) -> Iterator[Term]:
        """[W-11] [W-58] [W-59] [W-64] A skill, gear that boosts it, and the kit that it needs."""
        now, skill = body(scene.actor), None
        if self.skill:
            kinds = {kind_of(each): each for each in reversed(now.skills)}
            skill = find(self.skill, now.skills) or kinds.get(find(self.skill, kinds) or "")
            if skill is None:
                skill = choose("skill", self.skill, [*now.skills, *SKILLS])
                scene.require(False, "W-64", f"It does not have the skill {skill}.")
            yield 1, skill
            yield from [(1, gear.name) for gear in now.gear if skill in gear.boosts][:1]
        if self.in_field and not any(skill in gear.kit_for for gear in now.gear):
            yield -1, "no equipment"


@dataclass(frozen=True)
class Attempt(Rolling):
    endeavour: Endeavour
    help: int = 0

    def trial(self, scene: Scene) -> Trial:
        return self.endeavour.trial(scene, *self.endeavour.training(scene), (self.help, "teamwork"))

    def after(self, scene: Scene, result: int) -> Scene:
        return self.endeavour.outcome(scene, result)


@dataclass(frozen=True)
class Muster(Effect[Scene]):
    """[W-12] Count the helpers whose trait is equal to the leader's, or one level lower."""

    attempt: Attempt
    left: int

    def apply(self, scene: Scene) -> Scene:
        trait, attempt = self.attempt.endeavour.key_trait, self.attempt
        scene.require(trait, "W-12", "Only a trait can be helped, not a power.")
        lead = trait and body(scene.actor).ranks[trait] - body(scene.target).ranks[trait]
        if lead in (0, 1) and not scene.game.out(scene.target):
            attempt = replace(attempt, help=min(MOST_HELP, attempt.help + 1))
        else:
            note = f"cannot help: that takes equal {trait} or one level less, and being able to act"
            scene = scene.noting(TARGET, "W-12", note)
        return scene.handing_on(Muster(attempt, self.left - 1) if self.left > 1 else attempt)


def _sensed(scene: Scene, who: Role, sense: Sense) -> Term:
    """[W-70] [W-93] An enhanced sense stands in for Perception; a poor one is Weak."""
    fighter = scene.fighter(who)
    now = body(fighter)
    for limitation in fighter.sheet.limitations:
        lost = LIMITATIONS[limitation.name].loses == sense
        scene.require(not lost, "W-93", f"That is ruled out by {limitation.name}.")
        if _DULLED.get(limitation.name) == (sense, (scene.distance or 0) > metres(DR)):
            return WK, limitation.name
    keen = [(ability.rank, ability.name) for ability in now.working if ability.entry.sense == sense]
    return max(keen, default=(now.ranks[Trait.PERCEPTION], "Perception"))


def _power(now: Body, typed: str) -> Term:
    ranks = {ability.name: ability.rank for ability in (*now.known, *now.working)}
    name = choose("power", typed, ranks)
    return ranks[name], name


class _TraitFirst(Model):
    """A base only so that `trait` is the first parameter, which needs no keyword."""

    trait: Trait | None = None


class OpenTest(Endeavour, _TraitFirst):
    """A test on whichever trait, sense or power the GM names."""

    power: Name | None = None
    """A power to roll in place of a trait."""
    sense: Sense | None = None
    """For Perception: the sense that is used."""
    information: bool = False
    """Read the result as information gathered."""

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        named = {Trait.PERCEPTION if self.sense else None, self.trait, self.power} - {None}
        if len(named) != 1:
            raise ValueError("Name one thing to roll: a trait, `sense SENSE` or `power POWER`.")
        return self

    @property
    def key_trait(self) -> Trait | None:
        return Trait.PERCEPTION if self.sense else self.trait

    @property
    def column(self) -> Column:
        return INFORMATION if self.information else PASS_OR_FAIL

    def roll(self, scene: Scene, *terms: Term) -> Side:
        if self.sense:
            name = f"{self.sense} check"
            return side(
                scene,
                ACTOR,
                name,
                _sensed(scene, ACTOR, self.sense),
                *terms,
                sight=self.sense == "sight",
            )
        if self.trait:
            return side(scene, ACTOR, f"{self.trait.title()} check", self.trait, *terms)
        power = _power(body(scene.actor), self.power or "")
        return side(scene, ACTOR, f"{power[1]} check", power, *terms)

    def base(self, scene: Scene) -> int:
        """The modifier of the trait, sense or power alone."""
        now = body(scene.actor)
        if self.sense:
            return _sensed(scene, ACTOR, self.sense)[0]
        return now.ranks[self.trait] if self.trait else _power(now, self.power or "")[0]


class Check(OpenTest):
    """Roll a trait against a challenge: check Ann strength against Gd."""

    verb = "check"
    rule = "W-06"

    against: Challenge = "Cm"
    """A level, or a measure such as 350 kg."""
    need: Annotated[int, Field(ge=0, le=3)] = 1
    """The least result that succeeds: 1 is Good, 2 Great, 3 Outstanding."""
    climbing: bool = False
    """So that climbing equipment counts."""

    @classmethod
    def offered(cls, sheet: Sheet) -> list[Self]:
        return [cls(trait=trait) for trait in (Trait.PERCEPTION, Trait.STRENGTH, Trait.AGILITY)]

    @property
    def column(self) -> Column:
        if self.need == 1 or self.information:
            return super().column
        return tuple("success" if n >= self.need else "failure" for n in range(-BEST, BEST + 1))

    def trial(self, scene: Scene, *terms: Term) -> Trial:
        ropes = [
            (1, gear.name) for gear in body(scene.actor).gear if self.climbing and gear.climbing
        ]
        roll = self.roll(scene, *terms, *ropes[:1])
        base = self.base(scene)
        bare = roll.bonus == base and len(roll.modifiers) <= bool(base) and not scene.adjustments
        automatic = bare and self.need == 1 and not self.information
        rule = "W-15" if self.information else "W-06"
        return Trial(
            rule, roll, challenge(RANKS[self.against]), self.column, self.need, automatic=automatic
        )


class Contest(OpenTest):
    """Pit a trait against someone else's: contest Bob trait agility versus perception."""

    verb = "contest"
    rule = "W-07"
    aim = Aim.FOE

    versus: Trait | None = None
    """The target's trait. By default the same one, or Willpower against a power."""

    @classmethod
    def offered(cls, sheet: Sheet) -> list[Self]:
        return [cls(trait=Trait.STRENGTH), cls(trait=Trait.AGILITY, versus=Trait.PERCEPTION)]

    def trial(self, scene: Scene, *terms: Term) -> Trial:
        """[W-66] Stealth hinders whichever side is looking for the other."""
        versus = self.versus or self.key_trait or Trait.WILLPOWER

        def stealth(seeker: Trait | None, hider: Role) -> Term:
            return -(
                seeker is Trait.PERCEPTION and "Stealth" in body(scene.fighter(hider)).skills
            ), "Stealth"

        terms = tuple(term for term in terms if term[1] != "Stealth")
        roll = self.roll(scene, *terms, stealth(self.key_trait, TARGET))
        answer = side(scene, TARGET, versus.title(), versus, stealth(versus, ACTOR), resisting=True)
        return Trial("W-15" if self.information else "W-07", roll, answer, self.column)


class Persuade(Endeavour):
    """Negotiate, or get someone to talk: a contest of Willpower."""

    verb = "persuade"
    rule = "W-13"
    aim = Aim.FOE

    contact: bool = False
    """+3: the subject is a contact."""
    gains: bool = False
    """+2: the subject stands to gain."""
    friendly: bool = False
    """+1."""
    unfriendly: bool = False
    """-1."""
    valuables: bool = False
    """-2: something dear to the subject is at risk."""
    risk: bool = False
    """-3: the subject is at risk."""
    reputation: bool = False
    """The subject knows its Reputation."""
    information: bool = False
    """Read the result as information gathered."""

    @property
    def key_trait(self) -> Trait:
        return Trait.WILLPOWER

    @property
    def column(self) -> Column:
        return INFORMATION if self.information else PASS_OR_FAIL

    def trial(self, scene: Scene, *terms: Term) -> Trial:
        """[W-13] [W-14] One contest settles it."""
        shunned = "disgraced" in scene.actor.status.conditions and not self.contact
        scene.require(not shunned, "W-53", "In disgrace, it fails with all but a contact.")
        social = [term for flag, term in SOCIAL.items() if getattr(self, flag)]
        fame = (RANKS[scene.actor.sheet.reputation] * self.reputation, "Reputation")
        roll = side(scene, ACTOR, "persuasion", Trait.WILLPOWER, *terms, *social, fame)
        answer = side(scene, TARGET, "resistance", Trait.WILLPOWER, resisting=True)
        return Trial("W-13", roll, answer, self.column)


class Story(Action):
    """Say that the next Action Roll, of whatever kind, spends Story Points."""

    verb = "story"
    rule = "W-10"
    any_time = True
    group = "points"

    def spend(self, scene: Scene) -> Scene:
        scene.require(
            DETERMINED not in scene.actor.status.conditions, "W-10", "It has said so already."
        )
        return scene

    def step(self, sheet: Sheet, targets: int) -> AnyStep:
        return Do(determined)
