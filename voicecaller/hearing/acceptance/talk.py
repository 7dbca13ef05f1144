"""How much to doubt a burst because of the talk before it.

A short phrase in the middle of a conversation is nearly always more conversation, however much it
sounds like a command. Out of silence, or shouted over the talk, it is far more often meant.
"""

import math
from collections import deque
from typing import NamedTuple

from voicecaller.hearing.segmenter import Burst, blocks


class Span(NamedTuple):
    forgetting: int  # Talk counts for a third as much after this long.
    enough: int  # This much talk calls for the most caution.
    most_caution: float


JUST_NOW = Span(forgetting=blocks(2.5), enough=blocks(1.6), most_caution=25)
LATELY = Span(forgetting=blocks(15), enough=blocks(6), most_caution=4)
WORD = blocks(0.8)  # A lone word or a clatter is no conversation.
AS_LOUD, SHOUTED = 3.0, 9.0  # Decibels over the talk.
CONVERSATION = 14.0  # A caution at which only a short, very clear phrase could be obeyed.
OVER_TALK_CAUTION = 10.0  # For a voice raised over talk that goes on.
LONGEST_INTERRUPTION = blocks(1.5)
LONGEST_COMMAND = blocks(5)


class Talk:
    def __init__(self) -> None:
        self._talk: deque[Burst] = deque(maxlen=16)

    def add(self, burst: Burst) -> None:
        """This was speech, and no command."""
        self._talk.append(burst)

    def caution(self, burst: Burst) -> float:
        """By how much to multiply the odds that a command needs, from 1 up."""
        return max(self._caution(burst, span) for span in (JUST_NOW, LATELY))

    def in_conversation(self, burst: Burst) -> bool:
        return self.caution(burst) >= CONVERSATION

    def too_long(self, burst: Burst, cage: bool) -> bool:
        """Whether no command could be obeyed in this, so that it need not be decoded."""
        brief = self.in_conversation(burst) and not cage
        return burst.length > (LONGEST_INTERRUPTION if brief else LONGEST_COMMAND)

    def _caution(self, burst: Burst, span: Span) -> float:
        amount = sum(
            max(0, talk.length - WORD)
            * math.exp(min(0, talk.stop - burst.start) / span.forgetting)
            * _clipped((SHOUTED - burst.peak + talk.peak) / (SHOUTED - AS_LOUD))
            for talk in self._talk
        )
        return float(span.most_caution ** _clipped(math.sqrt(amount / span.enough)))


def _clipped(share: float) -> float:
    return min(max(share, 0.0), 1.0)
