"""The players' seats. They are kept in memory too, so that checking a key never waits on a disk."""

import json
import secrets
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from fracas.engine.play.fight import Fight, Member, Player
from fracas.errors import FracasError, LimitError
from fracas.store.database import Database

MAX_SEATS = 100
"""In one fight."""


class NoSuchSeatError(FracasError):
    """The fight has no seat with this id."""


@dataclass(frozen=True)
class Seat:
    """A place at one fight at a time. With no fighters it is a screen, which only watches."""

    id: str
    fight: str
    key: str = field(repr=False)
    fighters: frozenset[str]
    """Each one's `Member.id`, which a change of name leaves alone."""
    sides: frozenset[str]
    """Its fighters' sides as it was given, so that a charmed hero learns nothing of the foe."""

    @property
    def player(self) -> Player:
        return Player(self.id, tuple(sorted(self.fighters)))

    def names(self, fight: Fight) -> list[str]:
        """Its fighters that are in the fight, as they are called there."""
        return [name for name, member in fight.members.items() if member.id in self.fighters]


def party_of(seats: Iterable[Seat]) -> frozenset[str]:
    """The sides whose numbers every one of the players may see; with no players, none."""
    sides = [seat.sides for seat in seats if seat.fighters]
    return frozenset.intersection(*sides) if sides else frozenset()


class Seats:
    """Every method may be called from any thread."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._by_id: dict[str, Seat] = {}
        self._by_fight: dict[str, tuple[Seat, ...]] = {}
        with database.transaction() as sql:
            query = "SELECT id, fight, key, fighters, sides FROM seats ORDER BY rowid"
            for seat_id, fight_id, key, *lists in sql.execute(query):
                with suppress(ValueError, TypeError):  # a damaged seat is as good as revoked
                    fighters, sides = (frozenset(json.loads(text)) for text in lists)
                    self._keep(Seat(seat_id, fight_id, key, fighters, sides))

    def of(self, fight_id: str) -> tuple[Seat, ...]:
        return self._by_fight.get(fight_id, ())

    def played(self, fight_id: str) -> frozenset[str]:
        """The `Member.id` of each fighter that has a seat."""
        return frozenset(each for seat in self.of(fight_id) for each in seat.fighters)

    def get(self, seat_id: str) -> Seat | None:
        return self._by_id.get(seat_id)

    def claimed_by(self, key: str) -> Seat | None:
        """The seat that a key says it is for. The caller must still compare the keys."""
        return self.get(key.partition("-")[0])

    def give(self, fight_id: str, members: Sequence[Member]) -> Seat:
        seat_id = secrets.token_hex(5)
        key = f"{seat_id}-{secrets.token_urlsafe(18)}"
        fighters, sides = [m.id for m in members], [m.side for m in members]
        seat = Seat(seat_id, fight_id, key, frozenset(fighters), frozenset(sides))
        with self._lock:
            self._need_room(fight_id, 1)
            with self._database.transaction() as sql:
                row = (seat_id, fight_id, key, json.dumps(fighters), json.dumps(sides))
                sql.execute("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", row)
            self._keep(seat)
        return seat

    def move(
        self,
        fight_id: str,
        places: Mapping[Seat, Sequence[Member]],
        absent: Mapping[Seat, Iterable[str]],
    ) -> None:
        """Each seat keeps its key, which from now on is for these fighters of this fight alone.

        It remembers the names of those who are `absent`, for a later fight.
        """
        with self._lock:
            moves = {
                seat: replace(
                    seat,
                    fight=fight_id,
                    fighters=frozenset([*(member.id for member in members), *absent.get(seat, ())]),
                    sides=frozenset(member.side for member in members),
                )
                for seat, members in places.items()
                if self.get(seat.id) is seat  # not revoked or moved meanwhile
            }
            self._need_room(fight_id, len(moves))
            with self._database.transaction() as sql:
                for new in moves.values():
                    lists = (json.dumps(sorted(each)) for each in (new.fighters, new.sides))
                    query = "UPDATE seats SET fight = ?, fighters = ?, sides = ? WHERE id = ?"
                    sql.execute(query, (fight_id, *lists, new.id))
            for old, new in moves.items():
                self._vacate(old)
                self._keep(new)

    def revoke(self, fight_id: str, seat_id: str) -> None:
        with self._lock:
            seat = self.get(seat_id)
            if seat is None or seat.fight != fight_id:
                raise NoSuchSeatError(f"This fight has no seat {seat_id[:40]!r}.")
            with self._database.transaction() as sql:
                sql.execute("DELETE FROM seats WHERE id = ?", (seat_id,))
            del self._by_id[seat_id]
            self._vacate(seat)

    def _need_room(self, fight_id: str, count: int) -> None:
        if len(self.of(fight_id)) + count > MAX_SEATS:
            raise LimitError(f"A fight has {MAX_SEATS} seats at most. Revoke one first.")

    def _vacate(self, seat: Seat) -> None:
        self._by_fight[seat.fight] = tuple(s for s in self.of(seat.fight) if s is not seat)

    def _keep(self, seat: Seat) -> None:
        self._by_id[seat.id] = seat
        self._by_fight[seat.fight] = (*self.of(seat.fight), seat)
