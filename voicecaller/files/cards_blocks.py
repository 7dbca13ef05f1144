"""Cards typed as they look: a block of rows by a name, or several blocks side by side."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, pairwise
from operator import eq
from statistics import mode

from voicecaller.files.cards_captions import Caption, caption_of, is_a_person
from voicecaller.files.cards_naming import Band, caption_for, names_are_below
from voicecaller.files.cards_typed import (
    Grid,
    TypedCard,
    ball_in,
    column_fit,
    heading,
    is_blank,
    spread,
    turned,
)
from voicecaller.files.tables import Row, TableError
from voicecaller.files.text import notice
from voicecaller.rules.layouts import CARD_LAYOUTS, Layout

ROWS_SAMPLED = 60
GOOD_FIT = 0.7  # The share of a block's numbers that must be in their columns, to tell its game.
FEWEST_NUMBERS = 6  # In a card, however faulty.
_LETTERS = {layout.letters.lower() for layout in CARD_LAYOUTS.values() if layout.lettered}
_COLOURS = {colour for layout in CARD_LAYOUTS.values() for colour in layout.column_colours}
_BAND = re.compile(r"\d\d? ?[-\u2013] ?\d\d?|\d0'?s")  # "10-19" or "10s".


def read_blocks(rows: Sequence[Row]) -> Iterator[TypedCard]:
    bands = _bands(rows)
    below = bool(bands) and names_are_below(bands)
    for band in bands:
        blocks, holder = _blocks(band.rows), ""
        for at, columns in enumerate(blocks):
            # A name may start further left than its block.
            start = blocks[at - 1][-1] + 1 if at else 0
            stop = columns[-1] + 1 if at + 1 < len(blocks) else None
            caption = caption_for(band, slice(start, stop), below)
            if caption.label:
                is_person = caption.stated or is_a_person(caption.name)
                holder = caption.name if is_person and not caption.number else ""
            stack = list(_stack(band.rows, columns))
            for card in stack:
                if card.label is None and caption.label and card is stack[-1 if below else 0]:
                    yield replace(card, label=caption.label, player=caption.player)
                elif card.label is None and holder:
                    notice(f"The card at {card.place} has no name, so it is taken as {holder}'s.")
                    yield replace(card, player=holder)
                else:
                    yield card


def resembles_cards(rows: Sequence[Row]) -> bool:
    """Whether some block is meant for a card, as a table of scores or prizes is not."""
    for band in _bands(rows):
        for columns in _blocks(band.rows):
            grid, _ = _grid(band.rows[:ROWS_SAMPLED], columns)
            balls = {ball_in(cell) for cells in grid for cell in cells} - {None, 0}
            if len(balls) >= FEWEST_NUMBERS and _evident_layout(grid):
                return True
    return False


def _bands(rows: Sequence[Row]) -> list[Band]:
    bands: list[Band] = []
    words: list[Row] = []
    for holds_squares, run in groupby(_without_headings(rows), _holds_squares):
        if holds_squares:
            bands.append(Band(words, list(run)))
        else:
            words = list(run)
            if bands:
                bands[-1].below = words
    return bands


def _without_headings(rows: Sequence[Row]) -> Iterator[Row]:
    after_gap, counter = False, None
    for row in rows:
        after_gap |= row.after_gap
        if _says_something(row):
            # A column that only counts the rows is no part of a card.
            cells = [
                cell for at, cell in enumerate(row.cells) if at != counter or ball_in(cell) is None
            ]
            yield replace(row, cells=cells, after_gap=after_gap)
            after_gap = False
        elif "row" in (headings := list(map(heading, row.cells))):
            counter = headings.index("row")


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
    if re.match(r"#(?!\d)", row.cells[0]):  # A comment, or a heading in Markdown.
        caption = caption_of(row.cells)
        if not caption.name:
            return bool(caption.number)
        return caption.may_be_a_person and bool(caption.number or is_a_person(caption.name))
    return bool(words) and not is_heading


def _holds_squares(row: Row) -> bool:
    """A mistyped square must not turn its row into a name, nor a date a title into squares."""
    numbers = [at for at, cell in enumerate(row.cells) if ball_in(cell) in range(1, 100)]
    has_year = any((ball_in(cell) or 0) > 999 for cell in row.cells)
    if len(numbers) < 2 + has_year:
        return False
    words = [cell for cell in row.cells[numbers[0] :] if ball_in(cell) is None]
    if len(numbers) == 2:  # "Table 1 card 2", or "1" and "2" over two blocks.
        before = [row.cells[at - 1] if at else "" for at in numbers]
        if numbers[1] - numbers[0] > 2 or all(len(word) > 3 and word.isalpha() for word in before):
            return False
    return sum(not is_blank(cell) for cell in words) * 2 <= len(numbers)


def _blocks(rows: list[Row]) -> list[list[int]]:
    """The columns of each block. An empty column parts them, since no card has one."""
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    # Where each square is several merged cells, it takes a wider gap.
    square = mode(after - before for before, after in pairwise(used))
    narrowest = min(layout.columns for layout in CARD_LAYOUTS.values())
    blocks = [used[:1]]
    for before, at in pairwise(used):
        # What is too narrow for a card is a name or a fault, and stays with the next block.
        if at - before > square and len(blocks[-1]) >= narrowest:
            blocks.append([])
        blocks[-1].append(at)
    numbered = {at for row in rows for at, cell in enumerate(row.cells) if ball_in(cell)}
    return [columns for columns in blocks if numbered.intersection(columns)]


def _cells(row: Row, columns: list[int]) -> list[str]:
    return [row.cells[at] for at in columns if at < len(row.cells)]


def _grid(rows: list[Row], columns: list[int]) -> tuple[Grid, list[str]]:
    """The squares, and what stands beside each row of them."""
    grid = [cells for row in rows if any(cells := _cells(row, columns))]
    if not grid or not _starts_with_names(grid):
        return grid, [""] * len(grid)
    beside, grid = [cells[0] for cells in grid], [cells[1:] for cells in grid]
    if heading("".join(beside)) in _LETTERS:  # Each column was typed as a row.
        return turned(grid), [""] * len(grid)
    return grid, beside


def _stack(band: list[Row], columns: list[int]) -> Iterator[TypedCard]:
    """The cards of blocks that follow one another with no name between."""
    rows = [row for row in band if any(_cells(row, columns))]
    grid, beside = _grid(rows, columns)
    evident = _evident_layout(grid)
    layout = evident or max(CARD_LAYOUTS.values(), key=lambda layout: _fit(layout, grid))
    width = max(map(len, grid))
    has_its_width = evident or width in (layout.columns, layout.numbers_per_row)
    if len(grid) % layout.rows or len(grid) != len(rows) or not has_its_width:
        shapes = [f"{each.rows} rows of {each.columns}" for each in CARD_LAYOUTS.values()]
        fault = f" of {width} squares, but a card has {', '.join(shapes[:-1])} or {shapes[-1]}"
        if evident and len(rows) % layout.rows:
            fault = f", but its numbers are those of {layout.title}, where a card has {layout.rows}"
        elif evident:
            fault = f", but not each has the {layout.columns} squares of {layout.title}"
        elif len(grid) % layout.rows == 0 == width % layout.columns:
            fault += ". Leave an empty column between cards"
        raise TableError(f"The block at {rows[0].place} has {len(rows)} rows{fault}.")
    for top in range(0, len(grid), layout.rows):
        cells = [
            cell
            for row in range(layout.rows)
            for cell in _squares(layout, row, grid[top + row], rows[top + row].place)
        ]
        captions = (caption_of([name]) for name in beside[top : top + layout.rows] if name)
        caption = next((each for each in captions if each.label), Caption())
        yield TypedCard(rows[top].place, layout, caption.label or None, (*cells,), caption.player)


def _evident_layout(grid: Grid) -> Layout | None:
    """The game whose columns the numbers keep to, whatever the shape of the block."""
    sample = grid[:ROWS_SAMPLED]

    def fit(layout: Layout) -> float:
        rows = list(sample)
        for at, row in enumerate(sample):
            with suppress(TableError):
                rows[at] = _squares(layout, at % layout.rows, row, "")
        if not layout.numbers_per_row and len(rows) == layout.rows:
            return max(column_fit(layout, rows), column_fit(layout, turned(rows)))
        # Five numbers of almost any row can be spread over a ticket's nine columns.
        return column_fit(layout, rows) - 0.25 * (bool(layout.numbers_per_row) and rows != sample)

    fits = {layout: fit(layout) for layout in CARD_LAYOUTS.values()}
    layout = max(fits, key=lambda layout: fits[layout] + _fit(layout, grid))
    return layout if fits[layout] >= GOOD_FIT else None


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
        try:
            return spread(layout, cells)
        except TableError as error:
            raise TableError(f"On {place}, {error}.") from None
    if any(map(ball_in, cells[width:])):
        raise TableError(
            f"There are more than {width} squares on {place}. Leave an empty column between cards."
        )
    return (cells + [""] * width)[:width]
