"""What a game offers outside a fight: look-ups, catalogues, importers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar

from fracas.engine.model import Model


@dataclass(frozen=True)
class Report:
    """A tool's answer: a sentence, a table, or both."""

    summary: str
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    rule: str = ""


class Tool(Model):
    """Subclass with the inputs as fields; its docstring's first line is its help."""

    verb: ClassVar[str]

    @abstractmethod
    def run(self) -> Report: ...


@dataclass(frozen=True)
class Imported:
    """Characters read from another program's file."""

    characters: tuple[dict[str, Any], ...]
    """Each as a sheet's fields."""
    notes: tuple[str, ...] = field(default=())
    """What was assumed, and what was not understood."""


class Importer(ABC):
    """Reads one foreign format."""

    name: ClassVar[str]

    @abstractmethod
    def read(self, text: str) -> Imported | None:
        """None if the text is not in this format; an `InputError` if it is, but is broken."""
