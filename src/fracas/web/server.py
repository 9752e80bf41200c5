"""Listening on a port, and serving until told to stop."""

import errno
import socket
from contextlib import suppress
from typing import cast

import uvicorn
from fastapi import FastAPI

from fracas.errors import FracasError
from fracas.web.forecasts.forecaster import Forecaster

STOP_SECONDS = 2
"""How long Ctrl-C waits for requests in flight."""
KEEP_ALIVE_SECONDS = 75

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1", "": "127.0.0.1"}


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            reason = "is in use, perhaps by another table. Stop that, or choose another --port"
        elif code == errno.EACCES:
            reason = "needs an administrator's rights. Choose a --port above 1023"
        else:
            reason = f"cannot be opened on {host!r}. Give --host an address of this machine"
        raise FracasError(f"Port {port} {reason}.") from None
    # Connections inherit this. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    """Where a browser on this machine finds it."""
    host, port = listener.getsockname()[:2]
    host = _EVERYWHERE.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._forecaster().start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._forecaster().close()  # first, or the requests that wait for it would be waited for
        await super().shutdown(sockets)

    def _forecaster(self) -> Forecaster:
        forecaster: Forecaster = cast(FastAPI, self.config.app).state.forecaster
        return forecaster


def run(app: FastAPI, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,  # a link's key is in its address
        lifespan="off",
        ws="none",
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=STOP_SECONDS,
    )
    with suppress(KeyboardInterrupt):
        _Server(config).run(sockets=[listener])
