"""One card as somebody typed it, and its check."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from voicecaller.files.tables import TableError
from voicecaller.phrases.names import sayable
from voicecaller.printable import one_line
from voicecaller.rules.cards import Card, problem, square_names
from voicecaller.rules.layouts import DEFAULT, Layout

Grid = list[list[str]]

LONGEST_LABEL = 40
LABEL_HEADINGS = (
    *("card", "ticket", "label", "cardnumber", "cardno", "id", "name", "player"),
    *("cardid", "ticketnumber", "ticketno", "ticketid", "serial"),
)
_HOLDERS = ("player", "resident", "holder", "owner", "guest", "member", "customer")
PLAYER_HEADINGS = (*(who + name for who in _HOLDERS for name in ("", "name")), "fullname", "name")
_BLANK = re.compile(r"(?i)[\W_]*(free( ?space| ?square)?|x|n/?a|nan|null|none)?[\W_]*")
_NUMBER = re.compile(rf"(?i)(?:([{DEFAULT.letters}])[ -]?)?(\d{{1,9}})(?:[.,]0*)?")
_SCIENTIFIC = re.compile(r"(?i)\d([.,]\d{1,15})?e\+0\d")
_NUMBERED_LABEL = re.compile(r"(?i)(?:card|ticket)? ?#?(\d{1,40})(?:[.,]0{1,2})?")


@dataclass(frozen=True)
class TypedCard:
    place: str  # Such as "line 4".
    layout: Layout
    label: str | None  # None where the file has no place for one.
    cells: tuple[str, ...]  # Row by row, with the blanks or with none of them.
    player: str = ""

    @property
    def name(self) -> str:
        label = _label(self.label or "")
        return f"{_shortened(label)} ({self.place})" if label else f"at {self.place}"


@lru_cache(maxsize=1000)
def heading(text: str) -> str:
    """A column's or key's name, without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()


@lru_cache(maxsize=1000)
def ball_in(cell: str) -> int | None:
    match = _NUMBER.fullmatch(_in_digits(one_line(cell)))
    return int(match[2]) if match else None


def is_blank(cell: str) -> bool:
    return len(cell) <= LONGEST_LABEL and bool(_BLANK.fullmatch(cell))


def checked(typed: TypedCard) -> Card:
    label, layout = _label(typed.label or ""), typed.layout
    if not label:
        raise TableError("it has no label")
    if len(label) > LONGEST_LABEL:
        raise TableError(f"its label is longer than {LONGEST_LABEL} characters")
    if not sayable(label):
        raise TableError("its label has no letter or digit, so nobody could say it")
    names = square_names(layout)
    squares = []
    for index, cell in enumerate(map(one_line, _in_their_squares(layout, list(typed.cells)))):
        # "FREE" comes in many languages and pictures.
        is_free = index in layout.free_squares and not re.search(r"\d", cell)
        squares.append(0 if is_free else _number(cell, names[index], layout))
    player = one_line(typed.player)[:LONGEST_LABEL].rstrip()
    card = Card(label, tuple(squares), layout.name, None if _is_nobody(player) else player)
    if reason := problem(card):
        raise TableError(reason)
    return card


def turned(columns: Grid) -> Grid:
    """The rows. A column that is one short has left out its free square."""
    height = max(map(len, columns))
    full = [
        [*each[: height // 2], *[""] * (len(each) == height - 1), *each[height // 2 :]]
        for each in columns
    ]
    return [list(row) for row in zip_longest(*full, fillvalue="")]


def column_fit(layout: Layout, grid: Grid) -> float:
    """The share of the numbers that stand in their own columns."""
    placed = [
        at < layout.columns and any(ball in banding[at] for banding in layout.bandings)
        for cells in grid
        for at, ball in enumerate(map(ball_in, cells))
        if ball
    ]
    return sum(placed) / max(len(placed), 1)


def spread(layout: Layout, numbers: Sequence[str]) -> list[str]:
    """A ticket's row, from its numbers alone."""
    for banding in range(len(layout.bandings)):
        placed = {layout.column_of(ball_in(cell) or 0, banding): cell for cell in numbers}
        if len(placed) == len(numbers):
            return [placed.get(at, "") for at in range(layout.columns)]
    raise TableError(
        f"a row has one number at most in each column, so {', '.join(map(_shortened, numbers))} "
        "cannot be one. Give the numbers row by row"
    )


def _in_their_squares(layout: Layout, cells: list[str]) -> list[str]:
    width, per_row = layout.columns, layout.numbers_per_row
    if len(cells) == layout.numbers_per_card:
        if per_row:
            rows = (cells[at : at + per_row] for at in range(0, len(cells), per_row))
            return [cell for row in rows for cell in spread(layout, row)]
        for at in layout.free_squares:
            cells.insert(at, "")
    if len(cells) < layout.numbers_per_card:
        raise TableError(f"it has {len(cells)} numbers, not {layout.numbers_per_card}")
    if len(cells) != len(layout.squares):
        raise TableError(f"it has {len(cells)} squares, not {len(layout.squares)}")
    grid = [cells[at : at + width] for at in range(0, len(cells), width)]
    if layout.rows == width and column_fit(layout, grid) < 0.5 < column_fit(layout, turned(grid)):
        return [cell for row in turned(grid) for cell in row]  # It was typed column by column.
    return cells


def _is_nobody(player: str) -> bool:
    return heading(player) in ("", "na", "none", "null", "nobody", "spare")


def _label(text: str) -> str:
    label = one_line(text)
    number = _NUMBERED_LABEL.fullmatch(_in_digits(label))
    return str(int(number[1])) if number else label


def _number(cell: str, square: str, layout: Layout) -> int:
    if match := _NUMBER.fullmatch(_in_digits(cell)):
        if not match[1] or (layout.lettered and match[1].upper() == square[0]):
            return int(match[2])
        raise TableError(f"square {square} holds {cell!r}, which has the wrong letter")
    if is_blank(cell):
        return 0
    raise TableError(f"square {square} holds {_shortened(cell)!r}, which is not a ball's number")


def _in_digits(cell: str) -> str:
    """A spreadsheet may save 29 as 2.9E+01."""
    return str(float(cell.replace(",", "."))) if _SCIENTIFIC.fullmatch(cell) else cell


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_LABEL else f"{text[:LONGEST_LABEL]}..."
