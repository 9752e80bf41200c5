"""The forecasting process. Pickled tasks come in on standard input, and answers go out.

Each comes with its lane, and the lanes run side by side. A task is called with an event that
tells it to stop. None in place of a task sets that event.
"""

import logging
import os
import pickle
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, Literal

from fracas.collector import collect_rarely

NICENESS = 5

Task = Callable[[threading.Event], Any]
Lane = Literal["glance", "study"]
"""A panel's glance never waits behind a study, which may take a minute."""
LANES: tuple[Lane, ...] = ("glance", "study")


def send(pipe: IO[bytes], message: object) -> None:
    """One write, so that threads can share a pipe. A broken one is left for its reader to find."""
    with suppress(OSError, ValueError):
        pipe.write(pickle.dumps(message))
        pipe.flush()


def _answer(task: Task, stop: threading.Event) -> object:
    from fracas.errors import FracasError

    try:
        return task(stop)
    except FracasError as error:
        return error
    except Exception as error:
        logging.getLogger(__name__).exception("A forecast failed.")
        return RuntimeError(f"The forecasting process raised {error!r}.")


def _work(lane: Lane, tasks: SimpleQueue[tuple[Task, threading.Event]], answers: IO[bytes]) -> None:
    try:
        while True:
            send(answers, (lane, _answer(*tasks.get())))
    finally:
        os._exit(1)  # so that nobody waits on a lane that has died


def main() -> None:
    collect_rarely()
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing that a game prints can get among the answers
    # On Windows, a thread that waits on standard input blocks the loading of numpy's libraries.
    requests = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    queues = {lane: SimpleQueue[tuple[Task, threading.Event]]() for lane in LANES}
    stops = {lane: threading.Event() for lane in LANES}
    for lane, tasks in queues.items():
        threading.Thread(target=_work, args=(lane, tasks, answers), daemon=True).start()
    try:
        while True:
            lane, task = pickle.load(requests)
            if task is None:
                stops[lane].set()
            else:
                stops[lane] = threading.Event()
                queues[lane].put((task, stops[lane]))
    finally:
        os._exit(0)  # the pipe closes however the server ends, even if it is killed


if __name__ == "__main__":
    main()
