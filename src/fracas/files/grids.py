"""The cells of a CSV, TSV or XLSX file, as text."""

import csv
import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from fracas.errors import InputError
from fracas.files.text import MAX_BYTES, refusal

SEPARATORS = ",;\t|"
MAX_ROWS = 2_000
MAX_COLUMNS = 300
MAX_UNPACKED = 5_000_000
MAX_CELLS = 2_000_000
"""Blank ones too: a cell far down a worksheet implies all those above it."""
MAX_ELEMENTS = 350_000
"""Of XML, in a workbook. Each takes time to read, however short it is."""
_OPENING = 50_000
_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")

Row = tuple[int, list[str]]
"""Its line or row number, and its cells."""


@dataclass(frozen=True)
class Grid:
    source: str
    rows: list[Row]
    """Those that are not blank."""
    hidden: bool = False


def opening(text: str, separator: str, count: int) -> list[Row]:
    """The first rows, to tell whether this is the separator."""
    try:
        return list(islice(_filled(_split(text[:_OPENING], separator, strict=False)), count))
    except csv.Error:
        return []


def text_grid(text: str, separator: str, source: str) -> Grid:
    rows: list[Row] = []
    try:
        rows.extend(islice(_filled(_split(text, separator, strict=True)), MAX_ROWS + 1))
    except csv.Error:
        advice = 'A quote is left open, or a cell is too long. Inside quotes, write " as "".'
        line = rows[-1][0] + 1 if rows else 1
        raise refusal(source, advice, line) from None
    return _bounded(source, rows)


def _split(text: str, separator: str, strict: bool) -> Iterator[Row]:
    lines = (line.rstrip(" \n") + "\n" for line in io.StringIO(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        # The reader would let an open quote swallow the rows after it.
        if strict and cells and cells[-1].endswith("\n") and next(reader, None) is None:
            raise csv.Error
        yield line, cells
        line = reader.line_num + 1


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    for number, row in rows:
        if not any(row):
            continue
        cells = [cell.replace("\u200b", "").replace("\ufeff", "").strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if any(cell.strip("-:= ") for cell in cells):  # a rule under the header is blank too
            yield number, cells


def _bounded(source: str, rows: list[Row]) -> Grid:
    if len(rows) > MAX_ROWS or any(len(cells) > MAX_COLUMNS for _, cells in rows):
        limit = f"{MAX_ROWS:,} rows or {MAX_COLUMNS} columns"
        raise refusal(source, f"This has more than {limit}. Split it.")
    return Grid(source, rows)


def workbook_grids(content: bytes, source: str) -> list[Grid] | None:
    """Each worksheet that is not blank. None if this is no workbook."""
    if len(content) > MAX_BYTES:
        raise refusal(source, f"This is larger than {MAX_BYTES:,} bytes. Split it.")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                return None
            if limit := _passed(archive):
                raise refusal(source, f"{limit} Save the roster alone, or as CSV.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            return [grid for grid in _worksheets(content, source) if grid.rows]
    except InputError:
        raise
    except Exception:  # openpyxl raises whatever the damaged part happens to cause
        raise refusal(source, "This workbook is damaged. Save it again as XLSX or CSV.") from None


def _passed(archive: zipfile.ZipFile) -> str:
    """Which limit a workbook is past, if that can be told without parsing it."""
    entries = archive.infolist()
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED:
        return f"This unpacks to more than {MAX_UNPACKED:,} bytes."
    elements = 0
    for entry in entries:
        with archive.open(entry) as file:
            part = file.read(entry.file_size)
        elements += part.count(b"<") - part.count(b"</")
    return f"This holds more than {MAX_ELEMENTS:,} XML elements." if elements > MAX_ELEMENTS else ""


def _worksheets(content: bytes, source: str) -> Iterator[Grid]:
    from openpyxl import load_workbook

    results, formulas = (
        load_workbook(io.BytesIO(content), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    )
    cells = 0

    def rows(*both: Any) -> Iterator[Row]:
        nonlocal cells
        merges, above = _merges(both[0]), dict[str, str]()
        for worksheet in both:
            worksheet.reset_dimensions()  # some programs write them wrong
        for number, (shown, typed) in enumerate(zip(*both, strict=True), 1):
            cells += max(len(shown), 20)
            if cells > MAX_CELLS:
                raise refusal(source, "This has too many cells. Delete unused rows and columns.")
            row = list(map(_text, shown, typed))
            for merge in merges.get(number, ()):
                cells += merge.size["columns"]
                row = _spread(row, number, merge, above)
            yield number, row

    for shown, typed in zip(results.worksheets, formulas.worksheets, strict=True):
        place = source if len(results.worksheets) == 1 else f"{source}, worksheet {shown.title}"
        grid = _bounded(place, list(islice(_filled(rows(shown, typed)), MAX_ROWS + 1)))
        yield replace(grid, hidden=shown.sheet_state != "visible")


def _merges(worksheet: Any) -> dict[int, list[Any]]:
    """The merged ranges in each row. Read-only, openpyxl does not give them."""
    from openpyxl.worksheet.cell_range import CellRange

    with worksheet._get_source() as xml:
        ranges = [CellRange(ref.decode()) for ref in _MERGE.findall(xml.read())]
    if sum(min(merge.size["rows"], MAX_ROWS) for merge in ranges) > MAX_ELEMENTS:
        raise ValueError("its merged cells overlap")
    found = defaultdict(list)
    for merge in ranges:
        for number in range(merge.min_row, min(merge.max_row, merge.min_row + MAX_ROWS) + 1):
            found[number].append(merge)
    return found


def _spread(row: list[str], number: int, merge: Any, values: dict[str, str]) -> list[str]:
    """A merged cell shows its value in each place that it covers. Alone in a row, it is a title."""
    first, last = merge.min_col - 1, min(merge.max_col, MAX_COLUMNS)
    row = row + [""] * (last - len(row))
    if number == merge.min_row:
        values[merge.coord] = "".join(row[first : first + 1])
    if any(row[:first]) or any(row[last:]):
        row[first:last] = [values.get(merge.coord, "")] * (last - first)
    return row


def _text(shown: Any, typed: Any) -> str:
    value = shown.value
    if value is None:
        # A formula that was never worked out stays as typed, to be refused and not left blank.
        return str(typed.value) if typed.data_type == "f" and shown.data_type == "n" else ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
