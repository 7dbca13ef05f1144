"""How much talk came before a burst.

A short phrase in the middle of a conversation is nearly always more conversation, however much it
sounds like a command. Out of silence, or shouted over the talk, it is far more often meant.
"""

import math
from collections import deque
from typing import NamedTuple

from voicecaller.hearing.segmenter import Burst, blocks

WORD = blocks(0.8)  # A lone word or a clatter is no conversation.
AS_LOUD, SHOUTED = 3.0, 9.0  # Decibels over the talk.


class Span(NamedTuple):
    forgetting: int  # Talk counts for a third as much after this long.
    enough: int  # More talk than this makes no difference.


JUST_NOW = Span(forgetting=blocks(2.5), enough=blocks(1.6))
LATELY = Span(forgetting=blocks(15), enough=blocks(6))


class Talk:
    def __init__(self) -> None:
        self._talk: deque[Burst] = deque(maxlen=16)

    def add(self, burst: Burst) -> None:
        """This was speech, and no command."""
        self._talk.append(burst)

    def before(self, burst: Burst, span: Span) -> float:
        """From 0 to 1."""
        amount = sum(
            max(0, talk.length - WORD)
            * math.exp(min(0, talk.stop - burst.start) / span.forgetting)
            * _clipped((SHOUTED - burst.peak + talk.peak) / (SHOUTED - AS_LOUD))
            for talk in self._talk
        )
        return _clipped(math.sqrt(amount / span.enough))


def _clipped(share: float) -> float:
    return min(max(share, 0.0), 1.0)
