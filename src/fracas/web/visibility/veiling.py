"""A rule's own words, without the numbers in them. No digit gets through unless it is let."""

import re

_DIGIT = re.compile(r"\d")
_UNSIGNED = re.compile(r"(?<![+\d])[-−]?\d+")
_ASIDE = re.compile(r" ?\([^()]*\d[^()]*\)")
_CLAUSE = re.compile(r",? (?:against|as|at|by|of|on|with)(?: [^\W\d]+){0,4} [-−]?\d+|, exactly")
_DEGREES = re.compile(r"^\d+ degrees? of ")
_COUNT = re.compile(r"^\d+ ")
_SUCCESSES = re.compile(r"^(\d+) success(?:es)?$", re.IGNORECASE)
_RANK = re.compile(r"\b(?:a )?rank \d+ ")
_MEASURE = re.compile(r"\d[\d,.]* (?:m|ft|km|miles?|(?:second|round|turn|minute|hour|day)s?)\b")


def _trimmed(text: str) -> str:
    return _CLAUSE.sub("", _ASIDE.sub("", text))


def wordy(text: str) -> str:
    """The text if it has no number in it, or else nothing."""
    return "" if _DIGIT.search(text) else text


def remark(text: str) -> str:
    """The text without its ranks and workings, if its only numbers are then distances and times."""
    text = _RANK.sub("", _ASIDE.sub("", text))
    return text if wordy(_MEASURE.sub("", text)) else ""


def heading(text: str) -> str:
    """What a sum is called, unless that is a level, which is a number in words: "Weak"."""
    return "" if text.istitle() and " " not in text else text


def compares(*texts: str) -> bool:
    """True if there may be a number to beat in them."""
    return any("against" in text for text in texts)


def purpose(text: str) -> str:
    """What a roll is for, without what it is made of: "attack (Agility, Knack)"."""
    return text.partition(" (")[0]


def verdict(text: str, counted: bool = False) -> str:
    """Of "hit by 3", just "hit". With `counted`, "2 degrees of failure" keeps its count."""
    text = _trimmed(text)
    if counted and wordy(_COUNT.sub("", text)):
        return text
    if pool := _SUCCESSES.match(text):
        return "at least one Success" if int(pool[1]) else "no Success"
    return ", ".join(filter(wordy, _DEGREES.sub("", text).split(", ")))


def question(text: str) -> str:
    """What is asked, and the bonus on offer, but not the number to beat."""
    return _UNSIGNED.sub("?", _trimmed(text))
