"""Running the kernel on threads, each with its own copy of the tables."""

import threading

import numpy as np

from fracas.forecast.compiler.arena import Arena
from fracas.forecast.compiler.rows import InexpressibleError
from fracas.forecast.kernel import format as k
from fracas.forecast.kernel.composing import composer
from fracas.forecast.kernel.fights import play
from fracas.forecast.kernel.native import Counts
from fracas.forecast.matchup import Matchup
from fracas.forecast.tally import Tally

FIRST_TABLE_WORDS = 1 << 20
CACHE_LINE_WORDS = 8

_TRACING = threading.Lock()
"""One for the process, because forecasts that run side by side share their traced rows."""


class Compiled:
    """Plays any run of a matchup's fights, on any thread."""

    def __init__(self, matchup: Matchup, seed: int, max_rounds: int) -> None:
        self._fight = matchup.fight
        self._seed = seed
        self._max_rounds = max_rounds
        with _TRACING:
            self._arena = Arena(matchup)
        self._local = threading.local()

    def play(self, first: int, last: int, stop: threading.Event) -> Tally:
        if not hasattr(self._local, "memory"):
            own = k.own_words(len(self._fight.members), len(self._fight.sides))
            self._local.memory = _Memory(own)
        memory: _Memory = self._local.memory
        counts = [np.array(part, np.int64) for part in Tally.empty(self._fight, self._max_rounds)]
        while first < last and not stop.is_set():
            with _TRACING:
                memory.catch_up(self._arena, first)
            first = play(memory.words, memory.origin, self._seed, first, last, *counts)
        return Tally(*(part.tolist() for part in counts))


class _Memory:
    """One worker's array: its own words up to `origin`, and from there the tables."""

    def __init__(self, own: int) -> None:
        self._own = own
        self._generation = self._length = self._patched = 0
        self._swamped_by = -1
        self._allocate(FIRST_TABLE_WORDS)

    def catch_up(self, arena: Arena, fight: int) -> None:
        """Mend what the kernel stopped for in that fight, and copy what the arena has gained."""
        fault, address, *words = self._own_words(k.FAULT, k.FAULT_TIES + 1).tolist()
        if fault == k.TOO_LONG or (fault == k.FULL and fight == self._swamped_by):
            raise InexpressibleError("one of its actions can go too many ways")
        if fault == k.FULL:
            self._swamped_by = fight
            self._forget()
        elif fault and self._generation == arena.generation:
            arena.mend(fault, address, tuple(words))
        image = arena.image
        length = len(image.words)
        if self.origin + length > len(self.words):
            self._allocate(2 * length)
        elif self._generation != arena.generation:
            self._length = 0
            self._forget()
        self.words[self.origin + k.COMPOSER] = composer.address
        table = self.words[self.origin :]
        table[self._length : length] = image.words[self._length :]
        for address in image.patches[self._patched :] if self._length else ():
            table[address] = image.words[address]
        self._generation, self._length, self._patched = arena.generation, length, len(image.patches)

    def _own_words(self, start: int, stop: int) -> Counts:
        return self.words[self.origin + start : self.origin + stop]

    def _forget(self) -> None:
        """Drop all that the kernel has composed and remembered."""
        self._own_words(k.REMEMBERED, 0)[:] = 0

    def _allocate(self, table_words: int) -> None:
        self.words = np.zeros(self._own + CACHE_LINE_WORDS + table_words, np.int64)
        first_word = self.words.ctypes.data // self.words.itemsize
        self.origin = self._own + -(first_word + self._own) % CACHE_LINE_WORDS
        self._length = 0
