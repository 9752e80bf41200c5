"""Another program's JSON, in which any part may be missing or of the wrong type."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fracas.engine.documents import oversized
from fracas.errors import InputError, Path, Problem
from fracas.systems.hero.importers.words import one_line


@dataclass(frozen=True)
class Tree:
    value: Any
    path: Path = ()

    def __getitem__(self, key: str) -> "Tree":
        return Tree(self._members.get(key.casefold()), (*self.path, key))

    def __iter__(self) -> Iterator["Tree"]:
        """The items of a list, or the values of an object."""
        for key, value in self._pairs():
            yield Tree(value, (*self.path, key))

    def __bool__(self) -> bool:
        return bool(self.value) and self.value != "false"

    @cached_property
    def _members(self) -> dict[str, Any]:
        return {str(key).casefold(): value for key, value in self._pairs()}

    def _pairs(self) -> list[tuple[str | int, Any]]:
        if isinstance(self.value, list):
            return list(enumerate(self.value))
        return list(self.value.items()) if isinstance(self.value, dict) else []

    @property
    def text(self) -> str:
        return one_line(str(self.value)) if type(self.value) in (str, int, float) else ""

    @property
    def given(self) -> int | None:
        """Its whole number, or None where it is blank."""
        if self.value in (None, ""):
            return None
        if not re.fullmatch(r"[+-]?\d{1,6}(?:\.0+)?", typed := self.text.replace("−", "-")):
            found = one_line(repr(self.value), 60)
            raise InputError.at(self.path, f"Expected a whole number, but found {found}.")
        return int(float(typed))

    @property
    def number(self) -> int:
        """For a part of a sum, which its program leaves blank when it is 0."""
        return self.given or 0


def documents(text: str, *keys: str) -> list[Tree] | None:
    """The object, or each of a list or a line each, if the text is JSON that has these keys."""
    text = re.sub(r"\A\s*+```\w*+", "", text).rstrip().removesuffix("```").replace("\xa0", " ")
    lower = text.casefold()
    if not re.match(r"\s*+(?:\[\s*+)?\{", text) or not all(f'"{key}"' in lower for key in keys):
        return None
    trees: list[Tree] = []
    space, end = re.compile(r"\s*+"), 0
    while (start := space.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        try:
            data, end = json.JSONDecoder(strict=False).raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            reason = f"This JSON is broken or cut short: {getattr(error, 'msg', 'it is too large')}"
            line = getattr(error, "lineno", None)
            raise InputError([Problem((), f"{reason}. Export it again.", line=line)]) from None
        if fault := oversized(data):
            raise InputError.at((), fault)
        trees += Tree(data) if isinstance(data, list) else [Tree(data)]
    return trees
