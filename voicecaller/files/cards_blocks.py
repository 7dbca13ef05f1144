"""Cards typed as they look: a block of rows under a name, or several blocks side by side."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from operator import eq

from voicecaller.files.cards_typed import TypedCard, ball_in, heading, is_blank
from voicecaller.files.tables import Row, TableError
from voicecaller.files.text import notice
from voicecaller.rules.layouts import CARD_LAYOUTS, Layout

Grid = list[list[str]]

ROWS_SAMPLED = 60
_LETTERS = {layout.letters.lower() for layout in CARD_LAYOUTS.values() if layout.lettered}
_COLOURS = {colour for layout in CARD_LAYOUTS.values() for colour in layout.column_colours}
_BAND = re.compile(r"\d\d? ?[-\u2013] ?\d\d?|\d0'?s")  # "10-19" or "10s".
_NUMBER_AND_NAME = re.compile(r"(?i)(?:card|ticket) ?#?(\d{1,40}) ?[:,(\u2013-] ?(\D.*?)\)?")


def read_blocks(rows: Sequence[Row]) -> Iterator[TypedCard]:
    above, passed_over = None, False
    for holds_squares, run in groupby(filter(_says_something, rows), _holds_squares):
        band = list(run)
        if not holds_squares:
            above, passed_over = band[-1], len(band) > 1
            continue
        if above and passed_over:
            notice(f"The card at {band[0].place} takes its name from {above.place}, the nearest.")
        spans = _spans(band)
        for at, span in enumerate(spans):
            # A name may start further left than its block.
            start = spans[at - 1].stop if at else 0
            stop = span.stop if at + 1 < len(spans) else None
            name = " ".join(filter(None, above.cells[start:stop])) if above else ""
            yield from _stack(band, span, name)


def _says_something(row: Row) -> bool:
    """It is not a rule, a comment, or the heading of a card's columns."""
    words = [word for word in map(heading, row.cells) if word]
    text = "".join(words)
    is_heading = (
        any(not text.replace(letters, "") or set(letters) <= set(words) for letters in _LETTERS)
        or len(_COLOURS.intersection(words)) > 2
        or sum(bool(_BAND.fullmatch(cell)) for cell in row.cells) > 2
        or text == "123456789"
    )
    return bool(words) and not is_heading and not re.match(r"#(?!\d)", row.cells[0])


def _holds_squares(row: Row) -> bool:
    """A mistyped square must not turn its row into a name, nor a date a title into squares."""
    numbers = [at for at, cell in enumerate(row.cells) if ball_in(cell) in range(1, 100)]
    has_year = any((ball_in(cell) or 0) > 999 for cell in row.cells)
    if len(numbers) < 2 + has_year:
        return False
    words = [cell for cell in row.cells[numbers[0] :] if ball_in(cell) is None]
    return sum(not is_blank(cell) for cell in words) * 2 <= len(numbers) and not (
        # "Card 1   Card 2", or "1" and "2" over two blocks.
        len(numbers) == 2 and numbers[1] - numbers[0] > 2
    )


def _spans(band: list[Row]) -> list[slice]:
    """The columns of each block. An empty column parts them, since no card has one."""
    used = sorted({at for row in band for at, cell in enumerate(row.cells) if cell})
    runs = ([at for _, at in run] for _, run in groupby(enumerate(used), lambda e: e[1] - e[0]))
    spans: list[slice] = []
    narrowest = min(layout.columns for layout in CARD_LAYOUTS.values())
    for run in runs:
        # What is too narrow for a card is a name or a fault, and stays with the next block.
        narrow = spans and spans[-1].stop - spans[-1].start < narrowest
        spans.append(slice(spans.pop().start if narrow else run[0], run[-1] + 1))
    has_numbers = [any(any(map(ball_in, row.cells[span])) for row in band) for span in spans]
    return [span for span, numbered in zip(spans, has_numbers, strict=True) if numbered]


def _stack(band: list[Row], span: slice, name: str) -> Iterator[TypedCard]:
    """The cards of blocks that follow one another with no name between."""
    rows = [row for row in band if any(row.cells[span])]
    grid = [row.cells[span] for row in rows]
    beside = [""] * len(grid)
    if _starts_with_names(grid):
        beside, grid = [cells[0] for cells in grid], [cells[1:] for cells in grid]
        if heading("".join(beside)) in _LETTERS:  # Each column was typed as a row.
            beside, grid = [""] * len(grid), _turned(grid)
    layout = max(CARD_LAYOUTS.values(), key=lambda layout: _fit(layout, grid))
    if len(grid) % layout.rows or len(grid) != len(rows):
        raise TableError(
            f"The block at {rows[0].place} has {len(rows)} rows, but a {layout.title} "
            f"{layout.card_noun} has {layout.rows} rows of {layout.columns} squares."
        )
    for top in range(0, len(grid), layout.rows):
        cells = [
            cell
            for row in range(layout.rows)
            for cell in _squares(layout, row, grid[top + row], rows[top + row].place)
        ]
        label = next(filter(heading, beside[top : top + layout.rows]), "" if top else name)
        label = re.sub(r"(?i)^(?:name|player|label) ?: ?|[ :]+$", "", label)
        both = _NUMBER_AND_NAME.fullmatch(label)
        label, player = both.groups() if both else (label, "")
        yield TypedCard(rows[top].place, layout, label or None, tuple(cells), player)


def _starts_with_names(grid: Grid) -> bool:
    """Whether the first column names the cards. It may do so by number."""
    first = {cells[0] for cells in grid if cells[0]}
    if not any(map(ball_in, first)):
        return True
    if len(first) > len(grid) / min(layout.rows for layout in CARD_LAYOUTS.values()):
        return False
    whole, rest = (
        max(_fit(layout, [cells[start:] for cells in grid]) for layout in CARD_LAYOUTS.values())
        for start in (0, 1)
    )
    return rest > whole


def _turned(columns: Grid) -> Grid:
    height = max(map(len, columns))
    for column in columns:
        if len(column) == height - 1:
            column.insert(height // 2, "")
    return [list(row) for row in zip_longest(*columns, fillvalue="")]


def _free_in_row(layout: Layout, row: int) -> list[int]:
    return [at % layout.columns for at in layout.free_squares if at // layout.columns == row]


def _fit(layout: Layout, grid: Grid) -> float:
    """Mostly, whether the rows hold as many numbers as the game's do."""
    full = layout.numbers_per_row or layout.columns
    counts = [sum(bool(ball_in(cell)) for cell in cells) for cells in grid[:ROWS_SAMPLED]]
    wanted = [full - len(_free_in_row(layout, at % layout.rows)) for at in range(len(counts))]
    right = sum(map(eq, counts, wanted)) / len(counts)
    whole_cards = len(grid) % layout.rows == 0
    return right + 0.3 * whole_cards + 0.15 * (max(map(len, grid)) == layout.columns)


def _squares(layout: Layout, row: int, cells: list[str], place: str) -> list[str]:
    """One cell to a square. Where spaces part the numbers, blank squares leave no trace."""
    width = layout.columns
    numbers = [cell for cell in cells if not is_blank(cell) and ball_in(cell) != 0]
    free = _free_in_row(layout, row)
    if free and len(numbers) + len(free) == width:
        for at in free:
            numbers.insert(at, "")
        return numbers
    if layout.numbers_per_row == len(numbers) == len(cells):
        balls = [ball_in(cell) or 0 for cell in cells]
        for banding in range(len(layout.bandings)):
            columns = [layout.column_of(ball, banding) for ball in balls]
            if len(set(columns)) == len(columns):
                placed = dict(zip(columns, cells, strict=True))
                return [placed.get(at, "") for at in range(width)]
    if any(map(ball_in, cells[width:])):
        raise TableError(
            f"There are more than {width} squares on {place}. Leave an empty column between cards."
        )
    return (cells + [""] * width)[:width]
