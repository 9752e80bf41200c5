"""What can be turned to make a side stronger or weaker, one small step at a time."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from fracas.engine.encounter import Encounter
from fracas.engine.fight import MAX_FIGHTERS, Member
from fracas.engine.roster import named, with_sheet
from fracas.names import folded

MAX_COUNT = 100
"""Fighters that balancing gives one side."""

Change = tuple[Any, ...]


class Dial(ABC):
    def __init__(self, encounter: Encounter, side: str) -> None:
        self.original = encounter
        self.side = side
        self.members = [member for member in encounter.members if member.side == side]

    @abstractmethod
    def changes(self) -> list[Change]:
        """Each thing that can be stepped, in the order that spreads steps most evenly."""

    @abstractmethod
    def stepped(self, encounter: Encounter, change: Change, by: int) -> Encounter | None:
        """One step stronger (1) or weaker (-1); None at a limit."""

    @abstractmethod
    def differences(self, encounter: Encounter) -> list[str]:
        """From the original, a line each."""

    def ladder(self, by: int) -> Iterator[Encounter]:
        """Ever stronger, or ever weaker, taking each change in turn until none is left."""
        encounter, moved = self.original, True
        while moved:
            moved = False
            for change in self.changes()[::by]:
                if (further := self.stepped(encounter, change, by)) is not None:
                    encounter, moved = further, True
                    yield encounter

    def neighbours(self, encounter: Encounter, by: int) -> Iterator[Encounter]:
        return filter(None, (self.stepped(encounter, change, by) for change in self.changes()))


def _stem(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def _kind(member: Member) -> Change:
    return _stem(member.name), member.sheet.model_copy(update={"name": "?"})


class Count(Dial):
    """One fighter more or fewer."""

    def changes(self) -> list[Change]:
        """Where there is a crowd, it is the crowd that grows: a lone leader stays alone."""
        sizes = Counter(map(_kind, self.members))
        crowds = [kind for kind, size in sizes.items() if size > 1]
        return crowds or list(sizes)

    def stepped(self, encounter: Encounter, change: Change, by: int) -> Encounter | None:
        members, order = list(encounter.members), list(encounter.order)
        own = [member for member in members if member.side == self.side]
        alike = [member for member in own if _kind(member) == change]
        if by < 0:
            if not alike or len(own) == 1:
                return None
            members.remove(alike[-1])
            order = [name for name in order if name != alike[-1].name]
        else:
            if len(own) >= MAX_COUNT or len(members) >= MAX_FIGHTERS:
                return None
            model = next(member for member in self.members if _kind(member) == change)
            taken = {folded(member.name) for member in members}
            names = (f"{_stem(model.name)[:75]} {n}" for n in count(len(alike) + 1))
            newcomer = named(model, next(n for n in names if folded(n) not in taken))
            last = (alike or own)[-1]
            members.insert(members.index(last) + 1, newcomer)
            if order:
                order.insert(order.index(last.name) + 1, newcomer.name)
        return encounter.but(members=tuple(members), order=tuple(order))

    def neighbours(self, encounter: Encounter, by: int) -> Iterator[Encounter]:
        kinds = dict.fromkeys(map(_kind, self.members))
        return filter(None, (self.stepped(encounter, kind, by) for kind in kinds))

    def differences(self, encounter: Encounter) -> list[str]:
        before = Counter(_stem(member.name) for member in self.members)
        after = Counter(_stem(m.name) for m in encounter.members if m.side == self.side)
        return [f"{stem}: {n} → {after[stem]}" for stem, n in before.items() if after[stem] != n]


class Power(Dial):
    """One trait of one fighter, by a notch of the game's own."""

    def changes(self) -> list[Change]:
        traits = {m.name: self.original.game.power_traits(m.sheet) for m in self.members}
        longest = max(map(len, traits.values()))
        return [
            (name, own[i]) for i in range(longest) for name, own in traits.items() if i < len(own)
        ]

    def stepped(self, encounter: Encounter, change: Change, by: int) -> Encounter | None:
        name, trait = change
        member = next(member for member in encounter.members if member.name == name)
        sheet = encounter.game.nudged(member.sheet, trait, by)
        if sheet is None:
            return None
        nudged = with_sheet(encounter.game, member, sheet)
        return encounter.but(members=tuple(nudged if m is member else m for m in encounter.members))

    def differences(self, encounter: Encounter) -> list[str]:
        names_by_line: dict[str, list[str]] = {}
        for old, new in zip(self.original.members, encounter.members, strict=True):
            before, after = (dict(_flat(m.sheet.model_dump(mode="json"))) for m in (old, new))
            moved = [
                f"{key} {before.get(key) if before.get(key) is not None else 'unset'} → {value}"
                for key, value in after.items()
                if before.get(key) != value
            ]
            if moved:
                names_by_line.setdefault(", ".join(moved), []).append(old.name)
        return [f"{', '.join(names)}: {line}" for line, names in names_by_line.items()]


def _flat(data: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in data.items():
        if isinstance(value, Mapping):
            yield from _flat(value, prefix)
        elif isinstance(value, list) and all(isinstance(item, Mapping) for item in value):
            for item in value:
                yield from _flat(item, f"{prefix}{item.get('name', key)} ")
        else:
            yield prefix + key.replace("_", " "), value


DIALS: Mapping[str, type[Dial]] = {"count": Count, "power": Power}
