"""Running the kernel on threads, each with its own copy of the tables."""

import threading

import numpy as np

from fracas.forecast.matchup import Matchup
from fracas.forecast.tables import kernel
from fracas.forecast.tables.arena import Arena
from fracas.forecast.tally import Tally

FIRST_TABLE_WORDS = 1 << 18
CACHE_LINE_WORDS = 8


class Compiled:
    """Plays any run of a matchup's fights, on any thread."""

    def __init__(self, matchup: Matchup, seed: int, max_rounds: int) -> None:
        self._fight = matchup.fight
        self._seed = seed
        self._max_rounds = max_rounds
        self._arena = Arena(matchup)
        self._lock = threading.Lock()
        self._local = threading.local()

    def play(self, first: int, last: int, stop: threading.Event) -> Tally:
        if not hasattr(self._local, "memory"):
            own = kernel.own_words(len(self._fight.members), len(self._fight.sides))
            self._local.memory = _Memory(own)
        memory: _Memory = self._local.memory
        counts = [np.array(part, np.int64) for part in Tally.empty(self._fight, self._max_rounds)]
        while first < last and not stop.is_set():
            with self._lock:
                memory.catch_up(self._arena)
            first = kernel.play(memory.words, memory.origin, self._seed, first, last, *counts)
        return Tally(*(part.tolist() for part in counts))


class _Memory:
    """One worker's array: its own words up to `origin`, and from there the tables."""

    def __init__(self, own: int) -> None:
        self._own = own
        self._generation = self._length = self._patched = 0
        self._clear(FIRST_TABLE_WORDS)

    def catch_up(self, arena: Arena) -> None:
        """Mend what the kernel last stopped for, and copy all that the arena has gained."""
        report = self.words[self.origin + kernel.FAULT : self.origin + kernel.FAULT_TIES + 1]
        fault, slot, actor, target, ties = report.tolist()
        if fault and self._generation == arena.generation:
            arena.mend(fault, slot, (actor, target), ties)
        length = len(arena.words)
        if self._generation != arena.generation or self.origin + length > len(self.words):
            self._generation = arena.generation
            self._clear(max(FIRST_TABLE_WORDS, 2 * length))
        table = self.words[self.origin :]
        table[self._length : length] = arena.words[self._length :]
        for address in arena.patches[self._patched :]:
            table[address] = arena.words[address]
        self._length, self._patched = length, len(arena.patches)

    def _clear(self, table_words: int) -> None:
        self.words = np.zeros(self._own + CACHE_LINE_WORDS + table_words, np.int64)
        first_word = self.words.ctypes.data // self.words.itemsize
        self.origin = self._own + -(first_word + self._own) % CACHE_LINE_WORDS
        self._length = self._patched = 0
