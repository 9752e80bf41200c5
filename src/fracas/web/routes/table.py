"""The table page, and what it draws."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from fracas.names import choose
from fracas.web.access import KEYED_PAGE, Asker
from fracas.web.exchange import Json, Stored, templates
from fracas.web.games import game_named
from fracas.web.views import View

router = APIRouter(dependencies=KEYED_PAGE, include_in_schema=False)


@router.get("/fights/{id}")
def table_page(id: str, request: Request, tables: Stored, viewer: Asker) -> Response:
    fight = View(viewer).state(tables.latest(id))
    context = {"fight": fight, "game": game_named(fight["game"])}
    return templates.TemplateResponse(request, "table.html", context)


@router.get("/ui/fights/{id}")
def table_view(
    id: str, tables: Stored, viewer: Asker, entries: Annotated[int, Query(ge=1)] = 1
) -> Response:
    return Json(View(viewer).table(tables.snapshot(id, entries)))


@router.get("/ui/fights/{id}/fighter")
def fighter_view(id: str, name: str, tables: Stored, viewer: Asker) -> Response:
    fight = tables.latest(id).fight
    return Json(View(viewer).fighter(fight, choose("fighter", name, fight.members)))
