"""`fracas games`."""

from typing import Any

from fracas.cli import output
from fracas.cli.options import AsJson


def games(as_json: AsJson = False) -> None:
    """List the games and their example encounters."""
    from fracas.engine.rules.registry import game_ids

    listed = []
    for name in game_ids():
        try:
            listed.append(_described(name))
        except Exception as error:  # one broken plug-in must not hide the other games
            output.warn(f"The game {name!r} cannot be loaded: {error}")
    if as_json:
        output.print_json({"games": listed})
        return
    for game in listed:
        output.say((game["title"], "bold"), f" ({game['id']})  ", (game["tagline"], "dim"))
        output.table([" ", (e["name"], "cyan"), e["title"]] for e in game["examples"])
    output.say("\nTry one: fracas play GAME/EXAMPLE")


def _described(name: str) -> dict[str, Any]:
    from fracas.engine.rules.registry import find_game
    from fracas.files.encounters import load

    game = find_game(name)
    examples = [
        {"name": f"{name}/{stem}", "title": load(path).title}
        for stem, path in game.examples().items()
    ]
    return {"id": name, "title": game.title, "tagline": game.tagline, "examples": examples}
