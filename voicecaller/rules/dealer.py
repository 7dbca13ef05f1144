"""Shuffle the balls for a round."""

from dataclasses import dataclass
from random import Random, SystemRandom

from voicecaller.rules import race
from voicecaller.rules.layouts import Layout


@dataclass(frozen=True)
class Deal:
    order: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...] = ()  # Only the race has them.


@dataclass(frozen=True)
class Dealer:
    seed: int | None = None  # None draws on the operating system's randomness.
    first_balls: tuple[int, ...] = ()  # Of the first round.

    def __call__(self, layout: Layout, round_number: int) -> Deal:
        random = SystemRandom() if self.seed is None else Random(f"{self.seed}/{round_number}")
        first = [ball for ball in self.first_balls if round_number == 1 and ball in layout.balls]
        hands = () if layout.has_cards else race.deal(random)
        shuffled = random.sample(layout.balls, layout.top)
        return Deal(tuple(dict.fromkeys(first + shuffled)), hands)
