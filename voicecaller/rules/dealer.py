"""Shuffle the balls for a round."""

from dataclasses import dataclass
from random import Random, SystemRandom

from voicecaller.rules import race
from voicecaller.rules.games import RACE, Game


@dataclass(frozen=True)
class Deal:
    order: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...] = ()  # Only the race has them.


@dataclass(frozen=True)
class Dealer:
    seed: int | None = None  # None draws on the operating system's randomness.
    first_balls: tuple[int, ...] = ()  # Of the first round.

    def __call__(self, game: Game, round_number: int) -> Deal:
        random = SystemRandom() if self.seed is None else Random(f"{self.seed}/{round_number}")
        first = [ball for ball in self.first_balls if round_number == 1 and ball in game.balls]
        hands = race.deal(random) if game is RACE else ()
        shuffled = random.sample(game.balls, game.top)
        return Deal(tuple(dict.fromkeys(first + shuffled)), hands)
