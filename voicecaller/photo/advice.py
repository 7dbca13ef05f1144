"""What is wrong with a picture and what to do, for someone who cannot see it."""

import cv2
import numpy as np

from voicecaller.photo.grids import Grid
from voicecaller.photo.sheet import Array, Sheet
from voicecaller.photo.squares import square_boxes

DARK = 60  # The brightest parts, out of 255.
FEATURELESS = 25  # The contrast of the strongest edges, out of 255.
SOFT = 0.22  # The share of an edge's contrast that lies within two pixels.
JUDGED_AT = 800  # Pixels along the longest side.
SIDES = ("left", "top", "right", "bottom")

TOO_DARK = "The picture is too dark. Turn on a light or the flash, and try again."
TOO_BLURRED = (
    "The picture is too blurred. Hold the camera still, about a forearm's length above the card, "
    "and try again."
)
RUNS_ON = (
    "runs into other numbers, so it is not clear where it ends. Show the whole sheet, or cover "
    "the rest with plain paper, and try again."
)
NO_CARD = (
    "No card was found. Lay the card flat and face up, hold the camera about a forearm's length "
    "above it, and try again."
)


def why_no_card(sheet: Sheet) -> str:
    return _poor_picture(sheet) or NO_CARD


def why_unread(sheet: Sheet, grid: Grid) -> str:
    """To follow the card's name."""
    if sides := [SIDES[at] for at in np.flatnonzero(beyond_edges(sheet, grid).any(0))]:
        return (
            f"is cut off at the {' and the '.join(sides)} of the picture. "
            "Hold the camera further away, and try again."
        )
    if has_no_free_square(grid):
        return f"has a number in its centre, where a {grid.layout.title} card has a free square."
    return "has too many numbers that could not be read. " + (
        _poor_picture(sheet) or "Take off any markers, lay it flat, avoid glare, and try again."
    )


def has_no_free_square(grid: Grid) -> bool:
    return any(square in grid.spots for square in grid.layout.free_squares)


def beyond_edges(sheet: Sheet, grid: Grid) -> Array:
    """For each square and each of `SIDES`, whether its number runs off the picture there."""
    boxes = square_boxes(grid)
    centres = np.array([box.centre for box in boxes])
    reach = 0.45 * np.array([np.maximum(abs(box.across), abs(box.down)) for box in boxes])
    return np.hstack([centres - reach < 0, centres + reach > sheet.size])


def _poor_picture(sheet: Sheet) -> str | None:
    grey = cv2.GaussianBlur(sheet.scaled(JUDGED_AT), (3, 3), 0)
    if np.percentile(grey, 99) < DARK:
        return TOO_DARK
    near, far = (
        np.percentile(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((size, size), "u1")), 99)
        for size in (3, 25)
    )
    return TOO_BLURRED if far > FEATURELESS and near < SOFT * far else None
