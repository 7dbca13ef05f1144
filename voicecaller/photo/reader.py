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
from voicecaller.photo.recogniser import Recogniser
from voicecaller.photo.results import PicturedCard, Reading
from voicecaller.photo.sheet import Sheet, length
from voicecaller.photo.spots import likely_angles, read_spots
from voicecaller.photo.squares import read_card

FEWEST_MARKS = 9
MOST_DIRECTIONS = 4  # In which the cards on one table may lie.
WORTH_READING = 0.5  # The share of a card's numbers that must be spotted,
WORTH_NAMING = 7  # and how many show that there is a card at all.
CLOSE_RIVAL = 2


@dataclass(frozen=True)
class _Find:
    grid: Grid
    card: PicturedCard | None

    @property
    def is_sure(self) -> bool:
        return self.card is not None and not self.card.doubts

    @property
    def merit(self) -> tuple[bool, int, int]:
        return self.card is not None, -len(self.card.doubts) if self.card else 0, self.grid.score


def read(data: bytes, recogniser: Recogniser) -> Reading:
    pages = [_read_page(page, recogniser) for page in pages_of(data)]
    cards: dict[tuple[int, ...], PicturedCard] = {}
    left_out = []
    place = 0
    for number, outcomes in enumerate(pages, 1):
        page = f"Page {number}: " * (len(pages) > 1)
        for outcome in outcomes:
            place += outcome not in (advice.NO_CARD, advice.TOO_DARK, advice.TOO_BLURRED)
            if isinstance(outcome, str):
                left_out.append(page + outcome)
            elif twin := cards.get(outcome.card.squares):
                left_out.append(f"Card {place} is the same as card {twin.card.label}.")
            else:
                card = replace(outcome.card, label=str(place))
                cards[card.squares] = replace(outcome, card=card)
    return Reading(tuple(cards.values()), tuple(dict.fromkeys(left_out)))


def _read_page(page: Image.Image, recogniser: Recogniser) -> list[PicturedCard | str]:
    """Each card in reading order, or why it was not read."""
    plain = Sheet.of(page)
    finds: list[_Find] = []
    for sheet, size in _views(page, plain):
        marks = find_marks(sheet, size)
        for _ in range(MOST_DIRECTIONS):
            marks = _outside(marks, [find.grid for find in finds if find.is_sure])
            new = _search(sheet, marks, recogniser)
            finds = _best_apart(finds + new)
            marks = _outside(marks, [find.grid for find in new])
            if not new:
                break
        if finds and all(find.is_sure for find in finds):
            break
    outcomes = [find.card or advice.why_unread(plain, find.grid) for find in _in_order(finds)]
    return outcomes or [advice.why_no_card(plain)]


def _views(page: Image.Image, plain: Sheet) -> Iterator[tuple[Sheet, int]]:
    """Ways to look at the page, each with the size at which to find marks. The usual is first."""
    yield plain, 1400
    # By its brightest colour, a dauber's ink all but vanishes. A small size hides grain.
    yield Sheet(np.asarray(page).max(2)), 800
    yield Sheet(cv2.bitwise_not(plain.grey)), 1400  # Pale numerals on a dark ground.
    yield plain, 2400


def _outside(marks: list[Mark], grids: list[Grid]) -> list[Mark]:
    for grid in grids:
        covered = grid.covers(np.array([mark.centre for mark in marks]).reshape(-1, 2))
        marks = [mark for mark, is_covered in zip(marks, covered, strict=True) if not is_covered]
    return marks


def _search(sheet: Sheet, marks: list[Mark], recogniser: Recogniser) -> list[_Find]:
    """The cards that lie in the commonest direction."""
    if len(marks) >= FEWEST_MARKS:
        for angle in likely_angles(sheet, marks, recogniser):
            grids = find_grids(read_spots(sheet, marks, angle, recogniser))
            if finds := _read_grids(sheet, grids, recogniser):
                return finds
    return []


def _read_grids(sheet: Sheet, grids: list[Grid], recogniser: Recogniser) -> list[_Find]:
    finds: list[_Find] = []
    cut_off: list[_Find] = []
    for grid in grids:
        enough = grid.score >= WORTH_READING * grid.layout.numbers_per_card
        if not enough and grid.score < WORTH_NAMING:
            continue
        rivals = [find for find in cut_off + finds if find.grid.overlaps(grid)]
        if any(find.card or find.grid.score > grid.score + CLOSE_RIVAL for find in rivals):
            continue
        if advice.sides_cut_off(sheet, grid):
            cut_off.append(_Find(grid, None))
        elif enough and not advice.has_no_free_square(grid):
            finds.append(_Find(grid, read_card(sheet, grid, recogniser)))
        else:
            finds.append(_Find(grid, None))
    # Where a row is missing and could be at either end, the picture's edge is the likelier cause.
    kept = _best_apart(cut_off + finds)
    return [find for find in kept if find.card or find.grid.score >= WORTH_NAMING]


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
