"""The GM's switch for the local network."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from fracas.errors import FracasError
from fracas.web.exchange import Json
from fracas.web.network.door import Network
from fracas.web.security.access import KEYED

router = APIRouter(prefix="/ui/network", dependencies=KEYED, include_in_schema=False)


async def _network(request: Request) -> Network:
    network: Network | None = request.app.state.network
    if network is None:
        raise FracasError("Only a table that `fracas serve` runs can open itself to the network.")
    return network


Local = Annotated[Network, Depends(_network)]


@router.get("")
def network_view(network: Local) -> Response:
    return Json(network.shown())


@router.post("")
def open_network(network: Local, host: str = "") -> Response:
    network.open(host)
    return Json(network.shown())


@router.delete("")
def close_network(network: Local) -> Response:
    network.close()
    return Json(network.shown())
