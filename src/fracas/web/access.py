"""Who is asking. This is the one place that checks a key."""

import hashlib
import hmac
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

COOKIE_SECONDS = 365 * 24 * 3600

_bearer = HTTPBearer(auto_error=False, scheme_name="key")


@dataclass(frozen=True)
class Viewer:
    """The holder of a key. `views` builds everything that it is sent."""

    token: str
    """What its cookie holds in place of the key."""


def token_of(key: str) -> str:
    return hashlib.sha256(key.encode(errors="backslashreplace")).hexdigest()


def _holder(request: Request, token: str) -> Viewer:
    gm: Viewer = request.app.state.gm
    if hmac.compare_digest(token.encode(errors="replace"), gm.token.encode()):
        return gm
    raise HTTPException(
        401,
        "This needs the table's key. Open the link that `fracas serve` printed, "
        "or send the header `Authorization: Bearer KEY`.",
        {"WWW-Authenticate": "Bearer"},
    )


def _cookie_name(request: Request) -> str:
    """Browsers share cookies between ports, and two tables may run on one machine."""
    return f"fracas-{request.scope['server'][1]}"


async def viewer(
    request: Request, sent: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Viewer:
    if sent is not None:
        return _holder(request, token_of(sent.credentials))
    return _holder(request, request.cookies.get(_cookie_name(request), ""))


async def trade_key(request: Request) -> None:
    """Swap the key in a page's link for a cookie, so that it leaves the address bar."""
    key = request.query_params.get("key")
    if key is None:
        return
    holder = _holder(request, token_of(key.strip()))
    rest = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "key"])
    cookie = f"{_cookie_name(request)}={holder.token}; Max-Age={COOKIE_SECONDS}; Path=/"
    raise HTTPException(
        303,
        headers={
            "Location": request.scope["raw_path"].decode("latin-1") + (rest and f"?{rest}"),
            "Set-Cookie": f"{cookie}; HttpOnly; SameSite=Lax",
        },
    )


Asker = Annotated[Viewer, Depends(viewer)]
KEYED = (Depends(viewer),)
KEYED_PAGE = (Depends(trade_key), *KEYED)
