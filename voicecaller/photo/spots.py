"""A first reading of the marks: which way up they are, and which of them are numbers."""

from dataclasses import dataclass

import numpy as np

from voicecaller.photo.marks import Mark, number_boxes, slant
from voicecaller.photo.recogniser import BATCH, Recogniser
from voicecaller.photo.sheet import Array, Box, Sheet

MARGIN = (0.14, 0.17)  # Around a number, for the recogniser.
SAMPLE = 6  # How many boxes are read to tell which way is up.
LEGIBLE = 0.5
BARREN_BATCHES = 2  # After these, what remains is taken for the tablecloth.


@dataclass(frozen=True, eq=False)
class Spot:
    """Where a number was read."""

    box: Box
    chances: Array

    @property
    def number(self) -> int:
        return int(self.chances.argmax())


def likely_angles(sheet: Sheet, marks: list[Mark], recogniser: Recogniser) -> list[float]:
    """The quarter turns at which some marks read as numbers, the best first."""
    scores = {}
    for angle in slant(marks) + np.pi / 2 * np.array([0, 1, -1, 2]):
        boxes = number_boxes(marks, angle)[: 3 * SAMPLE : 3]
        chances = recogniser.read(sheet, [box.grown(*MARGIN) for box in boxes])
        scores[angle] = chances[:, 10:].max(1).sum()  # Any stroke passes for a 1.
    return sorted((angle for angle in scores if scores[angle] > 0.8), key=lambda at: -scores[at])


def read_spots(sheet: Sheet, marks: list[Mark], angle: float, recogniser: Recogniser) -> list[Spot]:
    boxes = number_boxes(marks, angle)
    spots: list[Spot] = []
    barren = 0
    for start in range(0, len(boxes), BATCH):
        batch = boxes[start : start + BATCH]
        chances = recogniser.read(sheet, [box.grown(*MARGIN) for box in batch])
        found = [
            Spot(*each) for each in zip(batch, chances, strict=True) if each[1].max() > LEGIBLE
        ]
        spots += [spot for spot in found if spot.number]
        barren = barren + 1 if sum(spot.number > 1 for spot in found) < BATCH / 4 else 0
        if barren == BARREN_BATCHES:
            break
    return spots
