"""Whom `fracas ledger` works on: characters in files, or in the library."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from fracas.campaign.careers import Career
from fracas.cli import output
from fracas.engine.play.roster import read_sheet
from fracas.engine.rules.ledger import Change
from fracas.engine.rules.registry import find_game
from fracas.errors import CommandError
from fracas.files.histories import open_characters, rewrite
from fracas.names import choose, folded
from fracas.store.library import Character, Library


class Party(ABC):
    """Each method changes all of them, or none."""

    def __init__(self, careers: Sequence[Career]) -> None:
        self.careers, self.game, seen = careers, careers[0].game, set()
        for career in careers:
            name = career.sheet.name
            if career.game.id != self.game.id:
                raise CommandError(f"{name} is for {career.game.title}, not {self.game.title}.")
            if folded(name) in seen:
                raise CommandError(f"{name} is in the party twice. List each once.")
            seen.add(folded(name))
        if not self.game.ledger:
            raise CommandError(f"{self.game.title} has no ledger.")

    @abstractmethod
    def change(self, changes: Sequence[Change]) -> None: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def redo(self) -> None: ...


class InFiles(Party):
    def __init__(self, paths: Sequence[Path], only: Sequence[str]) -> None:
        self._files = [open_characters(path, output.warn) for path in paths]
        careers = [career for file in self._files for career in file.careers]
        names = [career.sheet.name for career in careers]
        wanted = {choose("character", typed, names) for typed in only}
        super().__init__([c for c in careers if not only or c.sheet.name in wanted])

    def change(self, changes: Sequence[Change]) -> None:
        self._write([c.after(change) for c, change in zip(self.careers, changes, strict=True)])

    def undo(self) -> None:
        self._write([career.undone() for career in self.careers])

    def redo(self) -> None:
        self._write([career.redone() for career in self.careers])

    def _write(self, careers: Sequence[Career]) -> None:
        now = {id(before): after for before, after in zip(self.careers, careers, strict=True)}
        rewrite([(f, f.holding([now.get(id(c), c) for c in f.careers])) for f in self._files])


class InLibrary(Party):
    def __init__(self, library: Library, names: Sequence[str]) -> None:
        self._library = library
        kept = [character for character in library.characters() if not character.deleted]
        if not kept:
            raise CommandError("The library is empty. Check --data, or name character files.")
        characters = [_picked(typed, kept) for typed in names]
        self._versions = [(character.id, character.version) for character in characters]
        super().__init__([self._career(character) for character in characters])

    def _career(self, character: Character) -> Career:
        game = find_game(character.game)
        return Career(game, read_sheet(game, character.sheet), self._library.entries(character.id))

    def change(self, changes: Sequence[Change]) -> None:
        self._library.change((*v, c) for v, c in zip(self._versions, changes, strict=True))

    def undo(self) -> None:
        self._library.undo(self._versions)

    def redo(self) -> None:
        self._library.redo(self._versions)


def _picked(typed: str, kept: Sequence[Character]) -> Character:
    """By its name or, since two may share one, by the id in its page's address."""
    found = [character for character in kept if character.id == typed]
    if not found:
        name = choose("character", typed, (character.name for character in kept))
        found = [character for character in kept if character.name == name]
    if found[1:]:
        ids = ", ".join(f"{character.id} ({character.game})" for character in found)
        raise CommandError(f"{len(found)} are named {found[0].name}. Give one's id instead: {ids}.")
    return found[0]
