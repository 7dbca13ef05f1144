"""Exact odds for one card and for the race, as fractions."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise
from math import comb

import numpy as np

from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import RACE
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.race import NUMBERS_EACH

_WORD = 64  # Bits.


@dataclass(frozen=True)
class RaceOdds:
    player: Fraction
    computer: Fraction
    draw: Fraction
    mean_score: Fraction | None  # Of the player's wins, if there were any.


@dataclass(frozen=True)
class Odds:
    on_call: tuple[Fraction, ...]  # The chance that the first win comes on call 0, 1, 2, ...
    shared: Fraction = Fraction(0)  # The chance that several cards win on that call.
    race: RaceOdds | None = None

    @property
    def within(self) -> tuple[Fraction, ...]:
        return tuple(accumulate(self.on_call))

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(call * chance for call, chance in enumerate(self.on_call)))

    @property
    def variance(self) -> Fraction:
        return sum(call**2 * chance for call, chance in enumerate(self.on_call)) - self.mean**2

    @property
    def median(self) -> int:
        return self.calls_for(Fraction(1, 2))

    def calls_for(self, chance: Fraction) -> int:
        """The fewest calls that give at least this chance of a win."""
        return next(call for call, reached in enumerate(self.within) if reached >= chance)


def exact_odds(pattern: Pattern, balls: Sequence[int] = ()) -> Odds:
    """`balls` are those that are called, if some that the pattern cannot use are left out."""
    if not pattern.layout.has_cards:
        return _race()
    top = len(balls or pattern.layout.balls)
    counts = _winning_sets(pattern)
    others = top - (len(counts) - 1)  # Balls that do not matter to the pattern.
    within = []
    for calls in range(top + 1):
        ways = (
            count * comb(others, calls - hits) for hits, count in enumerate(counts[: calls + 1])
        )
        within.append(Fraction(sum(ways), comb(top, calls)))
    return Odds(_steps(within))


def _winning_sets(pattern: Pattern) -> list[int]:
    """For each size, how many sets of the pattern's numbered squares hold a win."""
    # Any card will do: all have the same count of numbers in every shape.
    card = card_set(pattern.layout, 0, 1)[0]
    used = {square for shape in pattern.shapes for square in shape.squares if card.squares[square]}
    bit = {square: 1 << at for at, square in enumerate(used)}
    # A set of squares is a number, and the table has one bit for each: at most 2**25 in all.
    offsets = range(min(2 ** len(used), _WORD))
    words = np.arange(max(2 ** len(used) // _WORD, 1), dtype=np.uint32)
    wins = np.zeros(len(words), np.uint64)
    for shape in pattern.shapes:
        word, offset = divmod(sum(bit.get(square, 0) for square in shape.squares), _WORD)
        holding = np.uint64(sum(1 << at for at in offsets if at & offset == offset))
        wins[words & word == word] |= holding
    counts, word_sizes = [0] * (len(used) + 1), np.bitwise_count(words)
    for size in range(offsets[-1].bit_count() + 1):
        of_size = np.uint64(sum(1 << at for at in offsets if at.bit_count() == size))
        for total, count in enumerate(np.bincount(word_sizes, np.bitwise_count(wins & of_size))):
            counts[size + total] += int(count)
    return counts


def _race() -> Odds:
    """Whatever the draw, each hand is any 15 of its calls, so the two finish independently."""
    hands = comb(RACE.top, NUMBERS_EACH)
    done = [Fraction(comb(calls, NUMBERS_EACH), hands) for calls in range(RACE.top + 1)]
    wins = [now * (1 - by_now) for now, by_now in zip(_steps(done), done, strict=True)]
    win = Fraction(sum(wins))
    score = sum((RACE.top - call) * chance for call, chance in enumerate(wins)) / win
    draw = 1 - 2 * win
    over = [1 - (1 - chance) ** 2 for chance in done]
    return Odds(_steps(over), draw, RaceOdds(win, win, draw, score))


def _steps(within: list[Fraction]) -> tuple[Fraction, ...]:
    return tuple(now - before for before, now in pairwise([Fraction(0), *within]))
