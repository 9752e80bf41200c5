"""Which field of a sheet a roster's column means, and what its cells say."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from fracas.engine.reading.model import Model, is_listed, parts_of
from fracas.errors import Path
from fracas.names import squashed

LONGEST_HEADING = 60

_TICKS = {"x": "true", "✓": "true", "✔": "true"}


@dataclass(frozen=True)
class _Kind:
    """What a field holds."""

    name: str
    listed: bool
    inner: type[Model] | None
    types: frozenset[type]


@dataclass(frozen=True)
class Column:
    path: Path
    """Such as ("attacks", 2, "rank"), where the number is the heading's own."""
    kind: _Kind
    guessed: bool = False
    """The heading is short for the field's full name."""

    def __str__(self) -> str:
        return " ".join(map(str, self.path)).replace("_", " ")

    def value(self, cell: str) -> object:
        kind = self.kind
        if kind.listed:
            return _items(cell)
        if kind.inner:
            pairs = (item.replace(":", " ").replace("=", " ").split() for item in _items(cell))
            return {" ".join(words[:-1]) or cell: words[-1] for words in pairs if words}
        if str in kind.types:
            return " ".join(cell.split())
        if bool in kind.types:
            return _TICKS.get(cell.casefold(), cell)
        # An apostrophe is what keeps +8 as text in a spreadsheet.
        cell = unicodedata.normalize("NFKC", cell).removeprefix("'")
        return cell.replace(",", ".") if re.fullmatch(r"[-+]?\d+,\d\d?", cell) else cell


def _items(cell: str) -> list[str]:
    """Split at semicolons or line breaks or, with neither, at commas outside brackets."""
    pattern = r"[^;\n]+" if re.search(r"[;\n]", cell) else r"(?:\([^()]*+\)|[^,])++"
    return [item for found in re.findall(pattern, cell) if (item := found.strip())]


@cache
def _kinds(model: type[Model]) -> dict[str, _Kind]:
    """Each field by its spellings. A list also answers to its singular."""
    kinds = {}
    for name, info in model.model_fields.items():
        types = frozenset(part for part in parts_of(info.annotation) if isinstance(part, type))
        inner = next((part for part in types if issubclass(part, Model)), None)
        kinds[squashed(name)] = _Kind(name, is_listed(info.annotation), inner, types)
    lists = (pair for pair in kinds.items() if pair[1].listed)
    return {re.sub("ies$", "y", key).removesuffix("s"): kind for key, kind in lists} | kinds


def column(model: type[Model], heading: str) -> Column | None:
    if len(heading) > LONGEST_HEADING:
        return None
    words = re.findall(r"[^\W\d_]+|[0-9]+", heading.casefold())
    if exact := _spelt(model, words):
        return exact
    guesses = set(_guesses(model, words))
    return replace(guesses.pop(), guessed=True) if len(guesses) == 1 else None


def _spelt(model: type[Model], words: Sequence[str]) -> Column | None:
    for length in range(len(words), 0, -1):
        kind = _kinds(model).get("".join(words[:length]))
        if kind and (found := _within(kind, list(words[length:]))):
            return found
    return None


def _within(kind: _Kind, rest: list[str]) -> Column | None:
    """The part of a field that the rest of a heading names: "2 rank", "rank 2" or nothing."""
    path: Path = (kind.name,)
    if kind.listed and (kind.inner or rest):
        numbered = [end for end in (0, -1) if rest and rest[end].isdecimal()]
        path = (*path, int(rest.pop(numbered[0])) if numbered else 1)
        if not kind.inner:
            return None if rest else Column(path, replace(kind, listed=False))
        rest = rest or ["name"]
    if not rest:
        return Column(path, kind)
    part = _spelt(kind.inner, rest) if kind.inner else None
    return part and replace(part, path=(*path, *part.path))


def _guesses(model: type[Model], words: list[str]) -> Iterator[Column]:
    """For `Fort`, `PL`, or `bonus` without `attack` before it."""
    typed = "".join(words)
    for spelling, kind in _kinds(model).items():
        initials = "".join(word[0] for word in kind.name.split("_"))
        short = (
            spelling.startswith(typed) if len(typed) > 2 else "_" in kind.name and typed == initials
        )
        inside = kind.inner and words and (kind.name == "attacks" or not kind.listed)
        if found := _within(kind, []) if short else inside and _within(kind, list(words)):
            yield found


def fields(cells: Sequence[tuple[Column, str]]) -> dict[str, Any]:
    """A row's cells as a sheet's fields."""
    row: dict[Any, Any] = {}
    for place, cell in cells:
        holder = row
        for part in place.path[:-1]:
            holder = holder.setdefault(part, {})
        holder[place.path[-1]] = place.value(cell)
    return {name: _with_lists(value) for name, value in row.items()}


def _with_lists(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if value and all(isinstance(key, int) for key in value):
        return [_with_lists(value[number]) for number in sorted(value)]
    return {key: _with_lists(inner) for key, inner in value.items()}
