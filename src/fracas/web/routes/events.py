"""Following a fight live, by server-sent events."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Header, Request
from fastapi.concurrency import run_in_threadpool
from sse_starlette import EventSourceResponse, ServerSentEvent

from fracas.errors import FracasError
from fracas.store.tables import Tables
from fracas.web.access import KEYED, Asker
from fracas.web.exchange import Stored, json_text
from fracas.web.feeds import Feeds
from fracas.web.views import View

BATCH = 50
SEND_SECONDS = 30
"""A client that takes nothing for this long is dropped. It can resume."""

router = APIRouter(prefix="/api/v1/fights", dependencies=KEYED)


@router.get("/{id}/events", response_class=EventSourceResponse, status_code=200)
def follow_fight(
    id: str,
    request: Request,
    tables: Stored,
    viewer: Asker,
    last_event_id: Annotated[int | None, Header(ge=0)] = None,
) -> EventSourceResponse:
    """A message for each version, as a command is answered, with the version as its id.

    It begins with the latest version, or with the one after `Last-Event-ID`.
    """
    latest = tables.latest(id).number
    seen = latest - 1 if last_event_id is None or last_event_id > latest else last_event_id
    messages = _messages(tables, request.app.state.feeds, View(viewer), id, seen)
    return EventSourceResponse(messages, send_timeout=SEND_SECONDS, sep="\n")


async def _messages(
    tables: Tables, feeds: Feeds, view: View, fight_id: str, seen: int
) -> AsyncIterator[ServerSentEvent]:
    def after(version: int) -> list[ServerSentEvent]:
        return [
            ServerSentEvent(json_text(view.change(later)), id=str(later.number), sep="\n")
            for later in tables.since(fight_id, version, BATCH)
        ]

    with feeds.following(fight_id) as changed:
        while True:
            changed.clear()
            try:
                messages = await run_in_threadpool(after, seen)
            except FracasError:
                return  # the client hears why when it reconnects
            for message in messages:
                yield message
            seen += len(messages)
            if len(messages) < BATCH:
                await changed.wait()
