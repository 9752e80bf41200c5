"""A fight's log as Markdown, for the group's notes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from fracas.engine.log.explain import number
from fracas.engine.rules.registry import find_game
from fracas.wording import title_of

Shown = Mapping[str, Any]

_INVISIBLE = re.compile("[\\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")
# Markup anywhere; what would make a link of an address; what would begin a list or a rule.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@{}]|:(?=//)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def recap_of(state: Shown, log: Iterable[Iterable[Shown]]) -> str:
    """From a state and a log as the API gives them, so that it tells no more than they do."""
    sides = state["sides"]
    blocks = [
        f"# {_text(title_of(state['title'], sides))}",
        _text(find_game(state["game"]).title),
        "\n".join(f"- **{_text(side)}**: {_text(', '.join(sides[side]))}" for side in sides),
        *_rounds(log),
        "## Outcome",
        _ending(state),
        "\n".join(_standing(name, status) for name, status in state["fighters"].items()),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _text(words: str) -> str:
    """Users' words on one line, with nothing in them that Markdown would obey."""
    plain = _INVISIBLE.sub(" ", words).strip()
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", plain))


def _rounds(log: Iterable[Iterable[Shown]]) -> Iterator[str]:
    """Each round is a heading, each turn a label, and what followed from an action is under it."""
    lines: list[str] = []
    begun = acting = False
    for place, event in (each for entry in log for each in enumerate(entry)):
        acting = acting and place > 0
        kind, text = event["kind"], _text(event["text"])
        if kind in ("round", "turn"):
            yield "\n".join(lines)
            yield f"## {text}" if kind == "round" else f"**{text}**"
            lines, acting = [], False
        else:
            if not begun:
                yield "## Before the first round"
            leads = kind in ("action", "gm", "order", "end")
            lines.append(f"{'  ' * (acting and not leads)}- {text}")
            acting = kind == "action" if leads else acting
        begun = True
    yield "\n".join(lines)


def _ending(state: Shown) -> str:
    when = f"in round {state['round']}" if state["round"] else "before the first round"
    if not state["over"]:
        return f"The fight is still going on, {when}."
    if state["winner"] is None:
        return f"The fight ended {when}, with no winner."
    return f"Winner: **{_text(state['winner'])}**, {when}."


def _standing(name: str, status: Shown) -> str:
    meters = (item for item in status.items() if type(item[1]) is int)
    parts = [f"{meter.replace('_', ' ')} {number(value)}" for meter, value in meters]
    parts += status["conditions"]
    if status["out"]:
        parts.append("out of the fight")
    return f"- **{_text(name)}**: {_text(', '.join(parts)) or 'standing'}"
