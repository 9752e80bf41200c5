"""The home page: saved fights, and ways to start one."""

from fastapi import APIRouter, Request, Response

from fracas.web.exchange import templates
from fracas.web.security.access import KEYED_PAGE
from fracas.web.views.games import examples, installed

router = APIRouter(dependencies=KEYED_PAGE, include_in_schema=False)


@router.get("/")
def home_page(request: Request) -> Response:
    games = [(game, examples(game)) for game in installed().values()]
    return templates.TemplateResponse(request, "home.html", {"games": games})
