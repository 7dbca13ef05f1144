"""Odds by playing many rounds, a batch at a time so that memory does not grow with their count."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import RACE, Layout
from voicecaller.rules.odds import Odds, RaceOdds
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.race import NUMBERS_EACH, SIDES

MOST_CARDS_IN_PLAY = 1_000
CARDS_IN_STOCK = 3_000
CARDS_PER_BATCH = 16_384

Bytes = NDArray[np.uint8]


@dataclass(frozen=True)
class Deals:
    cards: Bytes  # By round, card and square; 0 where there is no number.
    draws: Bytes  # By round and call.


def simulate(
    pattern: Pattern,
    rounds: int,
    cards: int = 1,
    seed: int | None = None,
    progress: Callable[[int], object] = lambda rounds: None,
    balls: Sequence[int] = (),
) -> Odds:
    """`progress` is given the size of each finished batch. The race always has two hands.

    `balls` are those that are called, if some that the pattern cannot use are left out.
    """
    layout = pattern.layout
    ended, won_by_first = np.zeros((2, len(balls or layout.balls) + 1), np.int64)
    shared = 0
    for batch in deals(layout, rounds, cards, seed, balls):
        calls = winning_calls(pattern, batch)
        last = calls.min(axis=1)
        winners = calls == last[:, None]
        is_shared = winners.sum(axis=1) > 1
        ended += np.bincount(last, minlength=len(ended))
        won_by_first += np.bincount(last[winners[:, 0] & ~is_shared], minlength=len(ended))
        shared += int(is_shared.sum())
        progress(len(last))
    race = _race(won_by_first.tolist(), shared, rounds) if layout is RACE else None
    on_call = tuple(Fraction(int(count), rounds) for count in ended)
    return Odds(on_call, Fraction(shared, rounds), race)


def winning_calls(pattern: Pattern, batch: Deals) -> Bytes:
    """By round and card, the call that completes the pattern."""
    rounds, top = batch.draws.shape
    each_round = np.arange(rounds)[:, None]
    # A square with no number is covered at 0.
    call_of = np.zeros((rounds, pattern.layout.top + 1), np.uint8)
    call_of[each_round, batch.draws] = np.arange(1, top + 1)
    covered = np.ascontiguousarray(np.moveaxis(call_of[each_round[:, None], batch.cards], 2, 0))
    first = np.full(covered.shape[1:], top, np.uint8)
    for shape in pattern.shapes:
        np.minimum(first, covered[list(shape.squares)].max(axis=0), out=first)
    return first


def deals(
    layout: Layout, rounds: int, cards: int, seed: int | None, balls: Sequence[int] = ()
) -> Iterator[Deals]:
    random = np.random.default_rng(seed)
    if layout is RACE:
        cards, stock = len(SIDES), None
    else:
        stock = _stock(layout, int(random.integers(2**32)))
    per_batch = CARDS_PER_BATCH // max(cards, len(SIDES))
    for done in range(0, rounds, per_batch):
        size = min(per_batch, rounds - done)
        if stock is None:
            dealt = _shuffled(layout.balls, (size, cards), random)[..., :NUMBERS_EACH]
        else:
            dealt = _from_stock(stock, size, cards, random)
        yield Deals(dealt, _shuffled(balls or layout.balls, (size,), random))


def _shuffled(balls: Sequence[int], shape: tuple[int, ...], random: np.random.Generator) -> Bytes:
    tiled = np.tile(balls, (*shape, 1))  # NumPy shuffles machine words faster than bytes.
    return random.permuted(tiled, axis=-1, out=tiled).astype(np.uint8)


@lru_cache(maxsize=1)
def _stock(layout: Layout, number: int) -> Bytes:
    """A printed set, in the packs that are handed out together: single cards, or strips."""
    cards = card_set(layout, number, CARDS_IN_STOCK)
    pack = layout.cards_per_strip
    squares = np.array([card.squares for card in cards], np.uint8)
    return squares.reshape(-1, pack, len(layout.squares))


def _from_stock(stock: Bytes, rounds: int, cards: int, random: np.random.Generator) -> Bytes:
    """Each round takes a run of packs from the shuffled stock, so no table has a card twice."""
    packs, pack, squares = stock.shape
    starts = random.integers(packs, size=(rounds, 1)) * pack
    shuffled = random.permutation(stock).reshape(-1, squares)
    dealt: Bytes = shuffled.take(starts + np.arange(cards), axis=0, mode="wrap")
    return dealt


def _race(wins_by_call: list[int], draws: int, rounds: int) -> RaceOdds:
    wins = sum(wins_by_call)
    scores = sum((RACE.top - call) * count for call, count in enumerate(wins_by_call))
    return RaceOdds(
        player=Fraction(wins, rounds),
        computer=Fraction(rounds - wins - draws, rounds),
        draw=Fraction(draws, rounds),
        mean_score=Fraction(scores, wins) if wins else None,
    )
