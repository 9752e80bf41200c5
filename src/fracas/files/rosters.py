"""Rosters: a table of any game's fighters, one a row."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from fracas.engine import Imported
from fracas.engine.play.roster import Placing
from fracas.engine.rules.game import AnyGame
from fracas.engine.rules.registry import find_game, game_ids, games
from fracas.errors import InputError, Problem
from fracas.files.columns import Column, column, fields
from fracas.files.grids import MAX_COLUMNS, SEPARATORS, Grid, Row, opening, text_grid
from fracas.files.imports import Characters, Note, validated
from fracas.files.text import refusal
from fracas.names import find, squashed, unknown

ROSTER = "roster"
HEADER_WITHIN = 30
"""Rows. Those above the header are a title."""
NO_HEADER = "No row names the columns. Put `name` and the sheet's fields above the fighters."

_BLANKS = ("", "-", "–", "—", "n/a")
_SUMS = ("total", "totals", "grandtotal", "average")


@dataclass(frozen=True)
class _Table:
    source: str
    header: Row
    rows: list[Row]

    def refusal(self, message: str, line: int | None = None) -> InputError:
        return refusal(self.source, message, line or self.header[0])

    def game_of(self, cells: list[str]) -> str:
        pairs = zip(self.header[1], cells, strict=False)
        return next((cell for heading, cell in pairs if squashed(heading) == "game"), "")


def separated(text: str, source: str) -> Grid | None:
    """The text as a grid, under the separator that gives it the best header, if any does."""
    fits = {mark: _header(opening(text, mark, HEADER_WITHIN))[0] for mark in SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    return text_grid(text, best, source) if fits[best] else None


def _header(rows: Sequence[Row]) -> tuple[int, int]:
    """How many fields the header names, and its index: (0, 0) if there is no header."""
    for index, (_, cells) in enumerate(rows[:HEADER_WITHIN]):
        cells = cells[:MAX_COLUMNS]
        named = len(cells) > 1 and "name" in map(squashed, cells)
        if named and (fit := max(_fit(game, cells) for game in games())) > 1:
            return fit, index
    return 0, 0


def _fit(game: AnyGame, headings: list[str]) -> int:
    return sum(column(game.sheet_type, heading) is not None for heading in headings)


def read_roster(grids: Sequence[Grid], source: str, game: AnyGame | None) -> Characters:
    tables, notes = [], []
    for grid in grids:
        fit, index = _header(grid.rows)
        if grid.hidden or not fit:
            fault = "is hidden" if grid.hidden else "has no header"
            notes.append(Note("unread", f"{grid.source} {fault}, and is left out."))
            continue
        header = grid.rows[index]
        rows = [row for row in grid.rows[index + 1 :] if row[1] != header[1]]
        tables.append(_Table(grid.source, header, rows))
    if not tables:
        raise refusal(source, NO_HEADER)
    game = game or _stated_game(tables)
    if game is not None:
        return _read(game, tables, notes)
    return _read_as_fits(tables, notes)


def _game_named(table: _Table, row: Row) -> str | None:
    if not (typed := table.game_of(row[1])):
        return None
    name = find(typed, game_ids()) or next((g.id for g in games() if find(typed, [g.title])), None)
    if name is None:
        raise table.refusal(unknown("game", typed, game_ids()), row[0])
    return name


def _stated_game(tables: list[_Table]) -> AnyGame | None:
    names = {name for table in tables for row in table.rows if (name := _game_named(table, row))}
    if len(names) > 1:
        listed = " and ".join(sorted(names))
        raise tables[0].refusal(
            f"The rows are for {listed}. Choose one game (in the terminal, with --game)."
        )
    return find_game(names.pop()) if names else None


def _read_as_fits(tables: list[_Table], notes: list[Note]) -> Characters:
    """In the game that knows the most columns. Where games tie, the rows decide."""
    fits = {game: sum(_fit(game, table.header[1]) for table in tables) for game in games()}
    best = [game for game, fit in fits.items() if fit == max(fits.values())]
    read = []
    for game in best:
        try:
            read.append(_read(game, tables, notes))
        except InputError:
            if len(best) == 1:
                raise
    if len(read) != 1:
        listed = " and ".join(game.id for game in [one.game for one in read] or best)
        advice = "Add a `game` column, or choose the game (in the terminal, with --game)."
        raise tables[0].refusal(f"The columns fit {listed}. {advice}")
    note = Note("assumed", f"The game is {read[0].game.title}, going by the columns.")
    return replace(read[0], notes=(note, *read[0].notes))


def _read(game: AnyGame, tables: list[_Table], earlier: list[Note]) -> Characters:
    notes = list(earlier)
    found = [(table.source, one) for table in tables for one in _fighters(game, table, notes)]
    if not found:
        raise tables[0].refusal(f"No {game.title} fighter is under the header. Add one a row.")
    try:
        return validated(game, ROSTER, found, notes)
    except InputError as error:  # a column that was not understood is often the cause
        unread = (Problem((), n.text, tables[0].source) for n in notes if n.kind == "unread")
        raise InputError([*error.problems, *unread]) from None


def _fighters(game: AnyGame, table: _Table, notes: list[Note]) -> Iterator[Imported]:
    columns = _columns(game, table, notes)
    for line, cells in table.rows:
        if len(cells) > len(table.header[1]):
            advice = "Give each column a heading, and quote a cell that holds the separator."
            raise table.refusal(f"This row is longer than the header. {advice}", line)
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 or squashed(filled[0]) in _SUMS:
            notes.append(Note("unread", f"Row {line} is no fighter: {filled[0][:80]!r}."))
        elif _game_named(table, (line, cells)) not in (None, game.id):
            notes.append(Note("unread", f"Row {line} is for another game, and is left out."))
        else:
            pairs = zip(columns, cells, strict=False)
            row = fields([(c, cell) for c, cell in pairs if c and cell.casefold() not in _BLANKS])
            if "name" not in row:
                raise table.refusal("This row has no name. Fill it in, or remove the row.", line)
            yield Imported(row, line=line)


def _columns(game: AnyGame, table: _Table, notes: list[Note]) -> list[Column | None]:
    columns: list[Column | None] = []
    for index, heading in enumerate(table.header[1]):
        found = column(game.sheet_type, heading)
        for other, earlier in zip(table.header[1], columns, strict=False):
            if found and earlier and all(map(operator.eq, found.path, earlier.path)):
                raise table.refusal(f"{other!r} and {heading!r} fill the same field. Keep one.")
        columns.append(found)
        if found and found.guessed:
            notes.append(Note("assumed", f"The column {heading!r} means `{found}`."))
        used = any(any(cells[index : index + 1]) for _, cells in table.rows)
        if not found and used and squashed(heading) != "game":
            notes.append(Note("unread", _left_out(game, heading, index)))
    return columns


def _left_out(game: AnyGame, heading: str, index: int) -> str:
    if not heading:
        return f"Column {index + 1} has no heading, and is left out."
    if find(heading, ["side", *Placing.model_fields]):
        return f"The column {heading!r} is left out: that belongs in the encounter."
    return f"{unknown('column', heading, game.sheet_type.model_fields)} It is left out."
