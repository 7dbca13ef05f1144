"""Cards as a table, one to a row: written plainly, and read as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from voicecaller.files.cards_typed import LABEL_HEADINGS, CardFileError, TypedCard, heading
from voicecaller.rules.cards import CENTRE, Card, square_names
from voicecaller.rules.games import NINETY, SEVENTY_FIVE, Game

SEPARATORS = ",;\t| "
ROWS_SAMPLED = 200
MOST_LINES = 100_000
FEWEST_NUMBERS = 10  # A row with this many is a card, however faulty, and never a title.
MOST_TICKET_NUMBERS = 20  # Between a ticket's 15 and a card's 24.
# A spreadsheet runs a cell that starts with = + - or @, unless an apostrophe comes first.
_NEEDS_APOSTROPHE = r"[=+\-@'\uff1d\uff0b\uff0d\uff20]"
_HEADINGS = {game: list(map(heading, square_names(game))) for game in (SEVENTY_FIVE, NINETY)}


@dataclass(frozen=True)
class _Columns:
    game: Game
    label: int | None
    squares: Sequence[int | None]
    width: int  # Cells beyond this belong to no column.


def write_csv(cards: Sequence[Card]) -> bytes:
    game = cards[0].layout
    text = io.StringIO()
    csv.writer(text).writerow(["card", *square_names(game)])
    for card in cards:
        label = f"'{card.label}" if re.match(_NEEDS_APOSTROPHE, card.label) else card.label
        # Where the separator is a semicolon, an unquoted one would start a new cell.
        writer = csv.writer(text, quoting=csv.QUOTE_ALL if ";" in label else csv.QUOTE_MINIMAL)
        blank = "FREE" if game.lettered else ""
        writer.writerow([label, *(number or blank for number in card.squares)])
    # Excel needs the byte-order mark to show accents.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def read_csv(text: str) -> Iterator[TypedCard]:
    if text.count("\n") > MOST_LINES:
        raise CardFileError(f"It has more than {MOST_LINES:,} lines, which is the limit.")
    columns = None
    count = 0
    for line, row in _rows(text, max(SEPARATORS, key=lambda mark: _fit(text, mark))):
        if headed := _header(row, line):
            columns = headed
            continue
        if columns is None and _count_numbers(row) >= FEWEST_NUMBERS:
            columns = _columns_by_width(row)
        if columns is not None and not _is_note(row):
            count += 1
            yield _typed(row, line, columns, count)
    if columns is None and text.strip():
        raise CardFileError(
            "It has no row of cards. Type one card to a row, under the header "
            "card,B1,I1,N1,G1,O1,B2 and so on, or for 90-ball card,R1C1,R1C2 and so on."
        )


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything, with the line on which it starts."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if any(cells := [_unescaped(cell.strip()) for cell in row]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise CardFileError(f"Line {line} has a huge cell, or a quote that never closes.") from None


def _unescaped(cell: str) -> str:
    """Without the marks that keep a cell as text: 'cell and ="cell"."""
    if cell.startswith(("'", "=")):
        match = re.fullmatch(rf"""'({_NEEDS_APOSTROPHE}.*|\d+)|="(\d+)\"""", cell)
        return (match[1] or match[2]) if match else cell
    return cell


def _fit(text: str, separator: str) -> int:
    """How many cells look like squares or their headings when split this way."""
    try:
        rows = [row for _, row in islice(_rows(text, separator), ROWS_SAMPLED)]
    except CardFileError:
        return 0
    return sum(
        bool(re.fullmatch(r"(?i)([BINGO]|R\dC)?[ -]?\d+([.,]0+)?", cell))
        for row in rows
        for cell in row
    )


def _count_numbers(cells: Sequence[str]) -> int:
    return sum(bool(re.search(r"\d", cell)) for cell in cells)


def _header(row: list[str], line: int) -> _Columns | None:
    names = list(map(heading, row))
    for game, wanted in _HEADINGS.items():
        # B1 to B5 may also be balls, so half of the names must be there.
        if len(set(names) & set(wanted)) < len(wanted) // 2:
            continue
        for index, (name, shown) in enumerate(zip(wanted, square_names(game), strict=True)):
            if names.count(name) > 1:
                raise CardFileError(f"The header on line {line} has column {shown} twice.")
            if name not in names and not (game.lettered and index == CENTRE):
                raise CardFileError(f"The header on line {line} has no column {shown}.")
        squares = [names.index(name) if name in names else None for name in wanted]
        first = min(at for at in squares if at is not None)
        labels = [names.index(name) for name in LABEL_HEADINGS if name in names]
        labels += [at for at in range(first) if names[at]] + list(range(first))[-1:]
        width = max(at for at, name in enumerate(names) if name) + 1
        return _Columns(game, labels[0] if labels else None, squares, width)
    return None


def _columns_by_width(row: list[str]) -> _Columns:
    """With no header, a label comes first. Spreadsheets pad rows, so only numbers are counted."""
    game = SEVENTY_FIVE if _count_numbers(row) > MOST_TICKET_NUMBERS else NINETY
    label = next(at for at, cell in enumerate(row) if cell)
    width = label + 1 + game.rows * game.columns
    return _Columns(game, label, range(label + 1, width), width)


def _is_note(row: list[str]) -> bool:
    """A comment, rule or sentence. A short label alone is a card whose numbers are missing."""
    cells = list(filter(None, row))
    if len(re.findall(r"\d+", " ".join(cells))) >= FEWEST_NUMBERS:
        return False
    if re.match(r"#(?!\d)", cells[0]) or not any(map(heading, cells)):
        return True
    is_sentence = ":" in cells[0] or len(cells[0].split()) > 2
    return is_sentence and not any(cell.isdigit() for cell in cells)


def _typed(row: list[str], line: int, columns: _Columns, count: int) -> TypedCard:
    def cell(at: int | None) -> str:
        return row[at] if at is not None and at < len(row) else ""

    label = str(count) if columns.label is None else cell(columns.label)
    surplus = [cell for cell in row[columns.width :] if cell.isdigit()]
    return TypedCard(f"line {line}", columns.game, label, (*map(cell, columns.squares), *surplus))
