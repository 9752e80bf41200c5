"""Characters from other programs' files and from pasted text."""

from dataclasses import asdict

from fastapi import APIRouter, Request, Response

from fracas.files.characters import read_characters
from fracas.web.access import KEYED_PAGE
from fracas.web.drafts import Upload
from fracas.web.exchange import Body, Json, read, templates
from fracas.web.games import game_named, installed
from fracas.web.profiles import profile

router = APIRouter(dependencies=KEYED_PAGE, include_in_schema=False)


class _Offered(Upload):
    game: str | None = None


@router.get("/import")
def import_page(request: Request) -> Response:
    return templates.TemplateResponse(request, "import.html", {"games": installed().values()})


@router.post("/ui/imports")
def preview_import(body: Body) -> Response:
    """What one file holds. Nothing is stored."""
    file = read(_Offered, body)
    found = read_characters(file.content, file.name, game_named(file.game) if file.game else None)
    return Json(
        {
            "format": found.format,
            "characters": [profile(found.game, sheet) for sheet in found.sheets],
            "notes": [asdict(note) for note in found.notes],
        }
    )
