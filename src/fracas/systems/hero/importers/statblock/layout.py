"""Where each stat block begins in a text, and where its sections do."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple

from fracas.systems.hero.importers.statblock.markup import Line
from fracas.systems.hero.importers.words import masked, pattern

HEAD = "head"
LEVEL = pattern(r"(?<![a-z])(?:PL|power level)[ :\n]{0,3}(\d\d?)(?!\d)")

_HEADINGS: Final = {
    "abilities": "abilities|ability scores",
    "powers": "powers|devices",
    "equipment": "equipment|gear",
    "advantages": "advantages",
    "skills": "skills",
    "offense": "offen[sc]e|attacks|(?<!close.)(?<!ranged.)combat",
    "defense": "(?<!improved.)(?<!active.)defen[sc]es?|saving throws|saves|resistances",
    "totals": "(?:power )?point totals|power points|totals?",
    "other": "complications|languages|background|description|history|personality|notes|tactics",
}
_ANY = "|".join(f"(?P<{name}>{words})" for name, words in _HEADINGS.items())
# Before a colon, or alone on its line with at most its cost.
_HEADING = re.compile(
    rf"(?<![^\s.,;\0])(?<!enhanced.)(?:{_ANY})(?: ?\0++)?"
    r"(?:(?P<colon> ?:)(?: \d++[ \d+=]*+pp\b)?|(?=\n|\Z))",
    re.IGNORECASE | re.DOTALL,
)
_STRENGTH = pattern(
    r"^\W{0,2}(?:abilities: )?(?:str|strength)\b(?:$|[ :]++(?:[-+\d]|sta\b|stamina\b))"
)
_PARRY = pattern(r"(?<!enhanced )\bparry\b")
_FIGURES = pattern(r"[:=]|[a-z]{4}\.$|\b(?:str|dodge|parry|toughness)\b|^[\W\d]*+$")
_CLOSING = pattern(r"=|\b(?:parry|will|fort|fortitude|tou|toughness):? ?[-+\d]|[+]\d")
_NEAR = 8


class Section(NamedTuple):
    kind: str
    text: str


def blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """A power level or a second Strength, after a Parry, begins the next block."""
    starts, parry, strength = [0], False, False
    for index, (_, text) in enumerate(lines):
        level = LEVEL.search(masked(text[:120])) or (len(text) < 60 and LEVEL.search(text))
        again = bool(_STRENGTH.match(text))
        if parry and (level or (again and strength)):
            named = level and re.search(r"[^\W\d]", text[: level.start()])
            starts.append(index if named else _title_before(lines, index, starts[-1]))
            parry = strength = False
        parry, strength = parry or bool(_PARRY.search(text)), strength or again
    if len(starts) > 1 and not parry and not strength:
        starts.pop()
    return (lines[start:end] for start, end in pairwise([*starts, len(lines)]))


def is_title(text: str) -> bool:
    bare = masked(text).strip("\0 ") if len(text) <= 80 else ""
    return bool(bare) and not _HEADING.match(bare) and not _FIGURES.search(bare)


def _title_before(lines: list[Line], index: int, floor: int) -> int:
    for earlier in range(index - 1, max(floor, index - _NEAR), -1):
        if _CLOSING.search(lines[earlier].text):
            break
        if is_title(lines[earlier].text):
            return earlier
    return index


def sections(text: str) -> Iterator[Section]:
    kind, start, hidden = HEAD, 0, masked(text)
    for heading in _HEADING.finditer(hidden):
        alone = heading.start() == 0 or text[heading.start() - 1] == "\n"
        cost = kind == "totals" and text[heading.end() : heading.end() + 2].strip()[:1].isdigit()
        if (heading["colon"] or alone) and not cost:
            yield Section(kind, text[start : heading.start()])
            kind = next(name for name in _HEADINGS if heading[name])
            start = heading.start() if kind == "other" else heading.end()
    yield Section(kind, text[start:])
