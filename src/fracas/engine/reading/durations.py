"""Lengths of time, as people type and read them."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer

from fracas.wording import counted

ROUND_SECONDS = 6
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MAX_WAIT = 366 * DAY

_UNITS = {"week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_TYPED_UNITS = {**_UNITS, "round": ROUND_SECONDS, "turn": ROUND_SECONDS}
_SHORT_UNITS = {"w": WEEK, "d": DAY, "h": HOUR, "hr": HOUR, "min": MINUTE, "sec": 1, "s": 1}


_TIME = r"(\d{1,9}(?:\.\d{1,9})?)\s*([a-z]+)\s*"


def seconds_in(typed: str) -> int | None:
    """What "2 rounds" or "1h 30min" comes to; None if it is no length of time."""
    text, units = typed.strip().casefold(), _TYPED_UNITS | _SHORT_UNITS
    if not re.fullmatch(f"(?:{_TIME}){{1,6}}", text):
        return None
    parts = [
        (float(count), units.get(unit) or units.get(unit.removesuffix("s"), 0))
        for count, unit in re.findall(_TIME, text)
    ]
    return round(sum(n * size for n, size in parts)) if all(size for _, size in parts) else None


def _in_seconds(typed: object) -> object:
    if not isinstance(typed, str):
        return typed
    seconds = seconds_in(typed)
    if seconds is None:
        raise ValueError(f"{typed[:40]!r} is not a length of time. Write 2 rounds or 3 hours.")
    if not 1 <= seconds <= MAX_WAIT:
        raise ValueError(f"A length of time is from 1 second to {MAX_WAIT // DAY} days.")
    return seconds


def duration(seconds: int) -> str:
    """In words: "1 hour 30 minutes"."""
    parts = []
    for name, size in _UNITS.items():
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(count, name))
    return " ".join(parts) or "0 seconds"


Seconds = Annotated[
    int,
    Field(ge=1, le=MAX_WAIT),
    BeforeValidator(_in_seconds),
    PlainSerializer(duration, when_used="json"),
]
"""A length of time, typed and written with its unit: "3 hours"."""
