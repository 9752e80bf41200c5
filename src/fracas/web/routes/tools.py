"""Each game's look-ups, catalogues and prices."""

from dataclasses import asdict

from fastapi import APIRouter, HTTPException, Request, Response

from fracas.engine.commands.grammar import summary
from fracas.names import unknown
from fracas.web.access import KEYED_PAGE
from fracas.web.exchange import Body, Json, read, templates
from fracas.web.fields import fields_of, label_of
from fracas.web.games import game_named

router = APIRouter(dependencies=KEYED_PAGE, include_in_schema=False)


@router.get("/tools/{game_id}")
def tools_page(game_id: str, request: Request) -> Response:
    return templates.TemplateResponse(request, "tools.html", {"game": game_named(game_id)})


@router.get("/ui/games/{game_id}/tools")
def list_tools(game_id: str) -> Response:
    tools = [
        {
            "verb": tool.verb,
            "label": label_of(tool.verb),
            "help": summary(tool).replace("`", ""),
            "fields": fields_of(tool),
        }
        for tool in game_named(game_id).tools
    ]
    return Json({"tools": tools})


@router.post("/ui/games/{game_id}/tools/{verb}")
def run_tool(game_id: str, verb: str, body: Body) -> Response:
    tools = {tool.verb: tool for tool in game_named(game_id).tools}
    if verb not in tools:
        raise HTTPException(404, unknown("tool", verb, tools))
    return Json(asdict(read(tools[verb], body).run()))
