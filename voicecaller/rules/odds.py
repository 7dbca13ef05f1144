"""Exact odds for one card and for the race, as fractions."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise
from math import comb

import numpy as np

from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import RACE
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.race import NUMBERS_EACH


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


def exact_odds(pattern: Pattern) -> Odds:
    if not pattern.layout.has_cards:
        return _race()
    top = pattern.layout.top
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
    # One axis to a square, so at most 2**24 entries however many shapes there are.
    wins = np.zeros((2,) * len(used), bool)
    for shape in set(pattern.shapes):
        wins[tuple(1 if square in shape.squares else slice(None) for square in used)] = True
    table = wins.reshape(2 ** (len(used) // 2), -1)
    sizes = np.bitwise_count(np.arange(table.shape[1]))
    counts = np.zeros(len(used) + 1, np.int64)
    for first_half, row in enumerate(table):
        counts += np.bincount(sizes[row] + first_half.bit_count(), minlength=len(counts))
    return list(map(int, counts))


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
