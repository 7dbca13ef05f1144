"""The rows of a table, from text with any usual separator or from a workbook."""

import csv
import fnmatch
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from python_calamine import CalamineError, CalamineWorkbook

SEPARATORS = "\t;|, "  # The earlier wins a tie, since a comma may be a decimal point.
CHARACTERS_SAMPLED = 100_000
MOST_LINES = 100_000
LONGEST_LINE = 50_000  # Room for a separator in each of a spreadsheet's 16,384 columns.
MOST_CELLS = 500  # In a row.
MOST_UNPACKED_BYTES = 100_000_000
MOST_CELLS_SPANNED = 5_000_000  # A sheet is held in memory from its first cell to its last.
# A spreadsheet runs a cell that starts with = + - or @, unless an apostrophe comes first.
_NEEDS_APOSTROPHE = r"[=+\-@'\uff1d\uff0b\uff0d\uff20]"


class TableError(Exception):
    """What is wrong with a file's contents. The caller names the file."""


@dataclass(frozen=True)
class Row:
    place: str  # Such as "line 4".
    cells: list[str]  # Up to the last that holds anything.


def csv_bytes(rows: Iterable[Iterable[str | int]]) -> bytes:
    """A table in which no text becomes a formula."""
    text = io.StringIO()
    for row in rows:
        cells = [f"'{cell}" if re.match(_NEEDS_APOSTROPHE, str(cell)) else cell for cell in row]
        # Where the separator is a semicolon, an unquoted one would start a new cell.
        quote_all = any(";" in str(cell) for cell in cells)
        csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL).writerow(cells)
    # Excel needs the byte-order mark to show accents.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def text_rows(text: str) -> list[Row]:
    """Each row that holds anything."""
    if text.count("\n") > MOST_LINES:
        raise TableError(f"It has more than {MOST_LINES:,} lines, which is the limit.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise TableError(f"Line {number} is past the limit of {LONGEST_LINE:,} characters.")
    reader = csv.reader(io.StringIO(text), delimiter=_separator(text), skipinitialspace=True)
    rows: list[Row] = []
    start = 1
    try:
        for cells in reader:
            rows += _row(f"line {start}", cells)
            start = reader.line_num + 1
    except csv.Error:
        raise TableError(f"Line {start} has a huge cell, or a quote that never closes.") from None
    return rows


def _separator(text: str) -> str:
    """Titles and names have punctuation of their own, so only a run of numbers is sniffed."""
    runs = re.split(r"[^\W\d_]{2,}|\n", text[:CHARACTERS_SAMPLED].replace('"', ""))
    run = max(runs, key=lambda run: len(re.findall(r"\d+", run)))
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        return sniffer.sniff(" ".join(re.findall(r"\d(.*)\d", run[:500])), SEPARATORS).delimiter
    except csv.Error:
        return ","  # It is one column.


def workbook_sheets(data: bytes) -> Iterator[list[Row]]:
    """The rows of each sheet, with formulas as they were last worked out."""
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            _check_unpacked_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name)
            where = f" of sheet {name}" if len(book.sheet_names) > 1 else ""
            first = sheet.start[0] + 1 if sheet.start else 1
            yield [
                row
                for number, values in enumerate(sheet.to_python(), first)
                for row in _row(f"row {number}{where}", list(map(_as_typed, values)))
            ]
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise TableError("It is damaged, has a password, or is not a workbook.") from None


def _check_unpacked_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise TableError(f"It unpacks to more than {MOST_UNPACKED_BYTES // 10**6} MB.")
        for name in fnmatch.filter(archive.namelist(), "xl/worksheets/*.xml"):
            # Cells that are only formatted close at once, and take no memory.
            places = re.findall(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>/]{0,200}>', archive.read(name))
            last = max(
                (letters for letters, _ in places), key=lambda at: (len(at), at), default=b""
            )
            width = sum((letter - 64) * 26**at for at, letter in enumerate(reversed(last)))
            height = max((int(row) for _, row in places), default=0)
            if width * height > MOST_CELLS_SPANNED:
                raise TableError(
                    f"A sheet reaches column {last.decode()} and row {height:,}, past the limit of "
                    f"{MOST_CELLS_SPANNED:,} cells. Delete whatever lies far from the rest."
                )


def _as_typed(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _row(place: str, typed: list[str]) -> list[Row]:
    """One row, or none if it is empty."""
    if len(typed) - typed.count("") > MOST_CELLS:
        raise TableError(f"{place[0].upper()}{place[1:]} is past the limit of {MOST_CELLS} cells.")
    cells = [_unescaped(cell.strip()) if cell else "" for cell in typed]
    while cells and not cells[-1]:
        cells.pop()
    return [Row(place, cells)] if cells else []


def _unescaped(cell: str) -> str:
    """Without the marks that keep a cell as text: 'cell and ="cell"."""
    if cell.startswith(("'", "=")):
        match = re.fullmatch(rf"""'({_NEEDS_APOSTROPHE}.*|\d+)|="(\d+)\"""", cell)
        return (match[1] or match[2]) if match else cell
    return cell
