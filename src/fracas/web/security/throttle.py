"""How much one key may ask of the table, so that a runaway client cannot slow the others.

It all runs on the event loop, and so needs no lock.
"""

import math
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

from fastapi import HTTPException, Request


@dataclass(frozen=True)
class Allowance:
    rate: int
    """Requests a second, kept up."""
    burst: int
    """Requests that may come faster than that."""
    at_once: int = 0
    """Requests that are being answered, streams aside."""
    streams: int = 0


GM = Allowance(rate=2_000, burst=10_000, at_once=500, streams=500)
SEAT = Allowance(rate=25, burst=500, at_once=16, streams=16)
WRONG_KEYS = Allowance(rate=5, burst=500)
"""For each address. A right key from there is still let in."""
KEPT_ACCOUNTS = 10_000


@dataclass
class _Account:
    allowance: Allowance
    left: float
    since: float
    answering: int = 0
    streams: list["Visit"] = field(default_factory=list)

    def spend(self, now: float) -> float:
        """Pay for one request, or else give the seconds until it could be paid for."""
        rate, burst = self.allowance.rate, self.allowance.burst
        self.left, self.since = min(burst, self.left + (now - self.since) * rate), now
        if self.left < 1:
            return (1 - self.left) / rate
        self.left -= 1
        return 0.0


class Throttle:
    """The accounts of keys, and apart from them those of addresses, which so push no key out."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._accounts: dict[Allowance, OrderedDict[str, _Account]] = {}

    def charge(self, who: str, allowance: Allowance) -> tuple[_Account, float]:
        """The account, and how long it must wait if it is spent."""
        now, accounts = self._clock(), self._accounts.setdefault(allowance, OrderedDict())
        account = accounts.setdefault(who, _Account(allowance, allowance.burst, now))
        accounts.move_to_end(who)
        if len(accounts) > KEPT_ACCOUNTS:
            accounts.popitem(last=False)
        return account, account.spend(now)


class Visit:
    """One request, from its arrival to the end of its answer."""

    def __init__(self, throttle: Throttle, end: Callable[[], None]) -> None:
        self._throttle = throttle
        self._end = end
        self._account: _Account | None = None

    def admit(self, token: str, allowance: Allowance) -> None:
        if self._account is not None:
            return
        account, wait = self._throttle.charge(token, allowance)
        if wait:
            raise too_many(f"This key may send {allowance.rate:,} requests a second.", wait)
        if account.answering >= allowance.at_once:
            raise too_many(f"This key has {allowance.at_once:,} requests unanswered already.", 1)
        account.answering += 1
        self._account = account

    def wrong_key(self, address: str) -> HTTPException | None:
        """The refusal to give in place of a 401, if this address has had too many."""
        _, wait = self._throttle.charge(address, WRONG_KEYS)
        return too_many("Too many wrong keys came from this address.", wait) if wait else None

    def stream(self) -> None:
        """One stream too many ends the key's oldest, which bad Wi-Fi has most likely left dead."""
        if account := self._account:
            account.answering -= 1
            account.streams.append(self)
            if len(account.streams) > account.allowance.streams:
                oldest = account.streams[0]
                oldest.leave()
                oldest._end()

    def leave(self) -> None:
        account, self._account = self._account, None
        if account and self in account.streams:
            account.streams.remove(self)
        elif account:
            account.answering -= 1


def admit(request: Request, token: str, seated: bool) -> None:
    """Count a request against the key that it came with, or refuse it."""
    visit: Visit = request.state.visit
    visit.admit(token, SEAT if seated else GM)


def too_many(reason: str, seconds: float) -> HTTPException:
    headers = {"Retry-After": str(math.ceil(seconds))}
    return HTTPException(429, f"{reason} Ask again in a moment.", headers)
