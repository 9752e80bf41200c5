"""Skills as a sheet writes them: `Firearms`, `Specialist: Rapier`."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from fracas.engine import Name
from fracas.names import find, squashed, unknown
from fracas.systems.worlds.catalogue import SKILLS
from fracas.systems.worlds.character.typed import as_text

_ALIASES = {
    "sleightofhand": "Slight Of Hand",
    "archaeology": "Archeology",
    "programmer": "Programming",
}


def _spelt(typed: str) -> str:
    if whole := find(typed, SKILLS) or _ALIASES.get(squashed(typed)):
        return whole
    head, _, subject = typed.partition(":")
    name = find(head, SKILLS)
    if name is None:
        raise ValueError(unknown("skill", typed, SKILLS))
    if not SKILLS[name].subject:
        raise ValueError(f"{name} takes no subject. Write it alone.")
    return f"{name}: {subject.strip()}"


Skill = Annotated[
    Name, BeforeValidator(as_text), AfterValidator(_spelt), Field(examples=list(SKILLS))
]


def kind_of(skill: str) -> str:
    """Its name in the catalogue, without the subject."""
    return skill.partition(":")[0]
