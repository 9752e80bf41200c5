"""Each game's look-ups, catalogues and prices."""

from dataclasses import asdict

from fastapi import APIRouter, Request, Response

from fracas.web.exchange import Body, Json, one_of, read, templates
from fracas.web.security.access import KEYED_PAGE
from fracas.web.views.fields import fields_of
from fracas.web.views.games import game_named, heading

router = APIRouter(dependencies=KEYED_PAGE, include_in_schema=False)


@router.get("/tools/{game_id}")
def tools_page(game_id: str, request: Request) -> Response:
    return templates.TemplateResponse(request, "tools.html", {"game": game_named(game_id)})


@router.get("/ui/games/{game_id}/tools")
def list_tools(game_id: str) -> Response:
    tools = [heading(tool) | {"fields": fields_of(tool)} for tool in game_named(game_id).tools]
    return Json({"tools": tools})


@router.post("/ui/games/{game_id}/tools/{verb}")
def run_tool(game_id: str, verb: str, body: Body) -> Response:
    tools = {tool.verb: tool for tool in game_named(game_id).tools}
    return Json(asdict(read(one_of("tool", verb, tools), body).run()))
