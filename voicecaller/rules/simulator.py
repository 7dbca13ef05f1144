"""Odds by playing many rounds, a batch at a time so that memory does not grow with their count."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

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
) -> Odds:
    """`progress` is given the size of each finished batch. The race always has two hands."""
    layout = pattern.layout
    ended, won_by_first = np.zeros((2, layout.top + 1), np.int64)
    shared = 0
    for batch in deals(layout, rounds, cards, seed):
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
    call_of = np.zeros((rounds, top + 1), np.uint8)  # A square with no number is covered at 0.
    call_of[each_round, batch.draws] = np.arange(1, top + 1)
    covered = np.ascontiguousarray(np.moveaxis(call_of[each_round[:, None], batch.cards], 2, 0))
    first = np.full(covered.shape[1:], top, np.uint8)
    for shape in pattern.shapes:
        np.minimum(first, covered[list(shape.squares)].max(axis=0), out=first)
    return first


def deals(layout: Layout, rounds: int, cards: int, seed: int | None) -> Iterator[Deals]:
    random = np.random.default_rng(seed)
    if layout is RACE:
        cards, stock = len(SIDES), None
    else:
        stock = _stock(layout, random)
    per_batch = CARDS_PER_BATCH // max(cards, len(SIDES))
    for done in range(0, rounds, per_batch):
        size = min(per_batch, rounds - done)
        if stock is None:
            dealt = _shuffled_balls(layout, (size, cards), random)[..., :NUMBERS_EACH]
        else:
            dealt = _from_stock(stock, size, cards, random)
        yield Deals(dealt, _shuffled_balls(layout, (size,), random))


def _shuffled_balls(layout: Layout, shape: tuple[int, ...], random: np.random.Generator) -> Bytes:
    balls = np.tile(layout.balls, (*shape, 1))  # NumPy shuffles machine words faster than bytes.
    return random.permuted(balls, axis=-1, out=balls).astype(np.uint8)


def _stock(layout: Layout, random: np.random.Generator) -> Bytes:
    """A printed set, in the packs that are handed out together: single cards, or strips."""
    cards = card_set(layout, int(random.integers(2**32)), CARDS_IN_STOCK)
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
