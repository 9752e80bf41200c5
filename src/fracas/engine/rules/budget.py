"""A bound on all the steps that one request runs, however many fighters they are spread over.

Steps are counted and not timed, so the same request is accepted or refused on every machine.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from fracas.errors import LimitError

_left: ContextVar[Iterator[int] | None] = ContextVar("steps left", default=None)


class _SpentError(Exception):
    """No `LimitError` yet, which tactics would take for one action that is too hard to weigh."""


@contextmanager
def at_most(steps: int, advice: str) -> Iterator[None]:
    before = _left.set(iter(range(steps)))
    try:
        yield
    except _SpentError:
        raise LimitError(f"That takes more than {steps:,} steps of the rules. {advice}") from None
    finally:
        _left.reset(before)


def count_step() -> None:
    left = _left.get()
    if left is not None and next(left, None) is None:
        raise _SpentError
