"""Fit numbers to an empty card in the order in which they are read, by rows or by columns."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from voicecaller.game.dictation.editing import easily_confused
from voicecaller.game.model import Balls, Tokens
from voicecaller.phrases.commands import Command
from voicecaller.phrases.numbers import FREE, VALUES, readings
from voicecaller.rules.cards import Card, problem
from voicecaller.rules.layouts import Layout

RIVAL = 1.5  # What a reading costs for not being the one heard, on the scale of `Reading.cost`.
MENDED = 2.0  # And for each number that had to be changed to fit.
PART_LINE = 0.6  # And for stopping within a row or column.
MOST_MENDED = 2
FURTHEST = 4.5


@dataclass(frozen=True)
class Fit:
    balls: Balls  # All that has been read, this breath included.
    start: int  # Where the breath lies in them.
    stop: int
    doubts: Balls  # Those of its numbers that could have been another legal one.


@cache
def lines(layout: Layout, by_columns: bool) -> tuple[tuple[int, ...], ...]:
    """The squares that are read out, a row or a column at a time. A ticket's are stand-ins."""
    width = layout.columns
    if by_columns:
        every = [layout.squares[column::width] for column in range(width)]
    else:
        size = layout.numbers_per_row or width
        every = [layout.squares[row * width :][:size] for row in range(layout.rows)]
    return tuple(tuple(at for at in line if at not in layout.free_squares) for line in every)


def directions(layout: Layout, balls: Balls) -> list[bool]:
    """The ways in which the balls could begin a legal card: False by rows, True by columns."""
    if len(set(balls)) < len(balls) or len(balls) > layout.numbers_per_card:
        return []
    if not all(ball in layout.balls for ball in balls):
        return []
    if layout.numbers_per_row:  # Only its rows show where a ticket's numbers lie.
        return [False] if any(_tickets(layout, balls)) else []
    return [
        by_columns
        for by_columns in (False, True)
        if all(
            layout.column_of(ball) == square % layout.columns
            for ball, square in zip(balls, _order(layout, by_columns), strict=False)
        )
    ]


def _order(layout: Layout, by_columns: bool) -> list[int]:
    return [square for line in lines(layout, by_columns) for square in line]


def line_starts(layout: Layout, by_columns: bool) -> list[int]:
    """How many numbers come before each row or column, and last how many there are in all."""
    sizes = [len(line) for line in lines(layout, by_columns)]
    return [sum(sizes[:at]) for at in range(len(sizes) + 1)]


def _tickets(layout: Layout, balls: Balls) -> Iterator[tuple[int, ...]]:
    """The squares of each ticket that could begin with these rows."""
    assert layout.numbers_per_row
    for banding in range(len(layout.bandings)):
        squares = [0] * len(layout.squares)
        for place, ball in enumerate(balls):
            row = place // layout.numbers_per_row
            squares[row * layout.columns + layout.column_of(ball, banding)] = ball
        columns = (filter(None, squares[at :: layout.columns]) for at in range(layout.columns))
        rising = all(above < below for column in columns for above, below in pairwise(column))
        ticket = tuple(squares)
        whole = len(balls) == layout.numbers_per_card
        legal = not (whole and problem(Card("", ticket, layout.name)))
        if rising and legal and sum(map(bool, squares)) == len(balls):
            yield ticket


def squares_of(layout: Layout, balls: Balls) -> tuple[int, ...]:
    """The card so far, with 0 for each square not yet read."""
    if layout.numbers_per_row:
        return next(_tickets(layout, balls))
    placed = dict(zip(_order(layout, directions(layout, balls)[0]), balls, strict=False))
    return tuple(placed.get(square, 0) for square in layout.squares)


def fit(layout: Layout, read: Balls, command: Command) -> Fit | None:
    """The likeliest legal way to add a breath to what was read."""
    heard = {r.balls: r.cost for r in reversed(readings(command.tokens, layout)) if r.balls}
    if not heard:
        return None
    least = min(heard.values())
    costs = {balls: cost - least for balls, cost in heard.items()}
    others = (*_with_free_for_three(layout, read, command.tokens), *command.rivals)
    costs = {other: RIVAL + 0.1 * at for at, other in enumerate(others) if other} | costs
    found = sorted(
        (cost + extra, start, len(breath), balls)
        for breath, cost in costs.items()
        if cost <= FURTHEST
        for extra, start, balls in _placings(layout, read, breath)
    )
    if not found or found[0][0] > FURTHEST:
        return None
    _, start, size, best = found[0]
    natural = min(heard, key=heard.__getitem__)
    mended = [ball for ball in best[start : start + size] if ball not in natural]
    rivals = (balls for _, _, _, balls in found[1:] if command.doubtful and len(balls) == len(best))
    differing = [
        ball for ball, other in zip(best, next(rivals, best), strict=True) if ball != other
    ]
    doubts = differing or (mended if len(natural) == size and command.doubtful else [])
    return Fit(best, start, start + size, tuple(doubts[:1]))


def _with_free_for_three(layout: Layout, read: Balls, tokens: Tokens) -> Iterator[Balls]:
    """The breath as it would be if a "three" that falls on the free square was "free"."""
    for at, token in enumerate(tokens):
        if VALUES.get(token) == 3 and FREE not in tokens:
            before, after = (
                readings(part, layout)[0].balls for part in (tokens[:at], tokens[at + 1 :])
            )
            if len(read) + len(before) in layout.free_squares:
                yield before + after


def _placings(layout: Layout, read: Balls, breath: Balls) -> Iterator[tuple[float, int, Balls]]:
    """The breath follows what was read, or is some of that again. Each with its cost and start."""
    overlaps = Counter(read.index(ball) - at for at, ball in enumerate(breath) if ball in read)
    starts = [
        start
        for start, count in overlaps.items()
        if start >= 0 and 2 * count >= min(len(breath), len(read) - start)
    ]
    for start in starts or [len(read)]:
        before, after = read[:start], read[start + len(breath) :]
        for mends, numbers in _mended(layout, before, breath):
            balls = before + numbers + after
            for by_columns in directions(layout, balls)[:1]:
                whole_lines = start + len(breath) in line_starts(layout, by_columns)
                yield MENDED * mends + PART_LINE * (not whole_lines), start, balls


def _mended(layout: Layout, before: Balls, breath: Balls) -> list[tuple[int, Balls]]:
    """The breath as it is, or with a fifteen for a fifty where only that fits."""
    ways: list[tuple[int, Balls]] = [(0, ())]
    for ball in breath:
        choices = [(0, ball), *((1, other) for other in [easily_confused(ball)] if other)]
        ways = [
            (mends + cost, (*numbers, choice))
            for mends, numbers in ways
            for cost, choice in choices
            if mends + cost <= MOST_MENDED and directions(layout, (*before, *numbers, choice))
        ]
    fewest = min((mends for mends, _ in ways), default=0)
    return [way for way in ways if way[0] == fewest]
