"""Lay each game's grid over the numbers that were spotted.

A number's value gives its column, so three neighbours are enough to start a grid. It then grows
a ring of squares at a time, and bends to follow perspective and curled paper.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from voicecaller.photo.marks import similar
from voicecaller.photo.recogniser import NUMBERS
from voicecaller.photo.sheet import Array, length
from voicecaller.photo.spots import Spot
from voicecaller.rules.layouts import LAYOUTS, Layout

GAMES = tuple(LAYOUTS[name] for name in ("75", "90", "80", "30"))
REACH = 0.3  # How far a number may lie from the middle of its square, in squares.
STIFFNESS = np.diag([0, 1e-3, 1e-3, 0.4, 0.8, 0.8])  # Against each term of `_terms`.
UNEVEN_ROWS = 0.12  # More than perspective explains: the rows are of two cards.
LONGEST_SQUARE = 4  # Of its shorter side.
FEWEST_SPOTS = 5


def _terms(places: Array) -> Array:
    column, row = places.T
    return np.column_stack([np.ones(len(places)), column, row, column * row, column**2, row**2])


@cache
def places_of(layout: Layout) -> Array:
    """The column and row of each square, counted from the middle of the card."""
    rows, columns = np.divmod(layout.squares, layout.columns)
    return np.column_stack([columns - columns.mean(), rows - rows.mean()])


@cache
def allowed(layout: Layout) -> Array:
    """For each square and each number, whether it may stand there."""
    table = np.zeros((len(layout.squares), NUMBERS), bool)
    for banding in layout.bandings:
        for column, band in enumerate(banding):
            table[column :: layout.columns, list(band)] = True
    return table


@dataclass(frozen=True, eq=False)
class Grid:
    layout: Layout
    spots: dict[int, Spot]  # By square.
    centres: Array  # For each square: its middle on the page,
    steps: Array  # and the steps from there to the next column and to the next row, as rows.
    score: int  # Its numbers, less those that speak against it.

    @property
    def centre(self) -> Array:
        return np.asarray(self.centres.mean(0))

    def covers(self, points: Array) -> Array:
        """For each point on the page, whether it is in one of the squares."""
        return np.asarray((abs(_offsets(points, self.centres, self.steps)) < 0.5).all(2).any(0))

    def overlaps(self, other: "Grid") -> bool:
        return bool(self.covers(np.array([spot.box.centre for spot in other.spots.values()])).any())


def _offsets(points: Array, centres: Array, steps: Array) -> Array:
    """From each square to each point, in columns and rows."""
    return np.asarray((points - centres[:, None]) @ np.linalg.pinv(steps))


def fit(layout: Layout, squares: list[int], points: Array) -> tuple[Array, Array]:
    """The centres and steps of a smooth grid that has these squares near these points."""
    places = places_of(layout)
    terms = _terms(places[squares])
    weights = np.linalg.solve(terms.T @ terms + STIFFNESS**2, terms.T @ points)
    steps = [(_terms(places + half) - _terms(places - half)) @ weights for half in np.eye(2) / 2]
    return _terms(places) @ weights, np.stack(steps, 1)


def find_grids(spots: list[Spot]) -> list[Grid]:
    """Every grid that suits some of the spots, the best first. They may overlap."""
    if len(spots) < FEWEST_SPOTS:
        return []
    field = _Field(spots)
    grids: dict[frozenset[tuple[str, int, Spot]], Grid] = {}
    explained: set[tuple[str, int, Spot]] = set()
    for layout, start in field.starts():
        if {(layout.name, square, spots[at]) for square, at in start.items()} <= explained:
            continue
        if grid := field.grow(layout, start):
            key = frozenset((layout.name, *each) for each in grid.spots.items())
            grids[key] = grid
            if grid.score >= 0.75 * len(key):
                explained |= key
    # Among equals the top one goes first, which parts a strip of tickets in the right places.
    down = spots[0].box.down
    return sorted(grids.values(), key=lambda grid: (-grid.score, grid.centre @ down))


class _Field:
    def __init__(self, spots: list[Spot]) -> None:
        self.spots = spots
        self.points = np.array([spot.box.centre for spot in spots])
        self.numbers = np.array([spot.number for spot in spots])
        self.heights = np.array([length(spot.box.down) for spot in spots])
        self.alike = similar(self.heights)

    def starts(self) -> Iterator[tuple[Layout, dict[int, int]]]:
        """Squares for a spot, the next in its row and the next in its column."""
        box = self.spots[0].box
        right, down = (self.points @ way / length(way) for way in (box.across, box.down))
        for at in range(len(self.spots)):
            beside = self._next(at, right - right[at], down - down[at])
            below = self._next(at, down - down[at], right - right[at])
            if beside is None or below is None:
                continue
            for layout in GAMES:
                first, second, third = (
                    layout.column_of(int(self.numbers[each])) for each in (at, beside, below)
                )
                if (
                    first == third < second
                    and self.numbers[[at, beside, below]].max() <= layout.top
                ):
                    for row in range(layout.rows - 1):
                        left = row * layout.columns
                        under = left + layout.columns + first
                        yield layout, {left + first: at, left + second: beside, under: below}

    def _next(self, at: int, along: Array, aside: Array) -> int | None:
        in_line = self.alike[at] & (along > 0.8 * self.heights[at]) & (abs(aside) < 0.6 * along)
        return (
            int(np.where(in_line, along + 3 * abs(aside), np.inf).argmin())
            if any(in_line)
            else None
        )

    def grow(self, layout: Layout, start: dict[int, int]) -> Grid | None:
        places, taken = places_of(layout), start
        suits = allowed(layout)[:, self.numbers]
        for _ in range(layout.columns):
            centres, steps = fit(layout, list(taken), self.points[list(taken.values())])
            offsets = abs(_offsets(self.points, centres, steps)).max(2)
            peers = self.alike[list(taken.values())].mean(0) > 0.3
            ring = abs(places[:, None] - places[list(taken)]).max(2).min(1) <= 2
            apart = np.where(suits & peers, offsets, np.inf)
            near = np.flatnonzero(ring & (apart.min(1) < REACH))
            before, taken = taken, {int(square): int(apart[square].argmin()) for square in near}
            if len(taken) < len(start) or taken == before:
                break
        if len(set(taken.values())) < max(FEWEST_SPOTS, len(taken)):
            return None
        pitches = np.hypot(*steps.mean(0).T) / np.median(self.heights[list(taken.values())])
        if pitches.min() < 1 or pitches.max() > LONGEST_SQUARE * pitches.min():
            return None
        inside = (offsets.min(0) < 0.5) & peers & (self.numbers > 9)
        inside[list(taken.values())] = False
        spots = {square: self.spots[at] for square, at in taken.items()}
        score = len(spots) - int(inside.sum()) - _oddities(layout, spots, steps)
        return Grid(layout, spots, centres, steps, score)


def _oddities(layout: Layout, spots: dict[int, Spot], steps: Array) -> int:
    """Signs that the grid lies a row too high or too low, or on no card."""
    count = len(spots) - len({spot.number for spot in spots.values()})
    count += 2 * sum(square in spots for square in layout.free_squares)
    if layout.numbers_per_row:
        for column in range(layout.columns):
            squares = layout.squares[column :: layout.columns]
            numbers = [spots[square].number for square in squares if square in spots]
            count += sum(above >= below for above, below in pairwise(numbers))
    first, *_, last = (length(step) for step in steps[layout.columns // 2 :: layout.columns, 1])
    return count + layout.columns * int(abs(np.log(first / last)) > UNEVEN_ROWS * layout.rows)
