"""A programme's file as lines, whether it is a text, a CSV file or a workbook."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.files.programme.line import Written
from voicecaller.files.programme.names import PatternNames
from voicecaller.files.programme.report import Place, Report
from voicecaller.files.programme.sheets import Cells, Sheet, is_header
from voicecaller.files.programme.vocabulary import form
from voicecaller.files.tables import TableError
from voicecaller.files.text import read_bytes, read_text
from voicecaller.files.workbooks import SUFFIXES, named_sheets
from voicecaller.printable import one_line

VERSION = 1
SIZE_LIMIT = 100_000
WORKBOOK_SIZE_LIMIT = 2_000_000
MOST_LINES = 500
LONGEST_LINE = 300
NOT_TEXT = (".doc", ".docx", ".odt", ".rtf", ".pages", ".pdf", ".numbers")
SEPARATORS = "\t,;|"

_VERSION = re.compile(r"(?i)\W*version\W*(\d+)(?:\.0)?\W*")


def written_lines(path: Path, names: PatternNames, report: Report) -> list[Written]:
    """Each line that says something."""
    suffix = path.suffix.lower()
    if suffix in NOT_TEXT:
        raise UserError(f"Save the programme {path} as plain text or CSV, and give that file.")
    if suffix in SUFFIXES:
        lines = _workbook(path, names, report)
    else:
        lines = _text(read_text(path, "programme", SIZE_LIMIT), suffix, names, report)
    kept = []
    for line in lines:
        if version := _VERSION.fullmatch(line.shown or line.text):
            if int(version[1]) > VERSION:
                report.fault(line.place, "That version is from a newer voicecaller.")
        elif len(line.text) > LONGEST_LINE:
            report.fault(line.place, f"It is longer than {LONGEST_LINE} characters.")
        elif error := form("<cell_error>").search(line.text):
            report.fault(line.place, f"It holds the spreadsheet error {error[0]}.")
        elif any(map(str.isalnum, line.text)):
            kept.append(line)
    return kept


def _check_length(places: list[Place], report: Report) -> None:
    if len(places) > MOST_LINES:
        report.fault(places[MOST_LINES], f"It goes past the limit of {MOST_LINES} lines.")
        report.refuse_if_faulty()


def _workbook(path: Path, names: PatternNames, report: Report) -> list[Written]:
    """The first sheet that names a game or a pattern."""
    try:
        sheets = list(named_sheets(read_bytes(path, "programme", WORKBOOK_SIZE_LIMIT)))
    except TableError as error:
        raise UserError(f"The programme {path} cannot be used. {error}") from None
    lines: list[Written] = []
    for name, rows in sheets:
        numbers = (int(re.findall(r"\d+", row.place)[0]) for row in rows)
        cells = [(Place(n, "row"), row.cells) for n, row in zip(numbers, rows, strict=True)]
        if not lines and (sheet := Sheet(_tidied(cells[: MOST_LINES + 1]), names)).has_games:
            _check_length([place for place, _ in cells], report)
            lines = sheet.lines(report)
        elif rows:
            report.note(f"sheet {name} is left out.")
    return lines


def _text(text: str, suffix: str, names: PatternNames, report: Report) -> list[Written]:
    if suffix == ".md":  # There, it starts a heading and not a comment.
        text = re.sub(r"(?m)^#+ ", "", text)
    lines = text.split("\n")
    said = [
        (Place(n), line) for n, line in enumerate(lines, 1) if any(map(str.isalnum, _bare(line)))
    ]
    _check_length([place for place, _ in said], report)
    tables = [Sheet(_tidied(_rows(lines, mark)), names) for mark in SEPARATORS if mark in text]
    for sheet in tables:
        if sheet.has_header:
            return sheet.lines(report)
    if suffix in (".csv", ".tsv"):
        for sheet in tables:
            if sheet.has_columns:
                return sheet.lines(report)
    typed = [_typed(place, line) for place, line in said]
    gaps = [not lines[line.place.number - 2].strip(SEPARATORS + " ") for line in typed]
    return [replace(line, after_gap=gap) for line, gap in zip(typed, gaps, strict=True)]


def _bare(line: str) -> str:
    """Without its comment."""
    return form("<comment>").split(line, maxsplit=1)[0]


def _typed(place: Place, line: str) -> Written:
    # A column of lines is saved in quotes, with empty cells beside it.
    if quoted := re.fullmatch(r'"((?:[^"]|"")*)"', line.strip(",; \t")):
        line = quoted[1].replace('""', '"')
    indent = len(line.expandtabs()) - len(line.expandtabs().lstrip())
    # A wide gap parts two things, as a tab does.
    parts = re.split(r"\t|\s{3,}", _bare(line).replace("**", "").strip())
    return Written(place, "\t".join(filter(None, map(one_line, parts))).rstrip(",;"), indent)


def _rows(lines: list[str], separator: str) -> Iterator[tuple[Place, Cells]]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 1
    for cells in reader:
        yield Place(start), cells
        start = reader.line_num + 1


def _tidied(rows: Iterable[tuple[Place, Cells]]) -> list[tuple[Place, Cells]]:
    tidy = []
    for place, typed in rows:
        cells = [one_line(cell.replace("**", "")) for cell in typed]
        if not is_header(cells):
            commented = form("<comment>").match("".join(cells))
            cells = [] if commented else [_bare(f"x{cell}")[1:].strip() for cell in cells]
            cells = [cell if any(map(str.isalnum, cell)) else "" for cell in cells]
        if any(cells):
            tidy.append((place, cells))
    return tidy
