"""The one filter between a rule's words and a player."""

import re
from collections.abc import Callable
from typing import NamedTuple

from fracas.engine.log.phrases import UNKNOWN, WITHHELD, Argument, Phrase

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_ASIDE = re.compile(r" ?\([^()]*\)")


class Clearance(NamedTuple):
    """Which of `phrases.Audience` a reader belongs to, for one event, prompt or refusal."""

    side: bool = False
    involved: bool = False
    shared: bool = False
    unseen: bool = False
    """True if a hidden fighter takes part, whose attacks must not be named."""
    blank: Callable[[str], str] | None = None
    """Takes hidden names out of what the GM typed."""


OWN_ATTEMPT = Clearance(side=True)
"""A player who is told why its own fighter cannot do something."""


def redacted(words: str, reader: Clearance) -> str:
    """The words without what this reader may not see.

    A plain string, from a plug-in or an older save, does not say what is secret in it. So it
    loses every number, and for a stranger whatever is in brackets too.
    """
    if isinstance(words, Phrase):
        arguments = {name: _shown(given, reader) for name, given in words.arguments.items()}
        return words if arguments == words.arguments else Phrase(words.template, arguments)
    if not reader.shared:
        words = _NUMBER.sub(UNKNOWN, words if reader.side else _ASIDE.sub("", words))
    return reader.blank(words) if reader.blank else words


def _shown(given: Argument, reader: Clearance) -> Argument:
    kind, value, audience, _ = given
    cleared = audience == "all" or (audience != "gm" and getattr(reader, audience))
    if not cleared or (kind == "attack" and reader.unseen):
        return WITHHELD
    if isinstance(value, Phrase) or (kind == "text" and isinstance(value, str)):
        return given._replace(value=redacted(value, reader))
    if kind == "word" and isinstance(value, str) and reader.blank:
        return given._replace(value=reader.blank(value))
    return given
