"""Find blots of ink that are shaped like numbers, and which way their rows run.

Ruled lines are not used: many cards have few, and they fade first in a poor picture.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from voicecaller.photo.sheet import Array, Box, Sheet

NEIGHBOURHOOD = np.ones((17, 17), np.uint8)
# Ink is what is darker than this, from the neighbourhood's darkest at 0 to its lightest at 1. The
# later levels free the numerals that the first leaves joined to a ruled line.
INK_LEVELS = (0.55, 0.35, 0.18)
LEAST_CONTRAST = 0.2  # Of the paper's brightness.
LEAST_PAPER = 0.33  # Around a mark. With less, it is the dark ground beside a pale numeral.
PLAIN_PAPER = 0.4  # So much of that is evenly light around print, but not in a mottled cloth.
NOISE_LEVELS = 6
SMALLEST_MARK = 9  # In pixels.
MOST_MARKS = 1000
HOPELESS = 0.08  # Of the promise of the best few boxes.
SIMILAR = 1.3  # The greatest ratio between the heights of one card's numerals.


@dataclass(frozen=True)
class Mark:
    """A digit, two that touch, or anything else of that shape."""

    outline: Array  # Points on the page.
    centre: Array
    size: float
    contrast: float  # How well it stands out, from 0 to 1.


def find_marks(sheet: Sheet, longest_side: int) -> list[Mark]:
    """Looks at the page at this size, which decides how fine a detail counts."""
    grey = cv2.GaussianBlur(sheet.scaled(longest_side), (3, 3), 0)
    paper, ink = cv2.dilate(grey, NEIGHBOURHOOD), cv2.erode(grey, NEIGHBOURHOOD)
    spread = cv2.subtract(paper, ink)
    darkness = cv2.divide(cv2.subtract(grey, ink), spread, scale=255)
    free = spread > paper * np.float32(LEAST_CONTRAST) + NOISE_LEVELS
    scale = sheet.size.max() / longest_side
    marks = []
    for level in INK_LEVELS:
        for region, own in _blots(free & (darkness < 255 * level)):
            free[region] &= ~own
            lightest, darkest = paper[region][own].mean(), ink[region][own].mean()
            around = (grey[_around(region)] - darkest) / (lightest - darkest)
            if (around > 0.5).mean() < LEAST_PAPER:
                continue
            hull = cv2.convexHull(cv2.findNonZero(own.astype(np.uint8))).reshape(-1, 2)
            corner = np.array([region[1].start, region[0].start])
            outline = ((hull + corner + 0.5) * scale - 0.5).astype(np.float32)
            centre, radius = cv2.minEnclosingCircle(outline)
            plainness = min((around > 0.8).mean() / PLAIN_PAPER, 1)
            contrast = plainness * (lightest - darkest) / (lightest + 1)
            marks.append(Mark(outline, np.array(centre), 2 * radius, float(contrast)))
    return sorted(marks, key=lambda mark: -mark.size * mark.contrast**2)[:MOST_MARKS]


def _around(region: tuple[slice, slice]) -> tuple[slice, ...]:
    margin = max(side.stop - side.start for side in region) // 4
    return tuple(slice(max(side.start - margin, 0), side.stop + margin) for side in region)


def _blots(inked: Array) -> Iterator[tuple[tuple[slice, slice], Array]]:
    """Each joined patch that could be a numeral: its region, and which pixels there are its own."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(inked.astype(np.uint8))
    long, short, area = stats[:, 2:4].max(1), stats[:, 2:4].min(1), stats[:, 4]
    shaped = (long >= SMALLEST_MARK) & (long < max(inked.shape) / 4) & (short * 12 > long)
    filled = area > 0.12 * long * short  # A frame around a square is not.
    chosen = np.flatnonzero((shaped & filled)[1:]) + 1
    for label in chosen[np.argsort(-area[chosen])][:MOST_MARKS]:
        left, top, width, height = stats[label, :4]
        region = np.s_[top : top + height, left : left + width]
        yield region, labels[region] == label


def similar(sizes: Array) -> Array:
    """For each two, whether they could be numerals of one card."""
    ratios = sizes[:, None] / sizes
    return (ratios < SIMILAR) & (ratios > 1 / SIMILAR) & ~np.eye(len(sizes), dtype=bool)


def _distances(points: Array) -> Array:
    places = points[:, 0] + 1j * points[:, 1]
    return np.abs(places[:, None] - places)


def peers(centres: Array, heights: Array) -> Array:
    """For each two boxes, whether they could be numbers a few squares apart."""
    return np.asarray(similar(heights) & (_distances(centres) < 8 * heights))


def slant(marks: list[Mark]) -> float:
    """The commonest direction from a mark to the next, in radians, within an eighth of a turn."""
    centres = np.array([mark.centre for mark in marks])
    sizes = np.array([mark.size for mark in marks])
    apart = np.where(similar(sizes), _distances(centres), np.inf)
    steps = centres[apart.argmin(1)] - centres
    angles = np.arctan2(steps[:, 1], steps[:, 0])
    weights = sizes * np.array([mark.contrast for mark in marks]) ** 3 * (apart.min(1) < 4 * sizes)
    tried = np.radians(np.arange(-45, 45))
    votes = np.exp(6 * np.cos(4 * (tried[:, None] - angles))) @ weights
    return float(tried[votes.argmax()])


def axes(angle: float) -> Array:
    """The page's directions for "right" and for "down", as rows, for text at this angle."""
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def number_boxes(marks: list[Mark], angle: float) -> list[Box]:
    """The marks, alone or in twos, if the text runs at this angle. The likeliest come first."""
    turn = axes(angle)
    outlines = [mark.outline @ turn.T for mark in marks]
    low = np.array([outline.min(0) for outline in outlines])
    high = np.array([outline.max(0) for outline in outlines]) + 1
    groups = _pairs_and_singles(low, high)
    low = np.array([low[group].min(0) for group in groups])
    high = np.array([high[group].max(0) for group in groups])
    centres, (widths, heights) = (low + high) / 2, (high - low).T
    company = peers(centres, heights).sum(1)
    contrasts = np.array([marks[group[0]].contrast for group in groups])
    paired = np.array([len(group) == 2 for group in groups]) | (widths > heights)
    promise = contrasts**2 * np.sqrt(heights) * np.minimum(company, 8) * (1 + paired)
    least = HOPELESS * np.sort(promise)[-8:].min()
    return [
        Box(centres[at] @ turn, turn[0] * widths[at], turn[1] * heights[at])
        for at in np.argsort(-promise)
        if promise[at] > least and company[at] >= 2 and 0.1 < widths[at] / heights[at] < 2.4
    ]


def _pairs_and_singles(low: Array, high: Array) -> list[list[int]]:
    """Digits that stand side by side are joined, the closest first."""
    centres, (widths, heights) = (low + high) / 2, (high - low).T
    right, lower = (centres[:, axis] - centres[:, axis, None] for axis in (0, 1))
    gaps = (low[:, 0] - high[:, 0, None]) / heights
    narrow = widths < 1.1 * heights
    beside = (right > 0.2 * heights) & (right < 1.15 * heights) & (abs(lower) < 0.3 * heights)
    firsts, seconds = np.nonzero(
        beside & (gaps < 0.65) & similar(heights) & narrow & narrow[:, None]
    )
    groups, single = [], set(range(len(low)))
    for at in np.argsort(gaps[firsts, seconds]):
        if single >= (pair := {int(firsts[at]), int(seconds[at])}):
            single -= pair
            groups.append(sorted(pair))
    return groups + [[at] for at in sorted(single)]
