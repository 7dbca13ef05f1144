"""What people can mean, and what makes sense to listen for."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Intent(StrEnum):
    CLAIM = auto()
    REPEAT = auto()
    CORRECTION = auto()
    START = auto()
    NEXT = auto()
    PAUSE = auto()
    RESUME = auto()
    FASTER = auto()
    SLOWER = auto()
    YES = auto()
    NO = auto()
    NUMBERS = auto()

    PACE = auto()
    MANUAL = auto()
    AUTOMATIC = auto()
    LOUDER = auto()
    QUIETER = auto()
    SPEAK_FASTER = auto()
    SPEAK_SLOWER = auto()
    SWITCH_ON = auto()
    SWITCH_OFF = auto()

    RECENT = auto()
    WAS_CALLED = auto()
    READ_RECORD = auto()
    STATUS = auto()
    HELP = auto()
    WHAT_HEARD = auto()
    WHO_WON = auto()
    READ_CARD = auto()
    CARD_PROGRESS = auto()
    LIST_PATTERNS = auto()

    PATTERN = auto()
    GAME = auto()
    PRACTICE = auto()
    KEEP_CARDS = auto()
    SET_CHECK = auto()
    SOUND_CHECK = auto()
    REMOVE = auto()
    NEW_ROUND = auto()
    BREAK = auto()
    QUIT = auto()

    CARD = auto()
    PLAYER = auto()
    START_AGAIN = auto()
    NEVER_MIND = auto()
    ONE_AT_A_TIME = auto()
    RULING = auto()


@dataclass(frozen=True)
class Command:
    """Something that was said or typed, and understood."""

    intent: Intent
    text: str = ""
    numbers: tuple[int, ...] = ()  # The likeliest reading of `tokens`.
    tokens: tuple[str, ...] = ()  # The number words, for the game to read by what a card allows.
    name: str | None = None  # A player, pattern, game, setting or card label.
    doubtful: bool = False  # Poorly heard: confirm it before anything is won with it.


@dataclass(frozen=True)
class ClaimBegun:
    """A claim may be under way. A command, `ClaimUnclear` or `Overheard` always follows."""


@dataclass(frozen=True)
class ClaimUnclear:
    """That was probably a claim. Ask."""


@dataclass(frozen=True)
class Overheard:
    """Speech that was no command."""

    text: str


Hearing = Command | ClaimBegun | ClaimUnclear | Overheard


@dataclass(frozen=True)
class Expectation:
    """All that hearing may know of the game. It never learns which balls were called."""

    phase: str = "drawing"  # A key of grammars/phases.toml.
    game: str = "75"
    cage: bool = False
    claim_possible: bool = True
    claim_word: str | None = None
    players: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()  # Labels.
    patterns: tuple[tuple[str, str], ...] = ()  # A way to say a pattern, and its name.
    legal_balls: frozenset[int] | None = None  # What a read-back could still hold; None is all.
