"""Running jobs on a Dask cluster."""

import hashlib
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

import fracas
from fracas.errors import FracasError

CONNECT_SECONDS = 4
IDLE_SECONDS = 15
"""How long to wait for a cluster that has no workers."""

_SAME_DASK = "Install the same version of `distributed` on every machine."

R = TypeVar("R")


class ClusterError(FracasError):
    """A cluster that cannot be reached, or cannot do the work."""


def on_cluster(
    address: str, job: Callable[[Any], R], inputs: Sequence[Any], stop: threading.Event
) -> Iterator[tuple[int, R]]:
    """Each input's number and result, as they come. Dask gives a lost worker's jobs to another."""
    client = _connect(address)
    try:
        _check_dask(client)
        same = partial(_if_alike, fingerprint(), job)
        futures = dict(enumerate(client.submit(same, one, pure=False) for one in inputs))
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


@cache
def fingerprint() -> str:
    """Of the code itself, since many different checkouts share one version number."""
    root, digest = Path(fracas.__file__).parent, hashlib.sha256()
    files = (path for path in root.rglob("*") if path.suffix in (".py", ".toml"))
    for path in sorted(files, key=Path.as_posix):
        digest.update(path.read_text(encoding="utf-8").encode())  # as text, for any line endings
    return digest.hexdigest()


def _if_alike(wanted: str, job: Callable[[Any], R], one: Any) -> R:
    if fingerprint() != wanted:
        raise ClusterError("A worker has another version of Fracas. Install this one on each.")
    return job(one)


def _check_dask(client: Any) -> None:
    found = client.get_versions()
    ours = found["client"]["packages"]["distributed"]
    for place in (found["scheduler"], *found["workers"].values()):
        if (theirs := place["packages"]["distributed"]) != ours:
            raise ClusterError(f"The cluster has Dask {theirs}, and this has {ours}. {_SAME_DASK}")


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise ClusterError("This needs the cluster extra: pip install 'fracas[cluster]'") from None
    connect: Any = distributed.Client
    if not address.strip():
        raise ClusterError("Give the scheduler's address, such as tcp://127.0.0.1:8786.")
    try:
        with warnings.catch_warnings(action="ignore"):  # of versions, which are checked next
            return connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (RuntimeError, TypeError, KeyError, AssertionError) as error:
        raise ClusterError(
            f"The scheduler at {address} answers, but is not understood ({error}). {_SAME_DASK}"
        ) from None
    except (OSError, ValueError):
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
