"""Cards typed as plain lists: a line holds a name and all the numbers, with no blanks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from voicecaller.files.cards_captions import Caption, caption_of
from voicecaller.files.cards_typed import (
    LABEL_HEADINGS,
    PLAYER_HEADINGS,
    TypedCard,
    ball_in,
    heading,
)
from voicecaller.files.tables import Row
from voicecaller.rules.layouts import DEFAULT, LAYOUTS, Layout

ROWS_SAMPLED = 500
FEWEST_NUMBERS = 4  # A line with fewer is a name or a note.
# A list of a smaller card's numbers could as well be one row of several cards.
_LISTED = (DEFAULT, LAYOUTS["90"])


def unpacked(row: Row) -> Row:
    """With one number to a cell, and the free square in one cell however many words it has."""
    if len(re.findall(r"\d+", " ".join(row.cells))) < FEWEST_NUMBERS:
        return row
    cells = [part for cell in row.cells for part in _parts(cell)]
    numbers = [at for at, cell in enumerate(cells) if ball_in(cell)]
    for before, after in zip(numbers[-2::-1], numbers[::-1], strict=False):
        words = cells[before + 1 : after]
        # A ticket's blanks are alike, or empty.
        if len(set(words)) > 1 and all(words) and re.fullmatch(r"\D*[^\W\d_xX]\D*", "".join(words)):
            cells[before + 1 : after] = [" ".join(words)]
    return replace(row, cells=cells)


def _parts(cell: str) -> list[str]:
    name, colon, rest = cell.rpartition(": ")
    words = re.split(r"[\s,;/|]+", rest.strip())
    numerals = [word for word in words if re.search(r"\d", word)]
    is_date = len(numerals) == 3 and "/" in rest
    is_list = len(numerals) > 2 or (numerals == words and (colon or " / " in rest))
    if is_list and not is_date and all(ball_in(word) in range(100) for word in numerals):
        return [name + ":"] * bool(colon) + words
    return [cell]


def has_lists(rows: Sequence[Row]) -> bool:
    runs = [run for row in rows[:ROWS_SAMPLED] if len(run := _run(row)) >= FEWEST_NUMBERS]
    whole = [run for run in runs if abs(len(run) - _layout(run).numbers_per_card) <= 1]
    return len(whole) * 2 > len(runs)


def read_lists(rows: Sequence[Row]) -> Iterator[TypedCard]:
    above = Caption()
    for row in rows:
        run = _run(row)
        numbers = [row.cells[at] for at in run]
        if _is_header(row, numbers):
            above = Caption()
        elif sum(bool(ball_in(cell)) for cell in row.cells) < FEWEST_NUMBERS:
            above = caption_of(row.cells)
        else:
            layout, number = _layout(run), ""
            before, after = row.cells[: run[0]], row.cells[run[-1] + 1 :]
            has_centre = layout.free_squares and run[-1] - run[0] >= len(run)
            if len(run) == layout.numbers_per_card + 1 and (has_centre or not layout.free_squares):
                number = numbers.pop(0)
            elif before and before[0].isdigit():
                number = before.pop(0)
            caption = caption_of([*before, "", *after])
            caption = caption if caption.label or not above.may_be_a_person else above
            caption = replace(caption, number=number or caption.number)
            yield TypedCard(row.place, layout, caption.label or None, (*numbers,), caption.player)


def _is_header(row: Row, numbers: list[str]) -> bool:
    counts = len(numbers) > 1 and list(map(ball_in, numbers)) == [*range(1, len(numbers) + 1)]
    names = {*LABEL_HEADINGS, *PLAYER_HEADINGS}.intersection(map(heading, row.cells))
    return counts or (bool(names) and not numbers and len(row.cells) > FEWEST_NUMBERS)


def _run(row: Row) -> list[int]:
    """The longest run of numbers. A stroke between rows or the free square does not end it."""
    runs: list[list[int]] = [[]]
    for at, cell in enumerate(row.cells):
        if ball_in(cell) in range(1, 100):
            runs[-1].append(at)
        elif cell not in ("/", "|", ";") and len(runs[-1]) - DEFAULT.free_squares[0] not in (0, 1):
            runs.append([])
    return max(runs, key=len)


def _layout(run: list[int]) -> Layout:
    return min(_LISTED, key=lambda layout: abs(layout.numbers_per_card - len(run)))
