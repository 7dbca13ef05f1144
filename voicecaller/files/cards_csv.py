"""Cards as a table, one to a row: written plainly, and read as spreadsheets save them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voicecaller.files.cards_typed import (
    LABEL_HEADINGS,
    PLAYER_HEADINGS,
    TypedCard,
    ball_in,
    heading,
)
from voicecaller.files.tables import Row, TableError, csv_bytes
from voicecaller.rules.cards import Card, square_names
from voicecaller.rules.layouts import CARD_LAYOUTS, Layout

ROWS_SAMPLED = 500
FEWEST_NUMBERS = 10  # A row with this many is a card, however faulty, and never a title.
GOOD_FIT = 0.6  # The share of a row's numbers that must be in their columns, to tell its game.
_HEADINGS = {layout: list(map(heading, square_names(layout))) for layout in CARD_LAYOUTS.values()}


@dataclass(frozen=True)
class _Columns:
    layout: Layout
    label: int | None
    squares: Sequence[int | None]
    width: int  # Cells beyond this belong to no column.
    player: int | None = None


def write_csv(cards: Sequence[Card]) -> bytes:
    layout = cards[0].layout
    named = any(card.player for card in cards)
    blank = "FREE" if layout.free_squares else ""
    rows: list[list[str | int]] = [["card", *square_names(layout), *["player"] * named]]
    for card in cards:
        squares = [square or blank for row in card.written_rows for square in row]
        rows.append([card.label, *squares, *[card.player or ""] * named])
    return csv_bytes(rows)


def has_a_card_to_a_row(rows: Sequence[Row]) -> bool:
    return any(_header(row) or _unheaded(row)[0] >= GOOD_FIT for row in rows[:ROWS_SAMPLED])


def read_rows(rows: Sequence[Row]) -> Iterator[TypedCard]:
    columns = None
    for row in rows:
        if headed := _header(row):
            columns = headed
            continue
        if columns is None:
            fit, guess = _unheaded(row)
            numbered = sum(bool(re.search(r"\d", cell)) for cell in row.cells)
            columns = guess if fit >= GOOD_FIT or numbered >= FEWEST_NUMBERS else None
        if columns is not None and not _is_note(row.cells, columns.layout):
            yield _typed(row, columns)


def _header(row: Row) -> _Columns | None:
    names = list(map(heading, row.cells))
    given = set(names)
    # A small card's names are also some of a ticket's.
    layout, wanted = min(_HEADINGS.items(), key=lambda each: len(given ^ set(each[1])))
    # B1 to B5 may also be balls, so half of the names must be there.
    if len(given.intersection(wanted)) < len(wanted) // 2:
        return None
    for index, (name, shown) in enumerate(zip(wanted, square_names(layout), strict=True)):
        if names.count(name) > 1:
            raise TableError(f"The header on {row.place} has column {shown} twice.")
        if name not in names and index not in layout.free_squares:
            raise TableError(f"The header on {row.place} has no column {shown}.")
    squares = [names.index(name) if name in names else None for name in wanted]
    first = min(at for at in squares if at is not None)
    labels = [names.index(name) for name in LABEL_HEADINGS if name in names]
    labels += [at for at in range(first) if names[at]] + list(range(first))[-1:]
    label = labels[0] if labels else None
    # A "name" that is the label may be the card's own.
    players = [at for at, name in enumerate(names) if name in PLAYER_HEADINGS]
    players = [at for at in players if at != label or names[at] == "player"]
    player = min(players, key=lambda at: PLAYER_HEADINGS.index(names[at]), default=None)
    width = max(at for at, name in enumerate(names) if name) + 1
    return _Columns(layout, label, squares, width, player)


def _unheaded(row: Row) -> tuple[float, _Columns]:
    """With no header, a label comes first. Gives the game whose columns suit the row best."""
    label = next(at for at, cell in enumerate(row.cells) if cell)
    balls = list(map(ball_in, row.cells[label + 1 :]))

    def fit(layout: Layout) -> float:
        placed = sum(
            any(ball in banding[at % layout.columns] for banding in layout.bandings)
            for at, ball in zip(layout.squares, balls, strict=False)
        )
        return placed / max(layout.numbers_per_card, sum(map(bool, balls)))

    layout = max(CARD_LAYOUTS.values(), key=fit)
    width = label + 1 + len(layout.squares)
    return fit(layout), _Columns(layout, label, range(label + 1, width), width)


def _is_note(row: list[str], layout: Layout) -> bool:
    """A comment, rule or sentence. A short label alone is a card whose numbers are missing."""
    cells = list(filter(None, row))
    if len(re.findall(r"\d+", " ".join(cells))) >= min(FEWEST_NUMBERS, layout.numbers_per_card):
        return False
    if re.match(r"#(?!\d)", cells[0]) or not any(map(heading, cells)):
        return True
    is_sentence = ":" in cells[0] or len(cells[0].split()) > 2
    return is_sentence and not any(cell.isdigit() for cell in cells)


def _typed(row: Row, columns: _Columns) -> TypedCard:
    def cell(at: int | None) -> str:
        return row.cells[at] if at is not None and at < len(row.cells) else ""

    label = None if columns.label is None else cell(columns.label)
    surplus = [cell for cell in row.cells[columns.width :] if cell.isdigit()]
    cells = (*map(cell, columns.squares), *surplus)
    return TypedCard(row.place, columns.layout, label, cells, cell(columns.player))
