"""The race against the computer."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random

from voicecaller.rules.layouts import RACE

NUMBERS_EACH = RACE.numbers_per_card
SIDES = ("player", "computer")


@dataclass(frozen=True)
class Outcome:
    winners: tuple[str, ...]  # Both sides, for a draw.
    score: int | None  # Only the player's outright win scores.


def deal(random: Random) -> tuple[tuple[int, ...], ...]:
    """Each side's numbers. They are dealt independently, so they may overlap."""
    return tuple(tuple(random.sample(RACE.balls, NUMBERS_EACH)) for _ in SIDES)


def covered(hands: Sequence[Sequence[int]], called: Collection[int]) -> tuple[int, ...]:
    return tuple(sum(number in called for number in hand) for hand in hands)


def outcome(hands: Sequence[Sequence[int]], called: Collection[int]) -> Outcome | None:
    counts = zip(SIDES, covered(hands, called), strict=True)
    winners = tuple(side for side, count in counts if count == NUMBERS_EACH)
    if not winners:
        return None
    return Outcome(winners, RACE.top - len(called) if winners == ("player",) else None)
