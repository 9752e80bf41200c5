"""The character library: its pages, and what they store."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from fracas.campaign.careers import Career, read_history, written
from fracas.engine.play.fight import MAX_FIGHTERS
from fracas.engine.play.roster import read_sheet
from fracas.engine.reading.model import Model
from fracas.errors import InputError
from fracas.files.writing import as_text
from fracas.store.library import Library
from fracas.web.exchange import Body, Json, Stored, download, read, templates
from fracas.web.security.access import KEYED_PAGE
from fracas.web.security.refusals import problems_json
from fracas.web.views.games import game_named, installed
from fracas.web.views.profiles import listed, profile, ready_made

router = APIRouter(dependencies=KEYED_PAGE, include_in_schema=False)


async def _library(tables: Stored) -> Library:
    return Library(tables.database)


Kept = Annotated[Library, Depends(_library)]


class _Arrivals(Model):
    game: str
    sheets: Annotated[tuple[dict[str, Any], ...], Field(min_length=1, max_length=MAX_FIGHTERS)]
    histories: tuple[Any, ...] = ()
    """For the first so many sheets, as a file holds them."""


class _Typed(Model):
    sheet: dict[str, Any]


class _Edit(_Typed):
    version: Annotated[int, Field(ge=1, lt=2**63)]


@router.get("/characters")
def library_page(request: Request) -> Response:
    return templates.TemplateResponse(request, "library.html", {"games": installed().values()})


@router.get("/new/{game_id}/character")
def new_character_page(game_id: str, request: Request) -> Response:
    return templates.TemplateResponse(request, "character.html", {"game": game_named(game_id)})


@router.get("/characters/{id}/edit")
def editor_page(id: str, request: Request, library: Kept) -> Response:
    character = library.character(id)
    context = {"character": character, "game": game_named(character.game)}
    return templates.TemplateResponse(request, "character.html", context)


@router.get("/characters/{id}")
def sheet_page(id: str, request: Request, library: Kept) -> Response:
    character = library.character(id)
    context = {"character": character, "game": game_named(character.game)}
    return templates.TemplateResponse(request, "sheet.html", context)


@router.get("/characters/{id}/file")
def character_file(id: str, library: Kept) -> Response:
    character = library.character(id)
    text = as_text({"game": character.game} | written(character.sheet, library.entries(id)))
    return download(text, "application/yaml", character.name, ".yaml")


@router.get("/ui/characters")
def list_characters(library: Kept, game: str | None = None) -> Response:
    return Json({"characters": [listed(character) for character in library.characters(game)]})


@router.get("/ui/ready-made")
def list_ready_made(game: str | None = None) -> Response:
    games = installed().values() if game is None else [game_named(game)]
    return Json({"characters": [one for each in games for one in ready_made(each)]})


@router.post("/ui/characters")
def add_characters(body: Body, library: Kept) -> Response:
    arrivals = read(_Arrivals, body)
    game = game_named(arrivals.game)
    sheets = [read_sheet(game, data) for data in arrivals.sheets]
    pasts = zip(sheets, map(read_history, arrivals.histories), strict=False)
    added = library.add(game.id, sheets, [Career(game, *past).checked() for past in pasts])
    return Json({"characters": [listed(character) for character in added]}, 201)


@router.get("/ui/characters/{id}")
def get_character(id: str, library: Kept) -> Response:
    return Json(listed(library.character(id)))


@router.put("/ui/characters/{id}")
def edit_character(id: str, body: Body, library: Kept) -> Response:
    edit = read(_Edit, body)
    sheet = read_sheet(game_named(library.character(id).game), edit.sheet)
    return Json(listed(library.replace(id, edit.version, sheet)))


@router.post("/ui/characters/{id}/copy")
def copy_character(id: str, library: Kept) -> Response:
    return Json(listed(library.copy(id)), 201)


@router.delete("/ui/characters/{id}")
def delete_character(id: str, library: Kept) -> Response:
    library.set_deleted(id, True)
    return Response(status_code=204)


@router.post("/ui/characters/{id}/restore")
def restore_character(id: str, library: Kept) -> Response:
    library.set_deleted(id, False)
    return Response(status_code=204)


@router.post("/ui/games/{game_id}/profile")
def review_sheet(game_id: str, body: Body) -> Response:
    """What stops a sheet from being read; or else all that follows from it."""
    game, typed = game_named(game_id), read(_Typed, body)
    try:
        sheet = read_sheet(game, typed.sheet)
    except InputError as error:
        return Json(problems_json(error))
    return Json({"problems": [], "profile": profile(game, sheet)})
