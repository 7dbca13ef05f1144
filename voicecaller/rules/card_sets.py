"""Numbered sets of cards.

Printed cards outlive the program, so card k of a set must never change. Every choice comes from
SHA-256, and any edit to the order of the choices changes the cards.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import chain, combinations, count

from voicecaller.rules.cards import CENTRE, NUMBERS_PER_TICKET_ROW, Card, letter_column
from voicecaller.rules.games import NINETY, SEVENTY_FIVE, Game

TICKETS_PER_STRIP = 6

_CARD_COLUMNS = [
    [ball for ball in SEVENTY_FIVE.balls if letter_column(ball) == column]
    for column in range(SEVENTY_FIVE.columns)
]
_TICKET_COLUMNS = [
    range(1, 10),
    *(range(low, low + 10) for low in range(10, 80, 10)),
    range(80, 91),
]
_ROW_CHOICES = {size: list(combinations(range(NINETY.rows), size)) for size in (1, 2, 3)}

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


def card_set(game: Game, number: int, size: int) -> list[Card]:
    """The first cards of a set, labelled from 1. In 90-ball each run of six is a strip."""
    dealt: dict[Squares, None] = {}
    deals = count()
    while len(dealt) < size:
        dice = _Dice(f"voicecaller/{game.name}/{number}/{next(deals)}")
        fresh = [_card(dice)] if game.lettered else list(_strip(dice))
        if dealt.keys().isdisjoint(fresh):
            dealt.update(dict.fromkeys(fresh))
    return [Card(str(label), squares) for label, squares in enumerate(dealt, 1)][:size]


def _card(dice: _Dice) -> Squares:
    columns = [dice.shuffled(balls) for balls in _CARD_COLUMNS]
    squares = [column[row] for row in range(SEVENTY_FIVE.rows) for column in columns]
    squares[CENTRE] = 0
    return tuple(squares)


def _strip(dice: _Dice) -> Iterator[Squares]:
    piles = [dice.shuffled(balls) for balls in _TICKET_COLUMNS]
    for sizes in _column_sizes(dice):
        squares = [0] * (NINETY.rows * NINETY.columns)
        for column, rows in enumerate(_filled_rows(sizes, dice)):
            for row, ball in zip(rows, sorted(piles[column].pop() for _ in rows), strict=True):
                squares[row * NINETY.columns + column] = ball
        yield tuple(squares)


def _column_sizes(dice: _Dice) -> list[list[int]]:
    """Each ticket takes one ball from every column, and an equal share of the rest."""
    spare = [at for at, balls in enumerate(_TICKET_COLUMNS) for _ in balls[TICKETS_PER_STRIP:]]
    while True:
        order = dice.shuffled(spare)
        shares = [Counter(order[ticket::TICKETS_PER_STRIP]) for ticket in range(TICKETS_PER_STRIP)]
        sizes = [[1 + share[column] for column in range(NINETY.columns)] for share in shares]
        if max(map(max, sizes)) <= NINETY.rows:
            return sizes


def _filled_rows(sizes: list[int], dice: _Dice) -> list[tuple[int, ...]]:
    """For each column, the rows that hold its numbers."""
    while True:
        columns = [_ROW_CHOICES[size][dice.below(len(_ROW_CHOICES[size]))] for size in sizes]
        filled = [row for rows in columns for row in rows]
        if all(filled.count(row) == NUMBERS_PER_TICKET_ROW for row in range(NINETY.rows)):
            return columns
