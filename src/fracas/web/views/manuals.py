"""A game's manual as HTML, with an anchor for each heading and each rule's row."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

_RULE_ID = re.compile(r"[A-Z]+-[A-Z]?\d+[a-z]?")


@cache
def rendered(markdown: str) -> str:
    """Raw HTML in the text is escaped."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(markdown)
    anchored = set()
    for index, token in enumerate(tokens):
        token.attrs.pop("style", None)  # the content security policy would refuse it
        _unlink_other_pages(token.children or [])
        if token.type in ("table_open", "fence", "code_block"):
            token.attrSet("tabindex", "0")  # a wide one scrolls, by keyboard too
        if token.type == "heading_open":
            words = re.sub(r"[^\w -]", "", tokens[index + 1].content.casefold())
            token.attrSet("id", words.replace(" ", "-"))
        if token.type == "tr_open":
            rule = _RULE_ID.search(tokens[index + 2].content[:20])
            if rule and rule[0] not in anchored:
                anchored.add(rule[0])
                token.attrSet("id", rule[0])
    return str(parser.renderer.render(tokens, parser.options, {}))


def _unlink_other_pages(inline: list[Token]) -> None:
    """The rest of the docs are not served, so a link to one of them stays as its words."""
    relative = False
    for token in inline:
        if token.type == "link_open":
            relative = not re.match(r"#|[a-z]+:", str(token.attrs["href"]))
        if token.type in ("link_open", "link_close"):
            token.hidden = relative
