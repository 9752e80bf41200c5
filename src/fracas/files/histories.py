"""A character file that the ledger rewrites. Each `history` is in it, so one write does both."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from fracas.campaign.careers import HISTORY, Career, read_history
from fracas.engine.reading.documents import parse
from fracas.engine.reading.model import SCHEMA_KEY
from fracas.engine.rules.ledger import differences
from fracas.errors import FracasError, InputError
from fracas.files.characters import OWN, SEVERAL, STRAY, beside, read_characters
from fracas.files.imports import Characters
from fracas.files.text import decode, read_bytes, refusal, write_whole
from fracas.files.writing import as_text
from fracas.names import find


def careers_in(
    content: bytes, source: str, found: Characters, checked: bool = False
) -> tuple[Career, ...]:
    """Each character that was found in a file, with its history, `checked` for the library."""
    if found.format != OWN:
        return tuple(Career(found.game, sheet) for sheet in found.sheets)
    document, careers = parse(decode(content, source), source), []
    several = find(SEVERAL, document.data)
    with document.locating():
        if several and (stray := find(HISTORY, document.data)):
            raise InputError.at((stray,), STRAY)
        for index, sheet in enumerate(found.sheets):
            entry = document.data[several][index] if several else document.data
            try:
                career = Career(found.game, sheet, read_history(entry.get(find(HISTORY, entry))))
                careers.append(Career(found.game, sheet, career.checked()) if checked else career)
            except InputError as error:
                raise (error.under(several, index) if several else error) from None
    return tuple(careers)


def file_data(careers: Sequence[Career]) -> dict[str, Any]:
    entries = [career.written() for career in careers]
    return {"game": careers[0].game.id} | ({SEVERAL: entries} if entries[1:] else entries[0])


@dataclass(frozen=True)
class CharacterFile:
    path: Path
    content: bytes
    careers: tuple[Career, ...]

    def holding(self, careers: Sequence[Career]) -> bytes:
        """Fields that did not change stay as they were typed, with their comments."""
        if tuple(careers) == self.careers:
            return self.content
        if self.path.suffix.casefold() != ".json":
            edited = self._edited(careers)
            if edited is not None and self._reads_as(edited, careers):
                return edited
        typed = parse(decode(self.content, str(self.path))).data
        schema = {key: typed[key] for key in typed if key == SCHEMA_KEY}
        return as_text(schema | file_data(careers), self.path.suffix).encode()

    def _edited(self, careers: Sequence[Career]) -> bytes | None:
        """None for text that Fracas reads, but that is not strict YAML."""
        yaml, stream = YAML(pure=True), io.BytesIO()
        yaml.preserve_quotes, yaml.width = True, 100
        yaml.indent(mapping=2, sequence=4, offset=2)
        try:
            data = yaml.load(decode(self.content, str(self.path)))
        except (YAMLError, ValueError):
            return None
        if not isinstance(data, dict):
            return None
        several = find(SEVERAL, map(str, data))
        entries = data[several] if several else [data]
        for entry, before, after in zip(entries, self.careers, careers, strict=True):
            if before != after:
                _edit(yaml, entry, before, after)
        yaml.dump(data, stream)
        return stream.getvalue()

    def _reads_as(self, content: bytes, careers: Sequence[Career]) -> bool:
        try:
            found = read_characters(
                content, str(self.path), None, beside(self.path, lambda _: None)
            )
            read = careers_in(content, str(self.path), found)
        except FracasError:
            return False
        return [(c.sheet, len(c.history)) for c in read] == [
            (c.sheet, len(c.history)) for c in careers
        ]


def _edit(yaml: YAML, entry: Any, before: Career, after: Career) -> None:
    def node(value: object) -> Any:
        return yaml.load(as_text({"value": value}))["value"]

    # The history stays last, and those of its entries that have not changed stay as they are.
    typed = entry.pop(find(HISTORY, entry), None) or ()
    for name, (_, value) in differences(before.sheet.written(), after.sheet.written()).items():
        key = find(name, entry) or name
        if value is None:
            entry.pop(key, None)
        else:
            entry[key] = node(value)
    history = []
    for index, past in enumerate(after.history):
        if index < len(typed) and past.changed is before.history[index].changed:
            history.append(typed[index])
            history[-1].pop(find("undone", history[-1]), None)
            history[-1].update({"undone": True} if past.undone else {})
        else:
            history.append(node(past.written()))
    entry[HISTORY] = history
    entry.fa.set_block_style()  # a history is too long for a sheet that was typed on one line


def open_characters(path: Path, tell: Callable[[str], None]) -> CharacterFile:
    """`tell` is given each thing that was assumed in reading it."""
    content, source = read_bytes(path), str(path)
    found = read_characters(content, source, None, beside(path, tell))
    if found.format != OWN:
        raise refusal(path, f"The ledger needs a {OWN}. `fracas sheet FILE --out` writes one.")
    for note in found.notes:
        tell(str(note))
    return CharacterFile(path, content, careers_in(content, source, found))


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
