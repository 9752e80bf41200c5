"""Encounters on their way to the table: from the form, from a fight, from `serve FILE`."""

import hashlib
import json
import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import Any

from fracas.engine.play.encounter import Encounter
from fracas.engine.reading.model import MAX_LINE, Model
from fracas.errors import InputError
from fracas.names import folded
from fracas.store.tables import Tables, Version
from fracas.table.history import Entry, opening
from fracas.table.prompts import Manner

_PART = re.compile(r"(.+), part ([0-9]{1,6})")


class Side(Model):
    name: str
    fighters: tuple[dict[str, Any], ...]


class Draft(Model):
    """An encounter as the form holds it. Sides are a list, which a browser keeps in order."""

    game: str
    title: str = ""
    options: dict[str, Any] | None = None
    order: tuple[str, ...] = ()
    real_dice: bool = False
    sides: tuple[Side, ...]

    def encounter(self) -> Encounter:
        sides: dict[str, object] = {}
        for side in self.sides:
            if not side.name.strip():
                raise InputError.at(("sides",), "A side has no name. Give it one.")
            if folded(side.name) in map(folded, sides):
                raise InputError.at(("sides",), f"Two sides are named {side.name!r}. Rename one.")
            if not side.fighters:
                raise InputError.at(("sides", side.name), "This side is empty. Add a fighter.")
            sides[side.name] = list(side.fighters)
        return Encounter.read(self.model_dump() | {"sides": sides})


def draft_of(encounter: Encounter) -> dict[str, Any]:
    data = encounter.written()
    real = all(member.real_dice for member in encounter.members)
    data |= {"real_dice": True} if real else {}
    for entry in (entry for entries in data["sides"].values() for entry in entries):
        if real:  # the form's one box then says so
            del entry["real_dice"]
        if entry.get("prompts") == "ask":  # `seat` puts it back
            del entry["prompts"]
    sides = [{"name": name, "fighters": entries} for name, entries in data["sides"].items()]
    return data | {"sides": sides}


def sequel(entries: Sequence[Entry], party: Collection[str] = ()) -> Encounter:
    """The survivors in a new place, under a title that tells the two fights apart.

    Beaten foes stay behind, even if they have come round since the fight was won. Those of the
    `party` come along once they are on their feet.
    """
    fight = entries[-1].fight
    since = [*takewhile(lambda each: each.over, (entry.fight for entry in reversed(entries)))]
    losers = (
        [m for m in since[-1].members.values() if m.side not in (fight.winner, *party)]
        if since
        else []
    )
    beaten = {member.id for member in losers if fight.winner and since[-1].is_out(member.name)}
    survivors = Encounter.of_survivors(fight)
    numbered = _PART.fullmatch(fight.title)
    name, part = (numbered[1], int(numbered[2])) if numbered else (fight.title, 1)
    ending = f", part {part + 1}"
    return survivors.but(
        members=tuple(
            member.but(at=None) for member in survivors.members if member.id not in beaten
        ),
        title=name and name[: MAX_LINE - len(ending)] + ending,
    )


def seat(tables: Tables, encounter: Encounter, origin: str | None = None) -> Version:
    """Start a fight at the web table, where fighters are asked for their choices."""
    members = tuple(member.but(prompts=member.prompts or "ask") for member in encounter.members)
    return tables.begin(opening(encounter.but(members=members), None, Manner()), origin)


def resume_or_seat(tables: Tables, encounter: Encounter) -> Version:
    """The unfinished fight that this very encounter began, or else a new one."""
    origin = hashlib.sha256(json.dumps(encounter.written()).encode()).hexdigest()
    for listing in tables.journal.listings(origin):
        if not listing.over and not listing.deleted:
            return tables.latest(listing.id)
    return seat(tables, encounter, origin)
