"""Each game's description and manual."""

from fastapi import APIRouter, Request, Response

from fracas.web.exchange import Json, templates
from fracas.web.security.access import SEATED_PAGE
from fracas.web.views.games import described, game_named
from fracas.web.views.manuals import rendered

router = APIRouter(dependencies=SEATED_PAGE, include_in_schema=False)


@router.get("/ui/games/{game_id}")
def game_description(game_id: str) -> Response:
    return Json(described(game_named(game_id)))


@router.get("/rules/{game_id}")
def manual_page(game_id: str, request: Request) -> Response:
    game = game_named(game_id)
    context = {"game": game, "manual": rendered(game.manual())}
    return templates.TemplateResponse(request, "manual.html", context)
