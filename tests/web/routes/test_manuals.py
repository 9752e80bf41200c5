"""A game's page in the browser carries its credit and licence, and no link that leads nowhere."""

import re
from html import unescape

import pytest

from fracas.web.views.manuals import rendered

NOTICES = {
    "hero": [
        "Open Game Content",
        "OPEN GAME LICENSE Version 1.0a",
        "Hero's Handbook Deluxe, Copyright 2013, Green Ronin Publishing",
        "Fracas, Copyright 2026",
    ],
    "blues": ["© 2010 Brandon Blackmoor", "https://creativecommons.org/licenses/by-sa/4.0/"],
    "rough-magic": ["Rough Magic by Brandon Blackmoor", "https://ogc.rpglibrary.org/"],
    "worlds": ["Rodolfo Arredondo", "CC BY-NC-SA 3.0", "not endorsed by the author"],
    "stars": ["all rights reserved", "none of its text"],
}


@pytest.mark.parametrize("game", NOTICES)
def test_the_notices_are_on_the_page(gm, game):
    page = " ".join(unescape(gm.get(f"/rules/{game}").text).split())
    assert [notice for notice in NOTICES[game] if notice not in page] == []


def test_a_link_to_a_page_that_is_not_served_is_plain_words():
    html = rendered("[Imported](../import.md), [assumed](#assumed), [source](https://x.example/)")
    assert re.findall(r'<a href="(.*?)"', html) == ["#assumed", "https://x.example/"]
    assert html.startswith("<p>Imported, <a") and html.count("</a>") == 2
