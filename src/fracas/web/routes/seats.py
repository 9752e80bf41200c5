"""Giving players their keys, and taking them back."""

from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from fracas.engine.play.fight import MAX_FIGHTERS, Fight
from fracas.engine.reading.model import Model
from fracas.errors import InputError
from fracas.names import choose
from fracas.store.seats import Seat
from fracas.web.exchange import Body, Json, Stored, read, takes
from fracas.web.network.door import origin
from fracas.web.security.access import KEYED
from fracas.web.views.shapes import Refusal

router = APIRouter(
    prefix="/api/v1/fights", dependencies=KEYED, responses={"4XX": {"model": Refusal}}
)


class Seating(Model):
    """Whom a seat is for. Give one of the three."""

    fighter: str | None = None
    fighters: Annotated[tuple[str, ...], Field(max_length=MAX_FIGHTERS)] = ()
    screen: bool = False
    """A seat that only watches, for a television."""


class GivenSeat(BaseModel):
    id: str
    fighters: list[str]
    screen: bool
    key: str
    link: str
    connected: bool


class SeatList(BaseModel):
    seats: list[GivenSeat]


def seat_link(request: Request, seat: Seat) -> str:
    return f"{origin(request)}/seats/{seat.id}?key={seat.key}"


def _shown(request: Request, seat: Seat, fight: Fight) -> dict[str, Any]:
    return {
        "id": seat.id,
        "fighters": seat.names(fight),
        "screen": not seat.fighters,
        "key": seat.key,
        "link": seat_link(request, seat),
        "connected": request.app.state.feeds.is_following(seat.fight, seat.id),
    }


@router.post("/{id}/seats", status_code=201, response_model=GivenSeat, openapi_extra=takes(Seating))
def give_seat(id: str, body: Body, request: Request, tables: Stored) -> Response:
    """Make a key and a link that act for these fighters alone, or that only watch."""
    fight, asked = tables.latest(id).fight, read(Seating, body)
    if (asked.fighter is not None) + bool(asked.fighters) + asked.screen != 1:
        raise InputError.at((), 'Send one of "fighter": NAME, "fighters": [...] or "screen": true.')
    typed = asked.fighters if asked.fighter is None else [asked.fighter]
    members = [fight.members[choose("fighter", name, fight.members)] for name in typed]
    seat = tables.seats.give(id, members)
    request.app.state.feeds.wake(id)
    return Json(_shown(request, seat, fight), 201)


@router.get("/{id}/seats", response_model=SeatList)
def list_seats(id: str, request: Request, tables: Stored) -> Response:
    """The fight's seats, oldest first. One is `connected` while it follows the events."""
    fight = tables.latest(id).fight
    return Json({"seats": [_shown(request, seat, fight) for seat in tables.seats.of(id)]})


@router.delete("/{id}/seats/{seat}", status_code=204)
def revoke_seat(id: str, seat: str, request: Request, tables: Stored) -> None:
    """Its key stops working at once, and its open streams end."""
    tables.seats.revoke(id, seat)
    request.app.state.feeds.wake(id)
