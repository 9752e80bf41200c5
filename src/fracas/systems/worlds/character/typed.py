"""The short ways to write a list's entries: `Fly: Gr` for {name: Fly, level: Gr}."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from fracas.engine import shorthand
from fracas.names import squashed
from fracas.systems.worlds.character.levels import Level

Levelled = Annotated[dict[str, Level], Field(min_length=1, max_length=1)]
"""What YAML makes of `Fly: Gr`."""


@shorthand(Annotated[dict[str, str], Field(min_length=1, max_length=1)])
def as_text(entry: object) -> object:
    """YAML reads an unquoted `Specialist: Rapier` as a mapping; give it back as it was typed."""
    if isinstance(entry, Mapping) and len(entry) == 1:
        ((key, value),) = entry.items()
        if isinstance(value, str | int) and squashed(str(key)) != "name":
            return f"{key}: {value}"
    return entry


def as_fields(entry: object) -> Any:
    """The fields of `Fly`, `Fly: Gr` or `Sense: Magic: Gd`, with `name` and `of` in lower case."""
    entry = as_text(entry)
    if isinstance(entry, str):
        name, colon, level = entry.rpartition(":")
        return {"name": name, "level": level} if colon else {"name": entry}
    if isinstance(entry, Mapping) and len({squashed(str(key)) for key in entry}) == len(entry):
        return {(k if (k := squashed(str(key))) in ("name", "of") else key): v
                for key, v in entry.items()}  # fmt: skip
    return entry


@shorthand(dict[str, Level | None], str)
def as_entries(entries: object) -> object:
    """`{Material: Gd, Armor: Gr}` as a list of one-field entries."""
    if isinstance(entries, Mapping) and "name" not in map(squashed, map(str, entries)):
        return [{key: value} for key, value in entries.items()]
    return entries
