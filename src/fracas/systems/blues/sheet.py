"""A character, as a GM types it."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from fracas import engine

Rank = Annotated[int, Field(ge=0, le=99)]


class Attack(engine.Named):
    """A fist, a weapon or an attack power."""

    range: Literal["close", "ranged"] = "close"
    rank: Rank | None = None
    """Of the weapon or power. Leave it out for bare hands."""
    expertise: bool = False
    """Allows an extreme success."""
    penetrating: bool = False
    """Ignores half of the target's protection."""


class Sheet(engine.Sheet):
    """A Bulletproof Blues character."""

    brawn: Rank = 2
    agility: Rank = 2
    reason: Rank = 2
    perception: Rank = 2
    willpower: Rank = 2
    prowess: Rank = 2
    accuracy: Rank = 2
    endurance: Annotated[int, Field(ge=1, le=999)] | None = None
    """Its maximum. Left out, it is assumed to be Brawn + Willpower."""
    protection: Rank = 0
    """Always on, such as Invulnerability."""
    attacks: Annotated[
        tuple[Attack, ...], Field(max_length=30), AfterValidator(engine.distinct)
    ] = (Attack(name="Punch"),)

    @property
    def full_endurance(self) -> int:
        return self.endurance or max(1, self.brawn + self.willpower)
