"""Telling editors of the short forms that a validator reads."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Shorthand:
    forms: Sequence[object]
    fills: Sequence[str]
    fields: Mapping[str, object]


_DECLARED: dict[object, Shorthand] = {}


def shorthand(*forms: object, fills: Sequence[str] = (), **fields: object) -> Callable[[F], F]:
    """Mark a "before" validator with what it accepts, for the JSON Schema of the game's files.

    `forms` are types that may stand for the whole value. On a model, `fills` are required fields
    that it can work out, and each of `fields` is a further type that the field of that name takes.
    """

    def mark(validator: F) -> F:
        _DECLARED[validator] = Shorthand(forms, fills, fields)
        return validator

    return mark


def shorthand_of(validator: object) -> Shorthand | None:
    return _DECLARED.get(getattr(validator, "__func__", validator))
