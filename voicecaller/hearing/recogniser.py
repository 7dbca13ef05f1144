"""What the listener needs of a speech model, and how each model is loaded."""

from collections.abc import Generator
from functools import lru_cache
from pathlib import Path
from typing import Protocol, TypeVar

from voicecaller.hearing.evidence import Evidence, Hypothesis
from voicecaller.hearing.speech import Speech
from voicecaller.phrases.commands import Expectation

T = TypeVar("T")
Work = Generator[None, None, T]
"""A long task. It yields now and then, so that the microphone is not kept waiting."""


class Recogniser(Protocol):
    """Nothing carries over from one burst to the next, so listeners may share a recogniser."""

    name: str
    rank: int  # The lowest listens for commands. The others give second opinions on numbers.

    def knows(self, word: str) -> bool:
        """Whether this word can be heard at all."""

    def glance(self, speech: Speech, evidence: Evidence) -> Work[None]:
        """Add enough evidence to tell whether speech that may not have ended is a claim."""

    def examine(self, speech: Speech, evidence: Evidence) -> Work[None]:
        """Add evidence of what was said, until more would not help."""

    def read_numbers(self, speech: Speech, expectation: Expectation) -> Work[list[Hypothesis]]:
        """Which numbers these are, given that they are numbers."""


@lru_cache(maxsize=1)
def load_vosk(folder: Path) -> Recogniser:
    from voicecaller.hearing.vosk.recogniser import VoskRecogniser  # Slow to import.

    return VoskRecogniser(folder)


@lru_cache(maxsize=1)
def load_moonshine(folder: Path) -> Recogniser:
    raise NotImplementedError


def load_recognisers(vosk: Path | None, moonshine: Path | None) -> list[Recogniser]:
    """Those whose folder is given."""
    return [load_vosk(vosk)] if vosk else []
