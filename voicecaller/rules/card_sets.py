"""Numbered sets of cards.

Printed cards outlive the program, so card k of a set must never change. Every choice comes from
SHA-256, and any edit to the order of the choices changes the cards.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import chain, combinations, count

from voicecaller.rules.cards import Card
from voicecaller.rules.layouts import Layout

Squares = tuple[int, ...]


class _Dice:
    def __init__(self, key: str) -> None:
        self._bytes = chain.from_iterable(
            sha256(f"{key}/{block}".encode()).digest() for block in count()
        )

    def below(self, limit: int) -> int:
        # The highest bytes would favour low results.
        while (byte := next(self._bytes)) >= 256 - 256 % limit:
            pass
        return byte % limit

    def shuffled(self, items: Iterable[int]) -> list[int]:
        left = list(items)
        return [left.pop(self.below(size)) for size in range(len(left), 0, -1)]


def card_set(layout: Layout, number: int, size: int) -> list[Card]:
    """The first cards of a set, labelled from 1. Tickets come strip by strip."""
    dealt: dict[Squares, None] = {}
    deals = count()
    # A theme's cards stay the same when a spelling or a clue is put right.
    game = f"theme-{layout.top}-{layout.rows}x{layout.rows}" if layout.themed else layout.name
    while len(dealt) < size:
        dice = _Dice(f"voicecaller/{game}/{number}/{next(deals)}")
        fresh = list(_strip(layout, dice)) if layout.cards_per_strip > 1 else [_card(layout, dice)]
        if dealt.keys().isdisjoint(fresh):
            dealt.update(dict.fromkeys(fresh))
    return [Card(str(label), squares, layout.name) for label, squares in enumerate(dealt, 1)][:size]


def _card(layout: Layout, dice: _Dice) -> Squares:
    if layout.themed:
        return tuple(dice.shuffled(layout.balls)[: len(layout.squares)])
    columns = [dice.shuffled(balls) for balls in layout.bandings[0]]
    squares = [column[row] for row in range(layout.rows) for column in columns]
    return tuple(0 if at in layout.free_squares else ball for at, ball in enumerate(squares))


def _strip(layout: Layout, dice: _Dice) -> Iterator[Squares]:
    piles = [dice.shuffled(balls) for balls in layout.bandings[0]]
    for sizes in _column_sizes(layout, dice):
        squares = [0] * len(layout.squares)
        for column, rows in enumerate(_filled_rows(layout, sizes, dice)):
            for row, ball in zip(rows, sorted(piles[column].pop() for _ in rows), strict=True):
                squares[row * layout.columns + column] = ball
        yield tuple(squares)


def _column_sizes(layout: Layout, dice: _Dice) -> list[list[int]]:
    """Each ticket takes one ball from every column, and an equal share of the rest."""
    tickets = layout.cards_per_strip
    spare = [at for at, balls in enumerate(layout.bandings[0]) for _ in balls[tickets:]]
    while True:
        order = dice.shuffled(spare)
        shares = [Counter(order[ticket::tickets]) for ticket in range(tickets)]
        sizes = [[1 + share[column] for column in range(layout.columns)] for share in shares]
        if max(map(max, sizes)) <= layout.rows:
            return sizes


def _filled_rows(layout: Layout, sizes: list[int], dice: _Dice) -> list[tuple[int, ...]]:
    """For each column, the rows that hold its numbers."""
    choices = [list(combinations(range(layout.rows), size)) for size in sizes]
    while True:
        columns = [ways[dice.below(len(ways))] for ways in choices]
        filled = [row for rows in columns for row in rows]
        if all(filled.count(row) == layout.numbers_per_row for row in range(layout.rows)):
            return columns
