"""Read each square of a grid a second time, and weigh the two readings."""

import numpy as np

from voicecaller.photo.grids import Grid, allowed, fit
from voicecaller.photo.mending import likeliest_card
from voicecaller.photo.recogniser import NUMBERS, Recogniser
from voicecaller.photo.results import PicturedCard
from voicecaller.photo.sheet import Array, Box, Sheet, length

MOST_DOUBTS = 4
WIDE_PIECE = 64
SEEN = 0.5  # Each reading must give a number this chance outright,
CLEAR = 0.9  # and this share among the numbers that its column allows.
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


def read_card(sheet: Sheet, grid: Grid, recogniser: Recogniser) -> PicturedCard | None:
    """None if too much of it is in doubt."""
    layout, boxes = grid.layout, square_boxes(grid)
    wanted = _squares_to_read(grid)
    first, second = np.zeros((2, len(boxes), NUMBERS))
    second[wanted] = recogniser.read(
        sheet, [boxes[at].grown(0.1, 0.14) for at in wanted], WIDE_PIECE
    )
    missed = [square for square in wanted if square not in grid.spots]
    first[missed] = recogniser.read(sheet, [boxes[at].grown(0.03, 0.22) for at in missed])
    for square, spot in grid.spots.items():
        first[square] = spot.chances
    if (card := likeliest_card(layout, (first + second) / 2)) is None:
        return None
    readings = np.stack([first, second]) * allowed(layout)
    lopsided = _lopsided(grid, boxes)
    doubts = tuple(
        square
        for square, number in enumerate(card.squares)
        if number and (square in lopsided or not _settled(readings[:, square], number))
    )
    return PicturedCard(card, doubts) if len(doubts) <= MOST_DOUBTS else None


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
    return bool(((chances > SEEN) & (chances > CLEAR * readings.sum(1))).all())


def _lopsided(grid: Grid, boxes: list[Box]) -> set[int]:
    """Squares whose lone digit stands where half of a pair would: the other may be hidden."""
    offsets = {}
    for square, spot in grid.spots.items():
        if spot.number < 10:
            across = boxes[square].across
            offsets[square] = (spot.box.centre - boxes[square].centre) @ across / (across @ across)
    usual = np.median([0, *offsets.values()] if len(offsets) < 3 else list(offsets.values()))
    return {square for square, offset in offsets.items() if abs(offset - usual) > OFF_CENTRE}
