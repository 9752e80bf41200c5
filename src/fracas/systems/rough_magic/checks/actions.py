"""Skill rolls outside an attack, against a difficulty or against somebody."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field

from fracas.engine import ACTOR, Action, AnyStep, FighterName, Name, Pair, say
from fracas.errors import CommandError
from fracas.names import find, unknown
from fracas.systems.rough_magic.character.sheet import Sheet
from fracas.systems.rough_magic.character.status import Fighter, Scene
from fracas.systems.rough_magic.character.traits import equipped
from fracas.systems.rough_magic.checks.contest import (
    DV,
    Attempt,
    Contest,
    Defence,
    Effort,
    Reason,
    defence,
    effort,
    fixed,
)
from fracas.systems.rough_magic.data.tables import (
    DIFFICULTIES,
    USUAL_ATTRIBUTE,
    Attribute,
    Difficulty,
)

SkillName = Annotated[Name, Field(examples=list(USUAL_ATTRIBUTE))]
INSIGHT = 3


def skills_of(sheet: Sheet) -> dict[str, Attribute]:
    return {**USUAL_ATTRIBUTE, **{skill.name: skill.attribute for skill in sheet.other_skills}}


def skill_named(sheet: Sheet, typed: str, usual: Attribute | None = None) -> tuple[str, Attribute]:
    """A skill and its attribute. With a `usual` attribute, one that is not listed is allowed."""
    known = skills_of(sheet)
    name = find(typed, known) or find(typed.casefold().removesuffix("combat"), known)
    if name is not None:
        return name, known[name]
    if usual is None:
        advice = "For one that is not on the sheet, add the word `custom`."
        raise CommandError(f"{unknown('skill', typed, known)} {advice}")
    return typed, usual


class SkillRoll(Action):
    """What every kind of check has in common."""

    any_time = True
    group = "check"

    skill: SkillName
    """Such as athletics, or one of the sheet's other skills."""
    attribute: Attribute | None = None
    """In place of the skill's usual one."""
    difficulty: Difficulty | None = None
    """Moderate is DV 12, the usual one; then 15, 18 and 21. Routine takes no roll."""
    dv: DV | None = None
    """Any other difficulty value."""
    tool: Annotated[int, Field(ge=0, le=30)] = 0
    """The equipment's level: simple 1, ordinary 2, special 3."""
    magic: bool = False
    """An ability adds the Power Level, if that is greater than the tool's."""
    custom: bool = False
    """The skill is not on the sheet, and the GM allows an unskilled try."""

    def named(self, sheet: Sheet, typed: str | None = None) -> tuple[str, Attribute]:
        return skill_named(sheet, typed or self.skill, "reason" if self.custom else None)

    def roll(self, fighter: Fighter, skill: str, usual: Attribute) -> Effort:
        """[RM-11] [RM-13] The skill's dice, its attribute, and the better of tool and magic."""
        skill, usual = skill_named(fighter.sheet, skill, usual)
        extra = [equipped(fighter, self.tool, "tool", self.magic)]
        return effort(
            fighter, skill[:1].upper() + skill[1:], skill, (self.attribute or usual,), extra
        )

    def obstacle(self) -> Defence:
        """[RM-15] The DV when nobody resists."""
        if self.dv and self.difficulty:
            raise CommandError("Give `difficulty` or `dv`, not both.")
        if self.difficulty == "routine":
            return Defence((), absent=Reason("RM-15", "routine task"), opposed=False)
        return fixed(self.dv or DIFFICULTIES[self.difficulty or "moderate"])


@dataclass(frozen=True)
class Task(Attempt):
    """[RM-14] [RM-15] [RM-32] [RM-33] One check, with an insight or a cost where those apply."""

    check: "Check"
    skill: str
    usual: Attribute

    def contest(self, scene: Scene) -> Contest:
        own = self.check.roll(scene.actor, self.skill, self.usual)
        per = 0 if scene.options.damage == "flat" else INSIGHT
        if scene.other is None:
            return Contest("RM-15", own, self.check.obstacle(), per, most=2)
        typed = self.check.resisted
        sheet = scene.target.sheet
        skill, attribute = skill_named(sheet, typed or self.skill, None if typed else self.usual)
        attribute = attribute if typed else self.check.attribute or attribute
        gear = [(self.check.their_tool, "tool")]
        return Contest("RM-14", own, defence(scene, skill, (attribute,), gear), per, most=2)

    def conclude(self, scene: Scene, degree: int) -> Scene:
        if degree > 1:
            scene = scene.noting(
                ACTOR, "RM-32", say("may gain an insight, for a margin of 3 or more")
            )
            return scene.called("success with an insight")
        if not degree and self.check.costly:
            scene = scene.noting(ACTOR, "RM-33", "gets its way at a cost of the GM's choosing")
            return scene.called("success at a cost")
        return scene.called("success" if degree else "failure")


class Check(SkillRoll):
    """Roll a skill against a difficulty, or against 8 plus somebody's attribute."""

    verb = "check"
    rule = "RM-11"

    against: FighterName | None = None
    """Who resists."""
    resisted: SkillName | None = None
    """The skill that they resist with; the same one if left blank."""
    their_tool: Annotated[int, Field(ge=0, le=30)] = 0
    """The level of their equipment."""
    costly: bool = False
    """A failure becomes a success at a cost."""

    def step(self, sheet: Sheet, targets: int, /) -> AnyStep:
        if self.against and (self.dv or self.difficulty):
            raise CommandError("Somebody who resists sets the DV. Give `against` or a difficulty.")
        if not self.against and (self.resisted or self.their_tool):
            raise CommandError("Say who resists: against NAME.")
        return Task(self, *self.named(sheet))

    def route(self, actor: str, targets: Sequence[str]) -> list[Pair]:
        return [(actor, self.against)]

    @classmethod
    def offered(cls, sheet: Sheet, /) -> Iterable[Self]:
        return [cls(skill="perception"), cls(skill="athletics")]
