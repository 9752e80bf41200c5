"""Encounter files."""

import io
import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.representer import SafeRepresenter

from fracas.engine.documents import parse
from fracas.engine.encounter import Encounter
from fracas.engine.roster import Lookup
from fracas.files.characters import beside
from fracas.files.text import read_text, write_whole


def load(source: str | PathLike[str] | Mapping[str, Any]) -> Encounter:
    """An encounter from a YAML or JSON file, or from the same data as a mapping.

    Raises an `InputError` that gives the file, line and field of each problem.
    """
    if isinstance(source, Mapping):
        return Encounter.read(dict(source))
    path = Path(source)
    return read_encounter(read_text(path), str(path), beside(path))


def read_encounter(text: str, source: str, lookup: Lookup | None = None) -> Encounter:
    document = parse(text, source)
    with document.locating():
        return Encounter.read(document.data, lookup)


class _Representer(SafeRepresenter):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: Any, value: Any, style: Any = None, anchor: Any = None) -> Any:
        """As a key, a bare << would mean a merge."""
        return super().represent_scalar(tag, value, "'" if value == "<<" else style, anchor)


def as_text(data: object, suffix: str = ".yaml") -> str:
    """Data as the text of a file with that suffix: JSON for `.json`, otherwise YAML."""
    if suffix.casefold() == ".json":
        return json.dumps(data, indent=2, ensure_ascii=False) + "\n"
    yaml = YAML(typ="safe", pure=True)
    yaml.Representer = _Representer
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.width = 100
    yaml.indent(mapping=2, sequence=4, offset=2)
    stream = io.StringIO()
    yaml.dump(data, stream)
    return stream.getvalue()


def save(encounter: Encounter, path: str | PathLike[str]) -> None:
    """Write a self-contained encounter file, as JSON if it is named `.json`, or else as YAML."""
    write_whole(Path(path), as_text(encounter.written(), Path(path).suffix))
