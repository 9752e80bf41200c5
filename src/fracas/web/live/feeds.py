"""Waking the streams that follow a fight."""

import asyncio
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

POLL_SECONDS = 4


class _Follower(NamedTuple):
    seat: str | None
    wake: Callable[[], object]


class Feeds:
    def __init__(self) -> None:
        self._followers: dict[str, list[_Follower]] = {}
        self._polled: dict[str, float] = {}

    def polled(self, seat_id: str) -> None:
        """A page with no connection to spare for a stream has just asked."""
        self._polled[seat_id] = time.monotonic()

    def wake(self, fight_id: str) -> None:
        """Safe to call from any thread."""
        for follower in tuple(self._followers.get(fight_id, ())):
            follower.wake()

    def is_following(self, fight_id: str, seat_id: str) -> bool:
        if time.monotonic() - self._polled.get(seat_id, -math.inf) < POLL_SECONDS:
            return True
        return any(each.seat == seat_id for each in tuple(self._followers.get(fight_id, ())))

    @contextmanager
    def following(self, fight_id: str, seat_id: str | None = None) -> Iterator[asyncio.Event]:
        """An event that is set each time that the fight changes."""
        changed = asyncio.Event()
        waker = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
        follower = _Follower(seat_id, waker)
        followers = self._followers.setdefault(fight_id, [])
        followers.append(follower)
        try:
            yield changed
        finally:
            followers.remove(follower)
            if not followers:
                del self._followers[fight_id]
