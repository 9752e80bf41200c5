"""The bodies of the API: what it takes, and for OpenAPI, what it gives."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from fracas.engine.model import Model

MAX_DICE = 10_000

Faces = Annotated[tuple[int, ...], Field(max_length=MAX_DICE)]


class Beginning(Model):
    """What a request may add to an encounter."""

    seed: Annotated[int, Field(gt=-(2**63), lt=2**64)] | None = None
    """The same seed and commands give the same fight."""
    dice: Faces | None = None
    """Real dice for initiative."""


class EncounterShape(Model):
    """An encounter, as in a file."""

    game: str
    title: str = ""
    options: dict[str, Any] | None = None
    order: tuple[str, ...] = ()
    real_dice: bool = False
    sides: dict[str, list[dict[str, Any]]]


class Query(Model):
    command: str
    """A table command, such as `attack Thug`."""


class Command(Query):
    version: int
    """The version that the sender last saw."""
    dice: Faces | None = None
    """Real faces, in the order that the rules roll them."""


class Prompt(BaseModel):
    who: str
    question: str
    choices: list[str]
    default: str
    dice: dict[str, Any] | None = None


class State(BaseModel):
    id: str
    version: int
    game: str
    title: str
    round: int
    turn: str | None
    fighters: dict[str, dict[str, Any]]
    pending: Prompt | None
    winner: str | None
    over: bool
    order: list[str]
    sides: dict[str, list[str]]
    links: list[dict[str, Any]]
    positions: dict[str, tuple[float, float]]
    seconds: int


class Change(State):
    command: str
    events: list[dict[str, Any]]


class Refusal(BaseModel):
    detail: str
