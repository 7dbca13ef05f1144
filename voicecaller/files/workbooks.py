"""The rows of .xlsx, .xls and .ods files."""

import fnmatch
import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook

from voicecaller.files.tables import Row, TableError, rows_of

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
MOST_UNPACKED_BYTES = 50_000_000
# A sheet is held in memory from its first cell to its last, however little lies between.
MOST_CELLS_SPANNED = 2_000_000


def named_sheets(data: bytes) -> Iterator[tuple[str, list[Row]]]:
    """The rows of each sheet, with formulas as they were last worked out."""
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name)
            where = f" of sheet {name}" if len(book.sheet_names) > 1 else ""
            first = sheet.start[0] + 1 if sheet.start else 1
            yield (
                name,
                rows_of(
                    (f"row {number}{where}", list(map(_as_typed, values)))
                    for number, values in enumerate(sheet.to_python(), first)
                ),
            )
    except OverflowError:
        raise TableError(
            "A cell holds a date or a duration that is too long to be one. "
            "Clear it, or format it as a plain number."
        ) from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        raise TableError("It is damaged, has a password, or is not a workbook.") from None


def _as_typed(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise TableError(
                f"It unpacks to more than the limit, {MOST_UNPACKED_BYTES // 10**6} MB."
            )
        for parts, reach in (("xl/worksheets/*.xml", _xlsx_reach), ("content.xml", _ods_reach)):
            for name in fnmatch.filter(archive.namelist(), parts):
                rows, columns = reach(archive.read(name))
                if rows * columns > MOST_CELLS_SPANNED:
                    raise TableError(
                        f"It reaches row {rows:,} and column {columns:,}, past the limit of "
                        f"{MOST_CELLS_SPANNED:,} cells. Delete whatever lies far from the rest."
                    )


def _xlsx_reach(xml: bytes) -> tuple[int, int]:
    """The last row and column that hold anything. A cell that is only formatted closes at once."""
    places = re.findall(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>/]{0,200}>', xml)
    columns = (
        sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters)))
        for letters in {letters for letters, _ in places}
    )
    return max((int(row) for _, row in places), default=0), max(columns, default=0)


def _ods_reach(xml: bytes) -> tuple[int, int]:
    row = column = rows = columns = 0
    for tag in re.finditer(rb"<table:(?:covered-)?table(-row|-cell)?(?=[\s/>])([^<>]*)", xml):
        repeated = re.search(rb'-repeated="(\d{1,18})"', tag[2])
        count = int(repeated[1]) if repeated else 1
        if tag[1] == b"-cell":
            column += count
            if b"value-type" in tag[2]:
                rows, columns = max(rows, row), max(columns, column)
        else:
            row, column = row + count if tag[1] else 0, 0
    return rows, columns
