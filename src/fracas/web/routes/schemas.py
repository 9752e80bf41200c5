"""The JSON Schemas of encounter and character files.

Like `/openapi.json` they need no key: an editor cannot send one, and they tell nothing of a fight.
"""

from functools import cache

from fastapi import APIRouter, Response

from fracas.files.schemas import SCHEMAS
from fracas.web.exchange import json_bytes, one_of
from fracas.web.views.games import installed

router = APIRouter(include_in_schema=False)


@router.get("/schemas/{kind}.json")
def file_schema(kind: str) -> Response:
    return Response(_text(kind), media_type="application/schema+json")


@cache
def _text(kind: str) -> bytes:
    return json_bytes(one_of("kind of file", kind, SCHEMAS)(list(installed().values())))
