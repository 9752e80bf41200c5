"""Encounter files."""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from fracas.engine.play.encounter import Encounter
from fracas.engine.play.roster import Lookup, likely_slips, stem
from fracas.engine.reading.documents import parse
from fracas.errors import InputError
from fracas.files.characters import beside, warn
from fracas.files.text import decode, doubts, read_bytes, refusal, write_whole
from fracas.files.writing import as_text


def load(source: str | PathLike[str] | Mapping[str, Any]) -> Encounter:
    """An encounter from a YAML or JSON file, or from the same data as a mapping.

    Raises an `InputError` that gives the file, line and field of each problem.
    """
    if isinstance(source, Mapping):
        return _noted(Encounter.read(dict(source)), warn)
    path = Path(source)
    return read_encounter(read_bytes(path), str(path), beside(path))


def read_encounter(
    content: bytes, source: str, lookup: Lookup | None = None, tell: Callable[[str], None] = warn
) -> Encounter:
    document = parse(decode(content, source), source)
    with document.locating():
        encounter = Encounter.read(document.data, lookup)
    for name, why in doubts(content, dict.fromkeys(stem(m.name) for m in encounter.members)):
        tell(f"{name}: {why}")
    return _noted(encounter, tell)


def _noted(encounter: Encounter, tell: Callable[[str], None]) -> Encounter:
    for warning in likely_slips(encounter.game, encounter.members):
        tell(warning)
    return encounter


def save(encounter: Encounter, path: str | PathLike[str]) -> None:
    """Write a self-contained encounter file, as JSON if it is named `.json`, or else as YAML."""
    write_whole(Path(path), as_text(encounter.written(), Path(path).suffix))


def check_loads(encounter: Encounter, path: Path) -> None:
    """Refuse to save what could not be played again."""
    try:
        Encounter.read(parse(as_text(encounter.written(), path.suffix)).data)
    except InputError as error:
        raise refusal(path, f"It is not written, since it would not load. {error}") from None
