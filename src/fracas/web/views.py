"""What a viewer is sent of a fight. Every route builds its answer here, and no seed is in it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from fracas.engine.events import Event
from fracas.engine.explain import event_json
from fracas.engine.fight import Fight
from fracas.forecast.odds import Odds, odds
from fracas.store.journal import Listing
from fracas.store.tables import Snapshot, Version
from fracas.web.access import Viewer
from fracas.web.cards import card, details
from fracas.web.menus import menu

Shown = dict[str, Any]


@dataclass(frozen=True)
class View:
    """The fights as one viewer may see them. The GM sees everything."""

    viewer: Viewer

    def listings(self, listings: Sequence[Listing]) -> list[Shown]:
        return [asdict(listing) for listing in listings]

    def state(self, version: Version) -> Shown:
        fight = version.fight
        identity = {"id": version.id, "version": version.number}
        return {**identity, "game": fight.game.id, "title": fight.title, **fight.state()}

    def change(self, version: Version) -> Shown:
        """The state, and the command that led to it."""
        record = version.record
        return {
            **self.state(version),
            "command": record.command,
            "events": self._log(record.events),
        }

    def odds(self, version: Version, command: str) -> Shown:
        return {"version": version.number, "odds": [*map(_chart, odds(version.fight, command))]}

    def table(self, snapshot: Snapshot) -> Shown:
        """All that the table page draws."""
        fight = snapshot.latest.fight
        acting = fight.turn if fight.pending is None else None
        return {
            **self.state(snapshot.latest),
            "cards": [card(fight, name) for name in fight.order],
            "waiting": [*fight.interrupted, *fight.waiting, *fight.again],
            "menu": menu(fight, acting) if acting else [],
            "log": [
                {"number": number, "command": entry.command, "events": self._log(entry.events)}
                for number, entry in enumerate(snapshot.entries, snapshot.earlier)
            ],
            "can_undo": snapshot.can_undo,
            "can_redo": snapshot.can_redo,
        }

    def fighter(self, fight: Fight, name: str) -> Shown:
        """What opens from a card. Its menu has every action, as if it were its turn."""
        return details(fight, name) | {"menu": menu(fight.but(turn=name), name)}

    def _log(self, events: Sequence[Event]) -> list[Shown]:
        return [event_json(event) for event in events]


def _chart(found: Odds) -> Shown:
    results = [
        {"chance": str(o.chance), "result": o.result, "change": o.change, "out": o.status["out"]}
        for o in found.results
    ]
    shown = found.as_json()
    labelled = [labels | parts for labels, parts in zip(shown["results"], results, strict=True)]
    return shown | {"results": labelled, "out": str(found.out)}
