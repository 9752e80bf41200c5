"""The forecasting process. Pickled tasks come in on standard input, and answers go out.

A task is called with an event that tells it to stop. None in place of a task sets that event.
"""

import logging
import os
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from fracas.forecast.collector import collect_rarely

NICENESS = 5

Task = Callable[[threading.Event], Any]


def send(pipe: IO[bytes], message: object) -> None:
    """A broken pipe is left for whoever reads from the other process to find."""
    with suppress(OSError, ValueError):
        pipe.write(pickle.dumps(message))
        pipe.flush()


def _listen(tasks: SimpleQueue[tuple[Task, threading.Event]]) -> None:
    stop = threading.Event()
    try:
        while True:
            task = pickle.load(sys.stdin.buffer)
            if task is None:
                stop.set()
            else:
                stop = threading.Event()
                tasks.put((task, stop))
    finally:
        os._exit(0)  # the pipe closes however the server ends, even if it is killed


def _answer(task: Task, stop: threading.Event) -> object:
    from fracas.errors import FracasError

    try:
        return task(stop)
    except FracasError as error:
        return error
    except Exception as error:
        logging.getLogger(__name__).exception("A forecast failed.")
        return RuntimeError(f"The forecasting process raised {error!r}.")


def main() -> None:
    collect_rarely()
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing that a game prints can get among the answers
    tasks: SimpleQueue[tuple[Task, threading.Event]] = SimpleQueue()
    threading.Thread(target=_listen, args=(tasks,), daemon=True).start()
    while True:
        send(answers, _answer(*tasks.get()))


if __name__ == "__main__":
    main()
