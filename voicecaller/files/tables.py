"""The rows of a table: written as CSV, and read from text with any usual separator."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

SEPARATORS = "\t;|, "  # The earlier wins a tie, since a comma may be a decimal point.
CHARACTERS_SAMPLED = 100_000
MOST_LINES = 100_000
LONGEST_LINE = 50_000  # Room for a separator in each of a spreadsheet's 16,384 columns.
MOST_COLUMNS = 500
MOST_CELLS = 600_000
# A spreadsheet runs a cell that starts with = + - or @, unless an apostrophe comes first.
_NEEDS_APOSTROPHE = r"[=+\-@'\uff1d\uff0b\uff0d\uff20]"


class TableError(Exception):
    """What is wrong with a file's contents. The caller names the file."""


@dataclass(frozen=True)
class Row:
    place: str  # Such as "line 4".
    cells: list[str]  # Up to the last that holds anything.
    after_gap: bool = False  # An empty row comes just before it.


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


def word_rows(text: str) -> list[Row]:
    """Of a table of words, which spaces do not part. Its separator is the one on most lines."""
    lines = re.sub(r'"[^"]*"', "", text[:CHARACTERS_SAMPLED]).split("\n")
    separator = max(SEPARATORS.strip(" "), key=lambda mark: sum(mark in line for line in lines))
    return text_rows(text, separator)


def text_rows(text: str, separator: str | None = None) -> list[Row]:
    """Each row that holds anything."""
    if text.count("\n") > MOST_LINES:
        raise TableError(f"It has more than {MOST_LINES:,} lines, which is the limit.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise TableError(f"Line {number} is past the limit of {LONGEST_LINE:,} characters.")
    return rows_of(_split(text, separator or _separator(text)))


def _split(text: str, separator: str) -> Iterator[tuple[str, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            yield f"line {start}", cells
            start = reader.line_num + 1
    except csv.Error:
        raise TableError(f"Line {start} has a huge cell, or a quote that never closes.") from None


def _separator(text: str) -> str:
    """Titles and names have punctuation of their own, so only a run of numbers is sniffed."""
    runs = re.split(r"[^\W\d_]{2,}|\n", text[:CHARACTERS_SAMPLED].replace('"', ""))
    run = max(runs, key=lambda run: len(re.findall(r"\d+", run)))
    sample = " ".join(re.findall(r"\d(.*)\d", re.sub(r",0+(?= |$)", "", run[:500])))
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        return sniffer.sniff(sample, SEPARATORS).delimiter
    except csv.Error:
        return ","  # It is one column.


def rows_of(placed: Iterable[tuple[str, list[str]]]) -> list[Row]:
    """Those of the rows that hold anything."""
    rows = []
    total, after_gap = 0, False
    for place, typed in placed:
        cells = [_unescaped(cell.strip()) if cell else "" for cell in typed]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise TableError(f"There are more than {MOST_COLUMNS} cells, the limit, on {place}.")
        if (total := total + len(cells)) > MOST_CELLS:
            raise TableError(f"It has more than {MOST_CELLS:,} cells, which is the limit.")
        if cells:
            rows.append(Row(place, cells, after_gap))
        after_gap = not cells
    return rows


def _unescaped(cell: str) -> str:
    """Without the marks that keep a cell as text: 'cell and ="cell"."""
    if cell.startswith(("'", "=")):
        match = re.fullmatch(rf"""'({_NEEDS_APOSTROPHE}.*|\d+)|="(\d+)\"""", cell)
        return (match[1] or match[2]) if match else cell
    return cell
