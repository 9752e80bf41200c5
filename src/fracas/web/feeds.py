"""Waking the streams that follow a fight."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial


class Feeds:
    def __init__(self) -> None:
        self._wakers: dict[str, list[Callable[[], object]]] = {}

    def wake(self, fight_id: str) -> None:
        """Safe to call from any thread."""
        for waker in tuple(self._wakers.get(fight_id, ())):
            waker()

    @contextmanager
    def following(self, fight_id: str) -> Iterator[asyncio.Event]:
        """An event that is set each time that the fight changes."""
        changed = asyncio.Event()
        waker = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
        wakers = self._wakers.setdefault(fight_id, [])
        wakers.append(waker)
        try:
            yield changed
        finally:
            wakers.remove(waker)
            if not wakers:
                del self._wakers[fight_id]
