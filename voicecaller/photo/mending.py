"""Choose the legal card that best explains what was read."""

from itertools import pairwise, product

import numpy as np

from voicecaller.photo.sheet import Array
from voicecaller.rules.cards import Card, problem
from voicecaller.rules.layouts import Banding, Layout

CHOICES = 5  # For each square: enough to fill a column even if every square reads the same.
FAINTEST = 1e-12


def likeliest_card(layout: Layout, chances: Array) -> Card | None:
    """`chances` is indexed by square and number."""
    scores = np.log(chances + FAINTEST)
    cards = [Card("", _filled(layout, banding, scores), layout.name) for banding in layout.bandings]
    return max(
        (card for card in cards if not problem(card)),
        key=lambda card: sum(
            scores[at, number] for at, number in enumerate(card.squares) if number
        ),
        default=None,
    )


def _filled(layout: Layout, banding: Banding, scores: Array) -> tuple[int, ...]:
    choices = {
        square: sorted(banding[square % layout.columns], key=lambda at: -scores[square, at])
        for square in layout.squares
        if square not in layout.free_squares
    }
    if layout.numbers_per_row:
        for start in layout.squares[:: layout.columns]:
            row = range(start, start + layout.columns)
            by_clarity = sorted(row, key=lambda square: -scores[square, choices[square][0]])
            for blank in by_clarity[layout.numbers_per_row :]:
                del choices[blank]
    numbers: dict[int, int] = {}
    for column in range(layout.columns):
        squares = [square for square in choices if square % layout.columns == column]
        best = tuple(choices[square][0] for square in squares)
        if not _may_share_column(layout, best):
            ways = product(*(choices[square][:CHOICES] for square in squares))
            legal = (way for way in ways if _may_share_column(layout, way))
            best = max(legal, key=lambda way: scores[squares, way].sum(), default=best)
        numbers.update(zip(squares, best, strict=True))
    return tuple(numbers.get(square, 0) for square in layout.squares)


def _may_share_column(layout: Layout, numbers: tuple[int, ...]) -> bool:
    if layout.numbers_per_row:
        return all(above < below for above, below in pairwise(numbers))
    return len(set(numbers)) == len(numbers)
