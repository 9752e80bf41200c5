"""The server's hold on the forecasting process: one task at a time, each within its budget.

Filling the simulator's tables holds Python's lock, so in this process it would delay commands.
"""

import pickle
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from fastapi import HTTPException

from fracas.web.forecasts import tasks, worker
from fracas.web.forecasts.worker import Task, send

MAX_WAITING = 8
GRACE_SECONDS = 15.0
"""A task that runs on for this long after it is told to stop is ended with its process."""
POLL_SECONDS = 0.02

_ENDED = object()


class _Process:
    def __init__(self) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", worker.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,  # out of Ctrl-C's reach
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        self.answers: SimpleQueue[object] = SimpleQueue()
        self.ready = threading.Event()
        """Set once it has warmed up, or died trying."""
        self.alive = True
        self.send(tasks.warm_up)
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, task: Task | None) -> None:
        assert self._child.stdin
        send(self._child.stdin, task)

    def kill(self) -> None:
        self.alive = False
        self._child.kill()
        self.answers.put(_ENDED)
        self.ready.set()

    def _read(self) -> None:
        assert self._child.stdout
        with suppress(OSError), self._child:
            try:
                with suppress(EOFError, pickle.UnpicklingError):
                    pickle.load(self._child.stdout)
                    self.ready.set()
                    while True:
                        self.answers.put(pickle.load(self._child.stdout))
            finally:
                self.kill()


class Forecaster:
    """Every method may be called from any thread."""

    def __init__(self) -> None:
        self._process: _Process | None = None
        self._closed = False
        self._lock = threading.Lock()
        self._queue = ThreadPoolExecutor(1)
        self._places = threading.Semaphore(MAX_WAITING)

    def start(self) -> None:
        """Begin to warm up. Otherwise the first task does."""
        self._living()

    def close(self) -> None:
        """End the process, and with it every task."""
        with self._lock:
            self._closed = True
            if self._process:
                self._process.kill()

    def is_warm(self, patience: float) -> bool:
        process = self._living()
        ready = process.ready.wait(patience)
        if not process.alive:
            raise _stopped()
        return ready

    def ask(self, task: Task, seconds: float, unwanted: threading.Event) -> Any:
        """The task's answer. It is told to stop once it has run for `seconds`, or is unwanted."""
        if not self._places.acquire(blocking=False):
            detail = f"{MAX_WAITING} forecasts are waiting already. Ask again in a moment."
            raise HTTPException(429, detail, {"Retry-After": "5"})
        try:
            answer = self._queue.submit(self._run, task, seconds, unwanted)
            while not wait([answer], POLL_SECONDS).done:
                if unwanted.is_set():
                    answer.cancel()
                    break
            if unwanted.is_set():
                raise HTTPException(400, "The request was withdrawn.")
            return answer.result()
        finally:
            self._places.release()

    def _living(self) -> _Process:
        with self._lock:
            if self._closed:
                raise HTTPException(503, "The table is closing. Ask again once it is open.")
            if self._process is None or not self._process.alive:
                self._process = _Process()
            return self._process

    def _run(self, task: Task, seconds: float, unwanted: threading.Event) -> object:
        process = self._living()
        process.ready.wait()
        process.send(task)
        deadline, told = time.monotonic() + seconds, False
        while True:
            with suppress(Empty):
                answer = process.answers.get(timeout=POLL_SECONDS)
                break
            late = time.monotonic() > deadline
            if told and late:
                process.kill()
                self.start()
                raise tasks.too_slow()
            if not told and (late or unwanted.is_set()):
                process.send(None)
                deadline, told = time.monotonic() + GRACE_SECONDS, True
        if answer is _ENDED:
            raise _stopped()
        if isinstance(answer, Exception):
            raise answer
        return answer


def _stopped() -> HTTPException:
    return HTTPException(503, "The forecasting process stopped. Ask again, and a new one starts.")
