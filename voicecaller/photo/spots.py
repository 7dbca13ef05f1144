"""A first reading of the marks: which way up they are, and which of them are numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voicecaller.photo.marks import Mark, number_boxes, peers, slant
from voicecaller.photo.recogniser import BATCH, recognise
from voicecaller.photo.sheet import Array, Box, Sheet, length

MARGIN = (0.14, 0.17)  # Around a number, for the recogniser.
SAMPLE = 6  # How many boxes are read to tell which way is up.
LEGIBLE = 0.5
CERTAIN = 0.9
BARREN_BATCHES = 2  # After these, what remains is taken for the tablecloth.


@dataclass(frozen=True, eq=False)
class Spot:
    """Where a number was read."""

    box: Box
    chances: Array

    @property
    def number(self) -> int:
        return int(self.chances.argmax())


def likely_angles(sheet: Sheet, marks: list[Mark]) -> Iterator[float]:
    """The quarter turns at which some marks read as numbers, the best first."""
    scores = {}
    for angle in slant(marks) + np.pi / 2 * np.array([0, 1, -1, 2]):
        boxes = number_boxes(marks, angle)[: 3 * SAMPLE : 3]
        chances = recognise(sheet, [box.grown(*MARGIN) for box in boxes])
        score = chances[:, 10:].max(1).sum()  # Any stroke passes for a 1.
        if score > SAMPLE - 1.2:
            yield angle
        elif score > 0.8:
            scores[angle] = score
    yield from sorted(scores, key=lambda angle: -scores[angle])


def read_spots(sheet: Sheet, marks: list[Mark], angle: float) -> list[Spot]:
    """Boxes like a number that was read nearby are all tried, and others while that pays."""
    boxes = number_boxes(marks, angle)
    heights = np.array([length(box.down) for box in boxes])
    related = peers(np.array([box.centre for box in boxes]).reshape(-1, 2), heights)
    unread, vouched = np.ones(len(boxes), bool), np.zeros(len(boxes), bool)
    spots: list[Spot] = []
    barren = 0
    while (wanted := unread & (vouched | (barren < BARREN_BATCHES))).any():
        batch = np.flatnonzero(wanted)[:BATCH]
        unread[batch] = False
        chances = recognise(sheet, [boxes[at].grown(*MARGIN) for at in batch])
        legible = chances[:, 1:].max(1) > LEGIBLE
        spots += [
            Spot(boxes[at], row) for at, row in zip(batch[legible], chances[legible], strict=True)
        ]
        two_digits = batch[chances[:, 10:].max(1) > CERTAIN]
        vouched |= related[two_digits].any(0)
        barren += not len(two_digits)
    return spots
