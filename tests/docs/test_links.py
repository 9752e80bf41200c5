"""The pages lead to each other, and name only what is there."""

import posixpath
import re

import pytest
import typer

from fracas.cli.app import app
from fracas.web.server.app import TOPICS
from tests.docs.pages import INLINE, PAGES, anchors, code, links
from tests.support import ROOT


def targets(page):
    """Each link within the project, as its path and its anchor."""
    for link in links(page):
        if not re.match(r"[a-z]+:", link):
            path, _, anchor = link.partition("#")
            whole = posixpath.normpath(posixpath.join(posixpath.dirname(page), path))
            yield whole if path else page, anchor


@pytest.mark.parametrize("page", PAGES)
def test_each_link_leads_somewhere(page):
    broken = [
        f"{path}#{anchor}"
        for path, anchor in targets(page)
        if not (ROOT / path).exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


@pytest.mark.parametrize("page", PAGES)
def test_each_path_in_the_project_exists(page):
    spans = (found.text for found in code(page) if found.language == INLINE)
    paths = (s for s in spans if re.fullmatch(r"(src|tests|benchmarks|scripts|docs)/[\w./-]*", s))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - {path for path, _ in targets("README.md")} == {"README.md"}


def test_every_command_and_option_is_in_the_docs():
    shown = " ".join(found.text for page in PAGES for found in code(page))
    listed = " ".join(found.text for found in code("docs/terminal.md"))
    commands = typer.main.get_command(app).commands
    options = {name for c in commands.values() for p in c.params for name in p.opts if "--" in name}
    assert [name for name in commands if f"fracas {name}" not in listed] == []
    assert options - set(re.findall(r"--[\w-]+", shown)) == set()


def test_every_route_of_the_api_is_in_the_docs_and_no_other():
    routes = (route for topic in TOPICS for route in topic.router.routes)
    real = {f"{verb} {r.path}" for r in routes if "/api/" in r.path for verb in r.methods}
    spans = (found.text for page in PAGES for found in code(page))
    assert {span for span in spans if re.fullmatch(r"[A-Z]+ /api/\S+", span)} == real
