"""`fracas ledger`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fracas.cli import output
from fracas.cli.options import AsJson
from fracas.errors import CommandError
from fracas.names import choose

if TYPE_CHECKING:
    from fracas.engine.commands.calls import M
    from fracas.engine.commands.words import Words
    from fracas.engine.ledger import Change
    from fracas.files.histories import CharacterFile


def ledger(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The party's files.")],
    do: Annotated[
        str | None, typer.Option("--do", metavar="WORDS", help="A ledger tool, and its words.")
    ] = None,
    each: Annotated[
        list[str] | None,
        typer.Option("--for", metavar="WORDS", help="A character's name, then its own words."),
    ] = None,
    fight: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="Carry a saved fight back.")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back each one's last entry.")] = False,
    note: Annotated[str, typer.Option("--note", metavar="TEXT", help="For the history.")] = "",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show, and write nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Advance characters between fights, or show their histories."""
    from fracas.engine.ledger import Remark
    from fracas.files.histories import rewrite

    if sum((do is not None, fight is not None, undo)) > 1:
        raise CommandError("Give one of --do, --from and --undo at a time.")
    if (each and do is None) or (note and do is None and fight is None):
        raise CommandError("--for goes with --do, and --note with --do or --from.")
    party = _party(files)
    if undo:
        edits = [(file, file.before_latest()) for file in party]
        lines = [(f.sheet.name, f"Undone: {f.history[-1].what}", f.history[-1].why) for f in party]
    elif do is not None or fight is not None:
        made = _carried(party, fight) if fight else _done(party, do or "", each or [])
        changes = [Remark.read({"note": note}).on(change) for change in made]
        edits = [(file, file.after(change)) for file, change in zip(party, changes, strict=True)]
        lines = [(change.sheet.name, change.what, change.why) for change in changes]
    else:
        _show_histories(party, as_json)
        return
    if not dry_run:
        rewrite(edits)
    _show_changes(lines, dry_run, as_json)


def _party(paths: list[Path]) -> "list[CharacterFile]":
    from fracas.files.histories import open_character
    from fracas.names import folded

    party = [open_character(path, output.warn) for path in paths]
    game, seen = party[0].game, set()
    for file in party:
        if file.game.id != game.id:
            raise CommandError(f"{file.path} is for {file.game.title}, not {game.title}.")
        if folded(file.sheet.name) in seen:
            raise CommandError(f"{file.sheet.name} is in the party twice. List each once.")
        seen.add(folded(file.sheet.name))
    if not game.ledger:
        raise CommandError(f"{game.title} has no ledger.")
    return party


def _read(model: "type[M]", words: "Words") -> "M":
    """A field that holds fields of its own is typed as in a file, within quotes."""
    from fracas.engine.commands.calls import checked, parameter_usage, parameters, read_values
    from fracas.engine.documents import parse

    words.usage = parameter_usage(model)
    values: dict[str, Any] = read_values(words, model, parameters(model))
    for key, value in values.items():
        if isinstance(value, str) and value.startswith("{"):
            values[key] = parse(value).data
    return checked(model, values, words)


def _done(party: "list[CharacterFile]", line: str, each: list[str]) -> "list[Change]":
    from fracas.engine.commands.words import Words

    kinds, words = {tool.verb: tool for tool in party[0].game.ledger}, Words(line)
    tool = _read(kinds[choose("ledger tool", words.take("a ledger tool").text, kinds)], words)
    sheets, own = {file.sheet.name: file.sheet for file in party}, {}
    for words in map(Words, each):
        name = words.name("character", sheets)
        if name in own:
            raise CommandError(f"--for names {name} twice. Put its words together.")
        own[name] = _read(tool.each, words)
    return tool.changes([(sheet, own.get(name) or tool.each()) for name, sheet in sheets.items()])


def _carried(party: "list[CharacterFile]", path: Path) -> "list[Change]":
    from fracas.cli.sources import load_encounter
    from fracas.engine.carrying import carried

    fight = load_encounter(path).lined_up()
    if fight.game.id != party[0].game.id:
        raise CommandError(f"{path} is for {fight.game.title}, not {party[0].game.title}.")
    return [carried(fight, file.sheet, file.sheet.name) for file in party]


def _show_changes(lines: list[tuple[str, str, str]], dry_run: bool, as_json: bool) -> None:
    if as_json:
        changes = [{"name": name, "what": what, "why": why} for name, what, why in lines]
        output.print_json({"changes": changes, "written": not dry_run})
        return
    for name, what, why in lines:
        output.say((name, "bold"), f": {what}", (f"\n    {why}" if why else "", "dim"))
    if dry_run:
        output.say("Nothing was written.")


def _show_histories(party: "list[CharacterFile]", as_json: bool) -> None:
    from fracas.engine.commands.calls import parameter_usage
    from fracas.engine.commands.grammar import summary

    if as_json:
        kept = [{"name": f.sheet.name, "history": [h.written() for h in f.history]} for f in party]
        output.print_json({"characters": kept})
        return
    for file in party:
        output.say((file.sheet.name, "bold"), "" if file.history else ": no history yet")
        for past in file.history:
            output.say(f"  {past.when}  {past.what}", (f" ({past.why})" * bool(past.why), "dim"))
    for tool in party[0].game.ledger:
        usage = f"{tool.verb} {parameter_usage(tool)}".strip()
        output.say(f"\n{summary(tool)}\n", (f'  --do "{usage}"', "cyan"))
        if own := parameter_usage(tool.each):
            output.say((f'  --for "NAME {own}"', "cyan"))
