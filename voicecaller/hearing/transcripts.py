"""What recognisers give: words with their scores. They decide nothing."""

import math
from collections.abc import Generator
from enum import StrEnum, auto
from typing import TypeVar

T = TypeVar("T")
Work = Generator[None, None, T]
"""A long task. It yields now and then, so that the microphone is not kept waiting."""


class Look(StrEnum):
    """A way of listening to a burst. Each errs differently."""

    BRISK = auto()  # Vosk, for short commands, sped up as a drawn-out shout needs.
    DEEP = auto()  # The same, lowered too.
    PLAIN = auto()  # Vosk, for short commands, at the burst's own speed.
    SENTENCE = auto()  # Vosk, for sentences and talk.
    NUMBERS = auto()  # Vosk, for nothing but numbers.
    QUICK = auto()  # The same, with a slow reader brought to an ordinary pace.
    FREE = auto()  # Moonshine, for any words.
    JOINED = auto()  # SENTENCE and FREE together.


Transcripts = dict[str, float]
"""Log likelihoods of lower-case texts, with numbers in words and a comma at each pause."""

Heard = dict[Look, Transcripts]


def shares(transcripts: Transcripts) -> dict[str, float]:
    """They add up to 1. The likeliest comes first."""
    ranked = sorted(transcripts.items(), key=lambda each: -each[1])
    odds = {text: math.exp(score - ranked[0][1]) for text, score in ranked}
    total = sum(odds.values())
    return {text: each / total for text, each in odds.items()}


def likeliest(transcripts: Transcripts) -> str:
    return max(filter(None, transcripts), key=transcripts.__getitem__, default="")
