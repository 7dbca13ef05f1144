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
from voicecaller.files.tables import Row, TableError
from voicecaller.rules.layouts import CARD_LAYOUTS, DEFAULT, LAYOUTS, Layout

ROWS_SAMPLED = 500
FEWEST_NUMBERS = 4  # A line with fewer is a name or a note.
# A list of a smaller card's numbers could as well be one row of several cards.
_LISTED = (DEFAULT, LAYOUTS["90"])
_WHICH_ROW = (
    r"top|middle|centre|center|bottom|first|second|third|fourth|fifth|last|\d(?:st|nd|rd|th)"
)
_ROW_HEADING = re.compile(
    rf"(?i)(?:(?:row|line) ?[1-5]|(?:{_WHICH_ROW})(?: row| line)?"
    rf"|(?:column |col |under )?([{DEFAULT.letters}])(?: column| col|'?s)?)(?: ?[:.)=-])?(?: |$)"
)


def unpacked(row: Row) -> Row:
    """With one number to a cell, and the free square in one cell however many words it has."""
    if len(re.findall(r"\d+", " ".join(row.cells))) < FEWEST_NUMBERS:
        return row
    cells = _without_row_heading([part for cell in row.cells for part in _parts(cell)])
    numbers = [at for at, cell in enumerate(cells) if ball_in(cell)]
    for before, after in zip(numbers[-2::-1], numbers[::-1], strict=False):
        words = cells[before + 1 : after]
        # A ticket's blanks are alike, or empty.
        if len(set(words)) > 1 and all(words) and re.fullmatch(r"\D*[^\W\d_xX]\D*", "".join(words)):
            cells[before + 1 : after] = [" ".join(words)]
    return replace(row, cells=cells)


def _without_row_heading(cells: list[str]) -> list[str]:
    """ "Top line:" says nothing, and "B column:" no more than its letter."""
    if len(re.findall(r"\d+", " ".join(cells))) > DEFAULT.columns + 1:
        return cells
    for length in (3, 2, 1):
        text = " ".join(cells[:length])
        if match := _ROW_HEADING.match(text):
            rest = text[match.end() :]  # Commas may part only the numbers.
            if not rest or (length == 1 and ball_in(rest)):
                return [*filter(None, (match[1], rest)), *cells[length:]]
    return cells


def _parts(cell: str) -> list[str]:
    name, colon, rest = cell.rpartition(": ")
    is_dashed = re.fullmatch(r"\w+(-\w+){3,}", rest.strip())  # A date has fewer dashes.
    words = re.split("-" if is_dashed else r"[\s,;/|]+", rest.strip())
    numerals = [word for word in words if re.search(r"\d", word)]
    is_date = len(numerals) == 3 and "/" in rest
    is_list = len(numerals) > 2 or (numerals == words and (colon or " / " in rest))
    if is_list and not is_date and all(ball_in(word) in range(100) for word in numerals):
        return [name + ":"] * bool(colon) + words
    return [cell]


def has_lists(rows: Sequence[Row]) -> bool:
    games = _games(rows)
    runs = [run for row in rows[:ROWS_SAMPLED] if len(run := _run(row)) >= FEWEST_NUMBERS]
    whole = [run for run in runs if abs(len(run) - _layout(run, games).numbers_per_card) <= 1]
    return len(whole) * 2 > len(runs)


def read_lists(rows: Sequence[Row]) -> Iterator[TypedCard]:
    above, header, games = Caption(), list[str](), _games(rows)
    for row in rows:
        run = _run(row)
        numbers = [row.cells[at] for at in run]
        if _is_header(row, numbers):
            above, header = Caption(), row.cells
            if (order := _numbered_headings(row)) != sorted(order):
                raise TableError(f"The columns on {row.place} are out of order. Sort them.")
        elif sum(bool(ball_in(cell)) for cell in row.cells) < FEWEST_NUMBERS:
            above = caption_of(row.cells)
        else:
            layout, number = _layout(run, games), ""
            before, after = row.cells[: run[0]], row.cells[run[-1] + 1 :]
            has_centre = layout.free_squares and run[-1] - run[0] >= len(run)
            if len(run) == layout.numbers_per_card + 1 and (has_centre or not layout.free_squares):
                number = numbers.pop(0)
            elif before and before[0].isdigit():
                number = before.pop(0)
            if header and not any(map(_heads_names, header)):
                after = []  # The header says that it is something else.
            caption = caption_of(_under_name(header, row, run) or [*before, "", *after])
            caption = caption if caption.label or not above.may_be_a_person else above
            caption = replace(caption, number=number or caption.number)
            yield TypedCard(row.place, layout, caption.label or None, (*numbers,), caption.player)


def _is_header(row: Row, numbers: list[str]) -> bool:
    counts = len(numbers) > 1 and list(map(ball_in, numbers)) == [*range(1, len(numbers) + 1)]
    names = any(heading(cell) in LABEL_HEADINGS or _heads_names(cell) for cell in row.cells)
    if counts or len(_numbered_headings(row)) > 2:
        return True
    return names and not numbers and len(row.cells) > FEWEST_NUMBERS


def _numbered_headings(row: Row) -> list[int]:
    """Of "Row 1, Row 2" or "Number 1, Number 2". "N31" may be a ball."""
    found = (
        re.fullmatch(r"(row|line|number|num|no|n)(\d\d?)", heading(cell)) for cell in row.cells
    )
    return [int(match[2]) for match in found if match and int(match[2]) <= len(DEFAULT.squares)]


def _heads_names(cell: str) -> bool:
    return heading(cell) in PLAYER_HEADINGS or bool(re.search(r"(?i)\b(sur)?name\b(?!:)", cell))


def _under_name(header: list[str], row: Row, run: list[int]) -> list[str]:
    """The cells that the header says are a name, if they come before the numbers."""
    pairs = zip(header, row.cells[: run[0]], strict=False)
    return [cell for head, cell in pairs if cell and _heads_names(head)]


def _run(row: Row) -> list[int]:
    """The longest run of numbers. A stroke between rows or the free square does not end it."""
    runs: list[list[int]] = [[]]
    for at, cell in enumerate(row.cells):
        if ball_in(cell) in range(1, 100):
            runs[-1].append(at)
        elif cell not in ("/", "|", ";") and len(runs[-1]) - DEFAULT.free_squares[0] not in (0, 1):
            runs.append([])
    return max(runs, key=len)


def _games(rows: Sequence[Row]) -> Sequence[Layout]:
    """A header that numbers the columns tells the size of a card."""
    for row in rows[:ROWS_SAMPLED]:
        numbers = [row.cells[at] for at in _run(row)]
        if _is_header(row, numbers):
            sized = [
                each for each in CARD_LAYOUTS.values() if each.numbers_per_card == len(numbers)
            ]
            return sized or _LISTED
    return _LISTED


def _layout(run: list[int], games: Sequence[Layout]) -> Layout:
    return min(games, key=lambda layout: abs(layout.numbers_per_card - len(run)))
