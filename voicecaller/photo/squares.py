"""Read each square of a grid a second time, and weigh the two readings."""

import numpy as np

from voicecaller.photo.grids import Grid, allowed, fit
from voicecaller.photo.mending import likeliest_card
from voicecaller.photo.recogniser import NUMBERS, recognise
from voicecaller.photo.results import PicturedCard
from voicecaller.photo.sheet import Array, Box, Sheet, length
from voicecaller.rules.cards import Card

MOST_DOUBTS = 4
WIDE_PIECE = 56
SEEN = 0.95  # One reading must give a number this chance, which a half-covered digit seldom has,
CLEAR = 0.9  # and both this share among the numbers that its column allows.
UNSPOTTED = 0.99  # Both must give this where no whole numeral was found, as it may be damaged.
OFF_CENTRE = 0.17  # Of the width of two digits.


def square_boxes(grid: Grid) -> list[Box]:
    """Room for two digits in each square, where the grid says that they should be.

    A first reading may have missed a faint digit, or taken in lettering from the margin.
    """
    layout = grid.layout
    wide = {square: spot for square, spot in grid.spots.items() if spot.number > 9} or grid.spots
    # A lone digit may be set to one side, so the grid is fitted without those where it can be.
    guides = wide if len(wide) > 0.6 * len(grid.spots) else grid.spots
    points = np.array([spot.box.centre for spot in guides.values()])
    centres, steps = fit(layout, list(guides), points)
    shares = [
        np.array([length(spot.box.across), length(spot.box.down)]) / np.hypot(*steps[square].T)
        for square, spot in wide.items()
    ]
    width, height = np.percentile(shares, 75, axis=0)[0], np.median(shares, axis=0)[1]
    boxes = []
    for square, (centre, (across, down)) in enumerate(zip(centres, steps, strict=True)):
        if spot := grid.spots.get(square):  # Creases move numbers off the smooth grid.
            right, lower = (spot.box.centre - centre) @ np.linalg.pinv(steps[square])
            centre = centre + lower * down + right * across * (square in wide)
        boxes.append(Box(centre, across * width, down * height))
    return boxes


def read_card(sheet: Sheet, grid: Grid) -> PicturedCard | None:
    """None if too much of it is in doubt."""
    layout, boxes = grid.layout, square_boxes(grid)
    wanted = _squares_to_read(grid)
    first, second = np.zeros((2, len(boxes), NUMBERS))
    second[wanted] = recognise(sheet, [boxes[at].grown(0.1, 0.14) for at in wanted], WIDE_PIECE)
    missed = [square for square in wanted if square not in grid.spots]
    first[missed] = recognise(sheet, [boxes[at].grown(0.03, 0.22) for at in missed])
    for square, spot in grid.spots.items():
        first[square] = spot.chances
    if (card := likeliest_card(layout, (first + second) / 2)) is None:
        return None
    readings = np.stack([first, second]) * allowed(layout)
    suspects = _half_hidden(grid, boxes, card) | _read_twice(readings, card)
    suspects |= {at for at in missed if readings[:, at, card.squares[at]].min() < UNSPOTTED}
    doubts = tuple(
        square
        for square, number in enumerate(card.squares)
        if number and (square in suspects or not _settled(readings[:, square], number))
    )
    return None if _too_doubtful(card, doubts) else PicturedCard(card, doubts)


def _too_doubtful(card: Card, doubts: tuple[int, ...]) -> bool:
    """A whole row in doubt is more likely no part of the card."""
    layout = card.layout
    rows = [square // layout.columns for square in doubts]
    too_many = len(doubts) > min(MOST_DOUBTS, layout.numbers_per_card // 4)
    return too_many or any(rows.count(row) == layout.columns for row in rows)


def _squares_to_read(grid: Grid) -> list[int]:
    """All but the free square, and the blanks of a ticket's row whose numbers were all found."""
    layout = grid.layout
    rows = [square // layout.columns for square in grid.spots]
    return [
        square
        for square in layout.squares
        if square not in layout.free_squares
        and (square in grid.spots or rows.count(square // layout.columns) != layout.numbers_per_row)
    ]


def _settled(readings: Array, number: int) -> bool:
    chances = readings[:, number]
    return bool(chances.max() > SEEN and (chances > CLEAR * readings.sum(1)).all())


def _read_twice(readings: Array, card: Card) -> set[int]:
    """Squares whose number was also read in another: the rules cannot tell which is wrong."""
    clear = readings.mean(0) > 0.5
    return {square for square, number in enumerate(card.squares) if clear[:, number].sum() > 1}


def _half_hidden(grid: Grid, boxes: list[Box], card: Card) -> set[int]:
    """Squares whose lone digit may be half of a number, by where it stands."""
    lone = [square for square, number in enumerate(card.squares) if 0 < number < 10]
    offsets = {}
    for square in grid.spots.keys() & lone:
        box = boxes[square]
        shift = grid.spots[square].box.centre - box.centre
        offsets[square] = shift @ box.across / (box.across @ box.across)
    suspects = set()
    for square in lone:
        # Some makers set every lone digit to the right.
        usual = max(np.median([offsets[at] for at in offsets if at != square] or [0]), 0)
        digit, fits = card.squares[square], allowed(grid.layout)[square].reshape(10, 10)
        may_be_right = square not in offsets or offsets[square] > usual + OFF_CENTRE
        may_be_left = square not in offsets or offsets[square] < -OFF_CENTRE
        if (may_be_right and fits[1:, digit].any()) or (may_be_left and fits[digit].any()):
            suspects.add(square)
    return suspects
