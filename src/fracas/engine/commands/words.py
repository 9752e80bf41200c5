"""A command as words. Quotes keep a name whole, and are needed only where it is ambiguous."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from fracas.errors import CommandError
from fracas.names import choose, folded

MAX_COMMAND = 50_000
LONGEST_NAME = 12
"""Words that an unquoted name may have."""

_CLOSING = {'"': '"', "'": "'", "“": "”", "‘": "’"}  # noqa: RUF001
_NUMBER = re.compile(r"[+\-−]?[0-9]{1,9}")


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    quoted: bool = False

    @property
    def keyword(self) -> str:
        """What it says as one of our own words; nothing if it was quoted."""
        return "" if self.quoted else self.text.casefold().replace("_", "-")

    @property
    def signed(self) -> bool:
        return not self.quoted and self.text[0] in "+-−" and bool(_NUMBER.fullmatch(self.text))


def quote(text: str) -> str:
    """The text as one word that can only be read as a name or a value."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _split(text: str) -> Iterator[Word]:
    position = 0
    while match := re.compile(r"\S+").search(text, position):
        closing = _CLOSING.get(match[0][0])
        if closing is None:
            position = match.end()
            yield Word(match[0], match.start())
            continue
        # A quote closes only at the end of a word, so that 'O'Brien' and "Mk. "II"" stay whole.
        whole = re.compile(rf"((?:\\.|[^\\])*?){closing}(?=\s|$)").match(text, match.start() + 1)
        if whole is None:
            raise CommandError(f"A quote is not closed: add {closing} after {match[0][:40]}")
        position = whole.end()
        yield Word(re.sub(r"\\([\\\"'])", r"\1", whole[1]), match.start(), quoted=True)


class Words:
    """The words of a command, taken from the left."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_COMMAND:
            raise CommandError(f"A command may have {MAX_COMMAND:,} characters at most.")
        self._text = text
        self._unread = _split(text)
        self._ahead: list[Word] = []
        self.usage = ""

    def __bool__(self) -> bool:
        return self.peek() is not None

    def peek(self, offset: int = 0) -> Word | None:
        while len(self._ahead) <= offset:
            word = next(self._unread, None)
            if word is None:
                return None
            self._ahead.append(word)
        return self._ahead[offset]

    def error(self, message: str) -> CommandError:
        return CommandError(f"{message} Write: {self.usage}" if self.usage else message)

    def take(self, what: str) -> Word:
        if self.peek() is None:
            raise self.error(f"This needs {what}.")
        return self._ahead.pop(0)

    def skip(self, *keywords: str) -> str | None:
        """Take the next word if it is one of these."""
        word = self.peek()
        return self.take("").keyword if word and word.keyword in keywords else None

    def known_name(self, names: Iterable[str]) -> str | None:
        """Take the longest run of words that spells one of the names, if any does."""
        by_spelling = {folded(name): name for name in names}
        run: list[str] = []
        found, length = None, 0
        while len(run) < LONGEST_NAME and (word := self.peek(len(run))):
            if run and (word.quoted or word.text.startswith("{")):
                break
            run.append(word.text)
            if folded(" ".join(run)) in by_spelling:
                found, length = by_spelling[folded(" ".join(run))], len(run)
            if word.quoted:
                break
        del self._ahead[:length]
        return found

    def name(self, kind: str, names: Iterable[str]) -> str:
        """Take one of the names, or raise an error that suggests the nearest."""
        names = list(names)
        return self.known_name(names) or choose(kind, self.take(f"a {kind}").text, names)

    def number(self, what: str) -> int:
        text = self.take(what).text
        if not _NUMBER.fullmatch(text):
            raise self.error(f"{text[:40]!r} is not a whole number, and this needs {what}.")
        return int(text.replace("−", "-"))

    def until(self, what: str, keywords: Iterable[str] = ()) -> list[str]:
        """One word, and those after it up to a keyword or a signed number."""
        taken = [self.take(what).text]
        while (word := self.peek()) and word.keyword not in keywords and not word.signed:
            taken.append(self.take(what).text)
        return taken

    def rest(self, what: str) -> str:
        """All that is left, as it was typed."""
        start = self.take(what).start
        self._unread, self._ahead = iter(()), []
        return self._text[start:].strip()

    def done(self) -> None:
        if word := self.peek():
            raise self.error(f"{word.text[:40]!r} is not understood here.")
