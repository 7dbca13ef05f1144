"""From a file's bytes to its cards.

pages -> marks of ink -> spots that read as numbers -> grids -> squares read again -> legal cards
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import Image

from voicecaller.photo import advice
from voicecaller.photo.grids import Grid, find_grids
from voicecaller.photo.marks import Mark, find_marks
from voicecaller.photo.pages import pages_of
from voicecaller.photo.results import PicturedCard, Reading
from voicecaller.photo.sheet import Sheet, length
from voicecaller.photo.spots import likely_angles, read_spots
from voicecaller.photo.squares import read_card

FEWEST_MARKS = 9
MOST_DIRECTIONS = 4  # In which the cards on one table may lie.
WORTH_READING = 0.5  # The share of a card's numbers that must be spotted,
WORTH_NAMING = 6  # and how many show that there is a card at all.
CLOSE_RIVAL = 2  # A grid within this score of one that could not be read is tried too.
FEWEST_IN_A_ROW = 3
MOST_EMPTY_PAGES = 5  # In a row. A long document of another kind is soon given up.


@dataclass(frozen=True)
class _Find:
    grid: Grid
    card: PicturedCard | None
    cut_off: int  # How many of its squares are outside the picture.
    runs_on: bool = False  # It would read as well a row higher or lower.

    @property
    def merit(self) -> tuple[int, ...]:
        """Where rows are missing and could be at either end, the picture's edge explains it."""
        doubts = len(self.card.doubts) if self.card else 0
        missing = self.grid.layout.numbers_per_card - len(self.grid.spots) - self.cut_off
        return self.card is not None, -doubts, self.grid.score, -max(missing, 0), self.cut_off

    def outcome(self, sheet: Sheet) -> PicturedCard | str:
        """The card, or why there is none."""
        if self.runs_on:
            return advice.RUNS_ON
        return self.card or advice.why_unread(sheet, self.grid)


def read(data: bytes) -> Reading:
    outcomes: list[tuple[str, PicturedCard | str]] = []  # Each card's noun, and it or its fault.
    empty: dict[int, str] = {}
    number, unread_pages = 0, []
    for number, page in enumerate(pages_of(data), 1):
        if all(number - back in empty for back in range(1, MOST_EMPTY_PAGES + 1)):
            unread_pages = [f"Page {number} and any after it were not read."]
            break
        sheet = Sheet.of(page)
        if not (finds := _find_cards(page, sheet)):
            empty[number] = advice.why_no_card(sheet)
        outcomes += [(find.grid.layout.card_noun, find.outcome(sheet)) for find in _in_order(finds)]
    reading = _numbered(outcomes)
    pages = list(empty.values())
    if empty and number > 1:
        listed = " or ".join(", ".join(map(str, empty)).rsplit(", ", 1))
        pages = [f"No card was found on page {listed}."]
    return replace(reading, left_out=(*reading.left_out, *pages, *unread_pages))


def _numbered(outcomes: list[tuple[str, PicturedCard | str]]) -> Reading:
    cards: dict[tuple[int, ...], PicturedCard] = {}
    left_out = []
    for place, (noun, outcome) in enumerate(outcomes, 1):
        name = f"{noun.capitalize()} {place}" if len(outcomes) > 1 else f"The {noun}"
        if isinstance(outcome, str):
            left_out.append(f"{name} {outcome}")
        elif twin := cards.get(outcome.card.squares):
            left_out.append(f"{name} is the same as {noun} {twin.card.label}.")
        else:
            card = replace(outcome.card, label=str(place))
            cards[card.squares] = replace(outcome, card=card)
    return Reading(tuple(cards.values()), tuple(left_out))


def _find_cards(page: Image.Image, plain: Sheet) -> list[_Find]:
    finds: list[_Find] = []
    for sheet, size in _views(page, plain):
        marks = _left_over(find_marks(sheet, size), [find.grid for find in finds if find.card])
        for _ in range(MOST_DIRECTIONS):
            if not (new := _search(sheet, marks)):
                break
            finds = _best_apart(finds + new)
            marks = _left_over(marks, [find.grid for find in new])
        if finds and all(find.card for find in finds):
            break
    return finds


def _views(page: Image.Image, plain: Sheet) -> Iterator[tuple[Sheet, int]]:
    """Ways to look at the page, each with the size at which to find marks. The usual is first."""
    yield plain, 1400
    # By its brightest colour, a dauber's ink all but vanishes. A small size hides grain.
    yield Sheet(np.asarray(page).max(2)), 800
    yield Sheet(cv2.bitwise_not(plain.grey)), 1400  # Pale numerals on a dark ground.
    # Small numerals, with all that is darker than paper levelled, so that a busy cloth drops out.
    floor, _ = cv2.threshold(plain.grey, 0, 255, cv2.THRESH_OTSU)
    yield Sheet(np.maximum(plain.grey, int(floor))), 2400


def _left_over(marks: list[Mark], grids: list[Grid]) -> list[Mark]:
    """The marks that could be of further cards: outside these, and not much smaller or fainter."""
    if not (marks and grids):
        return marks
    centres = np.array([mark.centre for mark in marks])
    covered = np.any([grid.covers(centres) for grid in grids], axis=0)
    height = min(length(spot.box.down) for grid in grids for spot in grid.spots.values())
    contrasts = [mark.contrast for mark, inside in zip(marks, covered, strict=True) if inside]
    contrast = np.median(contrasts or [0])
    return [
        mark
        for mark, inside in zip(marks, covered, strict=True)
        if not inside and mark.size > 0.7 * height and mark.contrast > 0.6 * contrast
    ]


def _search(sheet: Sheet, marks: list[Mark]) -> list[_Find]:
    """The cards that lie in the commonest direction."""
    finds: list[_Find] = []
    for angle in likely_angles(sheet, marks) if len(marks) >= FEWEST_MARKS else ():
        grids = find_grids(read_spots(sheet, marks, angle))
        finds = _best_apart(finds + _read_grids(sheet, grids))
        if any(find.card for find in finds):
            break
    return finds


def _read_grids(sheet: Sheet, grids: list[Grid]) -> list[_Find]:
    finds: list[_Find] = []
    for grid in grids:
        enough = grid.score >= WORTH_READING * grid.layout.numbers_per_card
        if not enough and grid.score < WORTH_NAMING:
            continue
        rivals = (find for find in finds if find.card or find.grid.score > grid.score + CLOSE_RIVAL)
        if any(find.grid.overlaps(grid) for find in rivals):
            continue
        cut_off = int(advice.beyond_edges(sheet, grid).any(1).sum())
        readable = enough and not cut_off and not advice.has_no_free_square(grid)
        finds.append(_Find(grid, read_card(sheet, grid) if readable else None, cut_off))
    # Giving up one card frees its rows, which may unsettle the next.
    while unsettled := next((find for find in finds if _runs_on(find, finds, grids)), None):
        finds[finds.index(unsettled)] = replace(unsettled, card=None, runs_on=True)
    return [find for find in finds if find.card or find.grid.score >= WORTH_NAMING]


def _runs_on(find: _Find, finds: list[_Find], grids: list[Grid]) -> bool:
    """Where cards are printed with no gap, rows of two may pass for one card."""
    taken = {spot for each in finds if each.card for spot in each.grid.spots.values()}
    return find.card is not None and any(
        other.layout is find.grid.layout
        and other.score == len(other.spots) >= find.grid.score
        and len(set(other.spots.values()) - taken) >= FEWEST_IN_A_ROW
        and other.overlaps(find.grid)
        for other in grids
    )


def _best_apart(finds: list[_Find]) -> list[_Find]:
    kept: list[_Find] = []
    for find in sorted(finds, key=lambda find: find.merit, reverse=True):
        if not any(other.grid.overlaps(find.grid) for other in kept):
            kept.append(find)
    return kept


def _in_order(finds: list[_Find]) -> Iterator[_Find]:
    """Row by row, as the cards are the right way up."""
    if not finds:
        return
    across, down = finds[0].grid.steps.mean(0)
    half_a_card = finds[0].grid.layout.rows / 2 * length(down) ** 2
    waiting = sorted(finds, key=lambda find: find.grid.centre @ down)
    while waiting:
        top = waiting[0].grid.centre
        row = [find for find in waiting if (find.grid.centre - top) @ down < half_a_card]
        yield from sorted(row, key=lambda find: find.grid.centre @ across)
        waiting = waiting[len(row) :]
