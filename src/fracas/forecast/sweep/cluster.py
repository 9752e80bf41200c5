"""Running jobs on a Dask cluster."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from typing import Any, TypeVar

from fracas.errors import FracasError

CONNECT_SECONDS = 4
IDLE_SECONDS = 15
"""How long to wait for a cluster that has no workers."""

R = TypeVar("R")


class ClusterError(FracasError):
    """A cluster that cannot be reached, or cannot do the work."""


def on_cluster(
    address: str, job: Callable[[Any], R], inputs: Sequence[Any], stop: threading.Event
) -> Iterator[tuple[int, R]]:
    """Each input's number and result, as they come. Dask gives a lost worker's jobs to another."""
    client = _connect(address)
    try:
        futures = dict(enumerate(client.submit(job, one, pure=False) for one in inputs))
        staffed = time.monotonic()
        while futures and not stop.wait(0.05):
            for index in [index for index, future in futures.items() if future.done()]:
                yield index, _result(futures.pop(index), address)
            if client.status == "running" and client.nthreads():
                staffed = time.monotonic()
            elif time.monotonic() - staffed > IDLE_SECONDS:
                raise ClusterError(f"The cluster has no workers. Start one: dask worker {address}")
    except (OSError, CancelledError):
        raise ClusterError(f"The cluster at {address} stopped answering.") from None
    finally:
        client.close()


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise ClusterError("This needs the cluster extra: pip install 'fracas[cluster]'") from None
    connect: Any = distributed.Client
    if not address.strip():
        raise ClusterError("Give the scheduler's address, such as tcp://127.0.0.1:8786.")
    try:
        return connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError):
        raise ClusterError(
            f"No Dask scheduler answers at {address}. Start one with `dask scheduler`, "
            "and give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from None


def _result(future: Any, address: str) -> Any:
    try:
        return future.result()
    except (FracasError, CancelledError):
        raise
    except Exception as error:  # whatever went wrong there is the cluster's, and no bug here
        raise ClusterError(
            f"A job failed on the cluster at {address} ({type(error).__name__}: {error}). "
            "Each worker needs this version of Fracas installed."
        ) from None
