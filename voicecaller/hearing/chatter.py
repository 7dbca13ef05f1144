"""How much to doubt a burst because of the talk before it.

A short phrase in the middle of a conversation is nearly always more conversation, however much it
sounds like a command. Out of silence, or shouted over the talk, it is far more often meant.
"""

import math
from collections import deque

from voicecaller.hearing.bursts import Burst

# Times are in blocks of 20 ms.
FORGETTING = 125  # Talk counts for a third as much after this long.
WORD = 40  # A lone word or a clatter is no conversation.
CONVERSATION = 80  # This much more, just now, calls for the most caution.
MOST_CAUTION = 25.0
AS_LOUD, SHOUTED = 3.0, 9.0  # Decibels over the talk.


class Chatter:
    def __init__(self) -> None:
        self._talk: deque[Burst] = deque(maxlen=8)

    def add(self, burst: Burst) -> None:
        """This was speech, and no command."""
        self._talk.append(burst)

    def caution(self, burst: Burst) -> float:
        """By how much to multiply the odds that a command needs, from 1 up."""
        amount = sum(
            max(0, talk.length - WORD)
            * math.exp(min(0, talk.stop - burst.start) / FORGETTING)
            * _clipped((SHOUTED - burst.peak + talk.peak) / (SHOUTED - AS_LOUD))
            for talk in self._talk
        )
        return float(MOST_CAUTION ** _clipped(math.sqrt(amount / CONVERSATION)))


def _clipped(share: float) -> float:
    return min(max(share, 0.0), 1.0)
