"""Why the listener did what it did with a burst of sound."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Fate(StrEnum):
    OBEYED = auto()
    ASKED = auto()
    REFUSED = auto()


@dataclass(frozen=True)
class Considered:
    start: float  # Seconds of sound since the listener began.
    end: float
    text: str  # The words that were acted on or refused. Empty if nothing was decoded.
    opinions: tuple[tuple[str, str], ...]  # A recogniser's name, and its likeliest words.
    fate: Fate
    reason: str
    probability: float | None = None  # That the likeliest command was meant.
    because: str | None = None  # What did most to decide that.
