"""Helpers for people's text.

Every pattern in this package is possessive or bounded, so that reading takes linear time.
"""

import re
from collections.abc import Iterable

from fracas.names import squashed

NUMBER = r"[+-]?\d{1,3}(?!\d)"
HIDDEN = "\0"

_BRACKETED = re.compile(r"\([^()]{0,1500}+\)|\[[^\[\]]{0,300}+\]")
_MOST_NESTED = 3


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.MULTILINE)


def masked(text: str) -> str:
    """The text at the same length, with whatever is in brackets hidden."""
    for _ in range(_MOST_NESTED):
        text = _BRACKETED.sub(lambda match: HIDDEN * len(match[0]), text)
    return text


def split(text: str, separator: re.Pattern[str]) -> list[str]:
    """The pieces between the separators that are outside brackets."""
    cuts = [0, *(end for cut in separator.finditer(masked(text)) for end in cut.span()), len(text)]
    pieces = (one_line(text[start:end]) for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [piece for piece in pieces if piece]


def one_line(text: str, longest: int | None = None) -> str:
    text = " ".join(text.split())
    if not text.isprintable():
        text = "".join(filter(str.isprintable, text))
    return text if longest is None or len(text) <= longest else text[: longest - 1] + "…"


def matching(name: str, others: Iterable[str]) -> str | None:
    """The one other name for the same thing: "Pistols" for "Light Pistol"."""
    stems, others = _stems(name), list(others)
    same = [other for other in others if squashed(other) == squashed(name)]
    near = [o for o in others if stems and (its := _stems(o)) and (its <= stems or stems <= its)]
    return same[0] if same else near[0] if len(near) == 1 else None


def _stems(name: str) -> set[str]:
    return {word.removesuffix("s")[:5] for word in re.findall(r"[^\W\d_]++", name.casefold())}
