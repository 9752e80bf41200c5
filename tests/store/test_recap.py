"""A fight's log as Markdown."""

import pytest
from markdown_it import MarkdownIt

import fracas
from tests.web.serving import duel

ROOFTOP = {
    "game": "hero",
    "title": "Rooftop",
    "order": ["Ann", "Bo"],
    "sides": {
        side: [
            {"name": name, "dodge": 5, "parry": 5, "toughness": 5}
            | {"attacks": [{"name": "Punch", "bonus": 5, "rank": 5}]}
        ]
        for side, name in (("Heroes", "Ann"), ("Villains", "Bo"))
    },
}
COMMANDS = [("attack Bo", 12, 8), "note a slip", "undo", "next", "next", "surrender Bo"]
RECAP = """\
# Rooftop

{game}

- **Heroes**: Ann
- **Villains**: Bo

## Round 1

**Ann's turn**

- Ann: attack → Bo
  - Ann, attack: 12 on d20 + 5 attack = 17 against Parry 15 (10 base + 5 Parry): hit
  - Bo, Toughness: 8 on d20 + 5 Toughness = 13 against DC 20 (15 base + 5 Damage rank): \
2 degrees of failure
  - Bo: penalty 0 → 1, dazed

**Bo's turn**
"""


def test_the_api_and_the_library_tell_the_same_story(here):
    table = fracas.start(fracas.load(ROOFTOP))
    for command in COMMANDS:
        words, *dice = [command] if isinstance(command, str) else command
        table.do(words, dice or None)
    answer = here.api.get(f"/api/v1/fights/{here.begin(ROOFTOP, *COMMANDS)}/recap?gm=true")
    assert answer.headers["Content-Type"] == "text/markdown; charset=utf-8"
    assert answer.headers["Content-Disposition"].endswith("''rooftop-gm.md")
    assert answer.text == fracas.recap(table, gm=True)
    opening = "## Before the first round\n\n- Order: Ann, Bo\n\n"
    assert answer.text.replace(opening, "").startswith(RECAP.format(game=table.fight.game.title))
    assert "## Round 2" in answer.text and "a slip" not in answer.text
    assert answer.text.endswith(
        "## Outcome\n\nWinner: **Heroes**, in round 2.\n\n"
        "- **Ann**: penalty 0\n- **Bo**: penalty 1, surrendered, out of the fight\n"
    )


def test_a_fight_without_a_winner_says_so():
    table = fracas.start(fracas.load(duel()))
    assert fracas.recap(table).startswith("# A against B\n")
    assert "The fight is still going on, in round 1." in fracas.recap(table)
    table.do("end")
    assert "The fight ended in round 1, with no winner." in fracas.recap(table)


def rendered(name):
    sides = {name: [{"name": name, "aim": 2}], "B": [{"name": "Bob", "aim": 0}]}
    table = fracas.start(fracas.load(duel(title=name, sides=sides, order=[name, "Bob"])))
    table.do("attack Bob", [6])
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(fracas.recap(table))
    parts = [part for token in tokens for part in token.children or [token]]
    return [part.type for part in parts], "".join(part.content for part in parts)


@pytest.mark.parametrize(
    "name",
    [
        "<img src=x onerror=alert(1)>",
        "![a](http://x.example) [b]: c",
        "**Big** _Bo_ `x` ~~y~~ \\",
        "1. Fish &amp; chips",
        "- - -",
        "# One #",
        "> 2) | a |",
        "Mr. T!",
    ],
)
def test_a_name_is_only_ever_text(name):
    structure, text = rendered("Plain")
    assert rendered(name) == (structure, text.replace("Plain", name))


def test_a_seat_is_told_only_what_its_log_shows(here):
    encounter = duel()
    encounter["sides"]["B"].append({"name": "Lurker", "aim": 3, "hidden": True})
    encounter["order"].append("Lurker")
    fight = here.begin(encounter, ("attack Bob", 3), "next", "next", "next")
    address = f"/api/v1/fights/{fight}"
    key = here.api.post(f"{address}/seats", json={"fighter": "Ann"}).json()["key"]
    seat = {"Authorization": f"Bearer {key}"}
    gm, player = (
        here.api.get(f"{address}/recap?gm=true").text,
        here.api.get(f"{address}/recap", headers=seat).text,
    )
    assert here.api.get(f"{address}/recap?gm=true", headers=seat).status_code == 403
    assert "Lurker" in gm and "**Bob**: warmth 1" in gm
    assert "Ann: attack → Bob" in player
    assert "Lurker" not in player and "**Bob**: warmth" not in player
    other = here.begin(duel())
    assert here.api.get(f"/api/v1/fights/{other}/recap", headers=seat).status_code == 404
