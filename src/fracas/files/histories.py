"""A character file that the ledger rewrites. Its `history` is in it, so one write does both."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from fracas.engine.documents import parse
from fracas.engine.game import AnyGame
from fracas.engine.ledger import Change, Differences, differences, undone
from fracas.engine.model import Model
from fracas.engine.roster import read_sheet
from fracas.engine.sheet import Sheet
from fracas.errors import FracasError
from fracas.files.characters import HISTORY, OWN, read_characters
from fracas.files.encounters import as_text
from fracas.files.text import decode, read_bytes, refusal, write_whole
from fracas.names import find


class Happening(Model):
    when: str
    what: str
    why: str = ""
    changed: Differences


class _History(Model):
    history: tuple[Happening, ...] = ()


@dataclass(frozen=True)
class CharacterFile:
    path: Path
    content: bytes
    game: AnyGame
    sheet: Sheet
    history: tuple[Happening, ...]

    def after(self, change: Change) -> bytes:
        changed = differences(self.sheet.written(), change.sheet.written())
        if not changed:
            return self.content
        when = datetime.now().astimezone().strftime("%Y-%m-%d %H:%M")
        latest = Happening(when=when, what=change.what, why=change.why, changed=changed)
        return self._rewritten(change.sheet, (*self.history, latest))

    def before_latest(self) -> bytes:
        if not self.history:
            raise refusal(self.path, "Its history is empty, so nothing was undone.")
        now, changed = self.sheet.written(), self.history[-1].changed
        # A file's values are text until a sheet has read them.
        fields = now | {name: after for name, (_, after) in changed.items()}
        left = read_sheet(self.game, {k: v for k, v in fields.items() if v is not None}).written()
        earlier = undone(now, {name: (was, left.get(name)) for name, (was, _) in changed.items()})
        return self._rewritten(read_sheet(self.game, earlier), self.history[:-1])

    def _rewritten(self, sheet: Sheet, history: tuple[Happening, ...]) -> bytes:
        """Fields that did not change stay as they were typed, with their comments."""
        changed = differences(self.sheet.written(), sheet.written())
        fields = {name: after for name, (_, after) in changed.items()}
        fields[HISTORY] = [happening.written() for happening in history] or None
        text, source = decode(self.content, str(self.path)), str(self.path)
        edited = None if self.path.suffix.casefold() == ".json" else _edited(text, fields)
        if edited is not None and _reads_as(edited, source, sheet):
            return edited
        data = {"game": self.game.id, **sheet.written()}
        data |= {HISTORY: fields[HISTORY]} if history else {}
        return as_text(data, self.path.suffix).encode()


def _edited(text: str, fields: Mapping[str, Any]) -> bytes | None:
    """None for text that Fracas reads, but that is not strict YAML."""
    yaml, stream = YAML(), io.BytesIO()
    yaml.preserve_quotes, yaml.width = True, 100
    yaml.indent(mapping=2, sequence=4, offset=2)
    try:
        data = yaml.load(text)
    except (YAMLError, ValueError):
        return None
    for name, value in fields.items():
        key = find(name, data) or name
        new = None if value is None else yaml.load(as_text({name: value}))[name]
        if name == HISTORY:  # it stays last, and its older entries stay as they are
            kept = list(data.pop(key, None) or ())[: len(new or ())]
            new = new and [*kept, *new[len(kept) :]]
        if new is None:
            data.pop(key, None)
        else:
            data[key] = new
    yaml.dump(data, stream)
    return stream.getvalue()


def _reads_as(content: bytes, source: str, sheet: Sheet) -> bool:
    try:
        return read_characters(content, source).sheets == (sheet,)
    except FracasError:
        return False


def open_character(path: Path, tell: Callable[[str], None]) -> CharacterFile:
    """`tell` is given each thing that was assumed in reading it."""
    content, source = read_bytes(path), str(path)
    found = read_characters(content, source)
    document = parse(decode(content, source), source) if found.format == OWN else None
    if document is None or not isinstance(document.data, dict) or find("characters", document.data):
        raise refusal(path, f"The ledger needs a {OWN} that holds one character.")
    for note in found.notes:
        tell(str(note))
    with document.locating():
        key = find(HISTORY, document.data)
        history = _History.read({HISTORY: document.data[key]} if key else {}).history
    return CharacterFile(path, content, found.game, found.sheets[0], history)


def rewrite(edits: list[tuple[CharacterFile, bytes]]) -> None:
    """Write every file or, if one cannot be written, put back those that were."""
    done: list[CharacterFile] = []
    try:
        for file, content in edits:
            if content != file.content:
                write_whole(file.path, content)
                done.append(file)
    except (FracasError, KeyboardInterrupt):
        for file in done:
            write_whole(file.path, file.content)
        raise
