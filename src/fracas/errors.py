"""The errors that bad input raises. Each message names the cause and what to do."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

Path = tuple[str | int, ...]


class FracasError(ValueError):
    """Something that the user can put right. Nothing was changed."""

    @property
    def words(self) -> str:
        """The message as it was given, which may be a template with its arguments."""
        return self.args[0] if self.args and self.args[0] == str(self) else str(self)


class CommandError(FracasError):
    """A table command that cannot be read: an unknown verb, name or value."""


class DiceError(FracasError):
    """Dice that cannot be rolled, or typed faces that do not fit the rolls."""


class LimitError(FracasError):
    """A request past one of the stated limits."""


class SeatError(FracasError):
    """Something that a player may not do: it is the GM's, or another player's."""


class IllegalActionError(FracasError):
    """An action that the rules forbid here. The GM can overrule it with `force`."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.reason} [{self.rule}]" if self.rule else self.reason


@dataclass(frozen=True)
class Problem:
    """One thing wrong in a document, and where it is."""

    path: Path
    message: str
    source: str = ""
    line: int | None = None

    @property
    def field(self) -> str:
        """The path as people count: `sides.Heroes[1].dodge` is in the first fighter."""
        parts = (f"[{p + 1}]" if isinstance(p, int) else f".{_shown(p)}" for p in self.path)
        return "".join(parts).removeprefix(".")

    def __str__(self) -> str:
        place = (self.source, f"line {self.line}" if self.line else "", self.field)
        where = ", ".join(filter(None, place))
        return f"{where}: {self.message}" if where else self.message


def _shown(key: str) -> str:
    """A user's key, made short and safe to print."""
    return key[:80] if key[:80].isprintable() else repr(key[:80])


class InputError(FracasError):
    """A file or form that cannot be read, with each problem found in it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    @classmethod
    def at(cls, path: Path, message: str) -> "InputError":
        return cls([Problem(path, message)])

    def under(self, *path: str | int) -> "InputError":
        """The same problems, seen from a document that holds this one at `path`."""
        return InputError(
            problem if problem.source else replace(problem, path=(*path, *problem.path))
            for problem in self.problems
        )

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
