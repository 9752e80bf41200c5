"""A game's manual as HTML, with each rule's row anchored by its id."""

import re
from functools import cache

from markdown_it import MarkdownIt

_RULE_ID = re.compile(r"[A-Z]+-[A-Z]?\d+[a-z]?")


@cache
def rendered(markdown: str) -> str:
    """Raw HTML in the text is escaped."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(markdown)
    anchored = set()
    for index, token in enumerate(tokens):
        token.attrs.pop("style", None)  # the content security policy would refuse it
        if token.type == "tr_open":
            rule = _RULE_ID.search(tokens[index + 2].content[:20])
            if rule and rule[0] not in anchored:
                anchored.add(rule[0])
                token.attrSet("id", rule[0])
    return str(parser.renderer.render(tokens, parser.options, {}))
