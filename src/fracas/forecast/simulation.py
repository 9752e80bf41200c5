"""Playing a fight many times over."""

import os
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import Protocol

from fracas.engine.log.events import Event
from fracas.engine.play.encounter import Encounter
from fracas.engine.play.fight import Fight
from fracas.errors import FracasError, LimitError
from fracas.forecast.compiler.rows import InexpressibleError
from fracas.forecast.matchup import Matchup
from fracas.forecast.playout import Ordinary, ordinary_playout
from fracas.forecast.report import Engine, Forecast, summed_up
from fracas.forecast.retelling import Retelling
from fracas.forecast.stalemate import is_stalemate
from fracas.forecast.tally import Tally

FIGHTS = 100_000
ROUNDS = 200
MAX_FIGHTS = 1_000_000_000
MAX_ROUNDS = 10_000
MAX_WORKERS = 64
MAX_ORDINARY_FIGHTS = 2_000
"""The ordinary engine is thousands of times slower, so it plays no more than this."""
MAX_SEED = (1 << 63) - 1

Progress = Callable[[int, int], None]
"""Told now and then how much is done, and of how much."""


class StoppedError(FracasError):
    """A forecast was stopped before it had anything to show."""


class Player(Protocol):
    def play(self, first: int, last: int, stop: threading.Event) -> Tally: ...


def within(what: str, value: int, lowest: int, highest: int, advice: str = "") -> int:
    if not lowest <= value <= highest:
        limits = f"{what} must be from {lowest:,} to {highest:,}, not {value:,}."
        raise LimitError(f"{limits} {advice}".strip() if value > highest else limits)
    return value


def checked_seed(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else within("The seed", seed, -MAX_SEED, MAX_SEED)


def check_size(fights: int, max_rounds: int, workers: int | None = None) -> None:
    within("Fights", fights, 1, MAX_FIGHTS, "A million is good to a tenth of a point.")
    within("Rounds", max_rounds, 1, MAX_ROUNDS, "The exact solve has no limit on rounds.")
    within("Workers", 1 if workers is None else workers, 1, MAX_WORKERS)


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(MAX_WORKERS, usable or 1)


def simulate(
    fight: Encounter | Fight,
    *,
    fights: int = FIGHTS,
    seed: int | None = None,
    tactics: str = "smart",
    workers: int | None = None,
    max_rounds: int = ROUNDS,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
) -> Forecast:
    """Forecast an encounter, or a fight from where it stands, by playing it many times.

    `tactics` is "smart", "plain" or "SIDE=smart". A seed gives the same result with any number
    of `workers` (all cores by default). Once `stop` is set, it gives the result so far.
    """
    check_size(fights, max_rounds, workers)
    seed, matchup = checked_seed(seed), Matchup(fight, tactics)
    run = _Run(matchup, max_rounds, progress, stop or threading.Event())
    engine: Engine = "compiled"
    notes: tuple[str, ...] = ()
    if is_stalemate(matchup):
        tally, notes = stalled(matchup, max_rounds, fights), (NOBODY_HURT,)
    else:
        from fracas.forecast.compiler.workers import Compiled  # numba is slow to import

        try:
            tally = run.through(Compiled(matchup, seed, max_rounds), fights, workers or cores())
        except InexpressibleError as reason:
            engine, fights = "ordinary", min(fights, MAX_ORDINARY_FIGHTS)
            tally = run.through(Ordinary(matchup, seed, max_rounds), fights, 1, batch=10)
            notes = (f"It ran on the slow, ordinary engine, {fights:,} times, because {reason}.",)
    if not tally.fights:
        raise StoppedError("Stopped before any fight was finished.")
    if tally.fights < fights:
        notes += (f"Stopped after {tally.fights:,.0f} of {fights:,} fights.",)
    played = sum(min(length, max_rounds) * count for length, count in enumerate(tally.lengths))
    return summed_up(matchup, tally, engine, played / tally.fights, notes, seed)


NOBODY_HURT = "Nobody can be put out, so every fight is a draw."


def stalled(matchup: Matchup, max_rounds: int, fights: int) -> Tally:
    fight, tally = matchup.fight, Tally.empty(matchup.fight, max_rounds)
    tally.wins[-1] = tally.lengths[-1] = fights
    tally.downs[:] = [fights * fight.is_out(name) for name in fight.members]
    return tally


def retell(fight: Encounter | Fight, forecast: Forecast, number: int) -> list[Event]:
    """The log of one of the fights that a simulation played, counting from 1."""
    if forecast.seed is None:
        raise FracasError("An exact forecast plays no fights, so there is none to tell.")
    within("The fight to show", number, 1, forecast.fights)
    matchup = Matchup(fight, forecast.tactics)
    kind = ordinary_playout if forecast.engine == "ordinary" else Retelling
    playout = kind(matchup, forecast.seed, number - 1)
    playout.play_out(forecast.max_rounds or ROUNDS)
    return [*playout.responder.events, Event(kind="end", result=playout.fight.winner or "")]


class _Run:
    """Hands out batches of fights to threads, and adds up what comes back."""

    def __init__(
        self, matchup: Matchup, max_rounds: int, progress: Progress | None, stop: threading.Event
    ) -> None:
        self._fight = matchup.fight
        self._max_rounds = max_rounds
        self._progress = progress
        self._stop = stop

    def through(self, player: Player, fights: int, workers: int, batch: int = 0) -> Tally:
        # A batch cannot be interrupted, so even if every fight runs to the limit it is short.
        batch = batch or max(1, 30_000_000 // (len(self._fight.members) * self._max_rounds + 400))
        starts, total = iter(range(0, fights, batch)), Tally.empty(self._fight, self._max_rounds)
        lock, halt = threading.Lock(), threading.Event()

        def work() -> None:
            while not halt.is_set() and (first := next(starts, None)) is not None:
                tally = player.play(first, min(first + batch, fights), halt)
                with lock:
                    total.add(tally)

        with ThreadPoolExecutor(workers) as pool:
            running = {pool.submit(work) for _ in range(min(workers, -(-fights // batch)))}
            try:
                while running and not self._stop.is_set():
                    done, running = wait(running, 0.05, FIRST_EXCEPTION)
                    for future in done:
                        future.result()
                    if self._progress:
                        self._progress(int(total.fights), fights)
            finally:
                halt.set()
        return total
