"""The sockets that the table listens on."""

import asyncio
import errno
import socket
from collections.abc import Callable

from fracas.errors import FracasError
from fracas.web.network.addresses import url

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
    return url(_EVERYWHERE.get(host, host), port)


class Door:
    """A second listener, which opens and closes while the server runs."""

    def __init__(self) -> None:
        self._listener: socket.socket | None = None
        self._server: asyncio.Server | None = None
        self._loop: asyncio.AbstractEventLoop | None = None

    async def attach(
        self, protocol: Callable[[], asyncio.Protocol], cut_off: Callable[[object], None]
    ) -> None:
        """Begin to answer. `cut_off` ends the connections that came in at an address."""
        self._protocol, self._cut_off = protocol, cut_off
        self._loop = asyncio.get_running_loop()
        await self._swap(self._listener)

    def detach(self) -> None:
        self._loop = None
        if self._server:
            self._server.close()

    def move(self, place: tuple[str, int] | None) -> None:
        """Listen there instead, or nowhere. Call it off the event loop, which it waits for."""
        listener = None if place is None else listen(*place)
        if self._loop:
            asyncio.run_coroutine_threadsafe(self._swap(listener), self._loop).result()
        elif self._listener:
            self._listener.close()
        self._listener = listener

    async def _swap(self, listener: socket.socket | None) -> None:
        if self._server:
            place = self._server.sockets[0].getsockname()
            self._server.close()
            self._cut_off(place)
        serve = asyncio.get_running_loop().create_server
        self._server = await serve(self._protocol, sock=listener) if listener else None
