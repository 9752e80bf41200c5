"""A character of Ten Thousand Worlds."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from fracas import engine
from fracas.systems.worlds.levels import MENTAL, PHYSICAL, RANKS, Level, Trait, value
from fracas.systems.worlds.skills import Skill

Points = Annotated[int, Field(ge=0, le=500_000_000)]


class Attack(engine.Named):
    range: Literal["close", "ranged"] = "close"
    edge: Literal["blunt", "sharp"] = "blunt"
    material: Level | None = None
    """What a close weapon is made of. Leave it out for a fist."""
    damage: Level | None = None
    """The Damage of a ranged weapon, or of claws and other attacks that ignore Strength."""

    @model_validator(mode="after")
    def _has_one_damage(self) -> Self:
        if self.range == "ranged" and self.damage is None:
            raise ValueError("A ranged attack needs `damage`, such as damage: Gd.")
        if self.range == "close" and self.damage and self.material:
            raise ValueError("Give a close attack `material` or `damage`, or add range: ranged.")
        return self


class Sheet(engine.Sheet):
    """A trait that is left out is that of a typical human."""

    brawling: Level = "Pr"
    agility: Level = "Cm"
    strength: Level = "Cm"
    endurance: Level = "Cm"
    willpower: Level = "Pr"
    intelligence: Level = "Cm"
    perception: Level = "Cm"
    resourcefulness: Level = "Dr"
    armor: Level | None = None
    """Armour that is worn, typed as a total."""
    skills: Annotated[tuple[Skill, ...], Field(max_length=100)] = ()
    """Such as Firearms, or "Specialist: Rapier"."""
    attacks: Annotated[
        tuple[Attack, ...], Field(max_length=30), AfterValidator(engine.distinct)
    ] = ()
    health: Annotated[Points, Field(ge=1)] | None = None
    """Health Points, if not those that the traits give."""
    story_points: Points | None = None
    """Story Points, if not those that the traits give."""
    cost: Annotated[int, Field(ge=-(10**6), le=10**12)] | None = None
    """Character Points. Fracas works this out."""

    def rank(self, trait: Trait) -> int:
        return RANKS[getattr(self, trait)]

    @property
    def full_health(self) -> int:
        """[W-44] The values of the four physical traits."""
        return self.health or sum(value(self.rank(trait)) for trait in PHYSICAL)

    @property
    def full_story_points(self) -> int:
        """[W-44] The values of the other four."""
        if self.story_points is not None:
            return self.story_points
        return sum(value(self.rank(trait)) for trait in MENTAL)
