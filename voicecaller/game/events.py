"""What the controller tells the world. docs/replay.md lists those that --json prints."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Self

from voicecaller.game.round import Result


class Weight(IntEnum):
    """What may cut a line off."""

    PROMPT = 0  # Any command.
    CALL = 1  # Only a hold, and then it is spoken again.
    VITAL = 2  # Nothing.


@dataclass(frozen=True)
class Say:
    """A line to speak: a key of speech/lines/, and what fills it."""

    key: str
    game: str
    values: Mapping[str, object] = field(default_factory=dict)
    weight: Weight = Weight.PROMPT


@dataclass(frozen=True)
class Hush:
    """Drop the lines of this weight or less, the one being spoken included."""

    weight: Weight


@dataclass(frozen=True)
class Said:
    """The caller starts to speak. The loop makes this one, when a `Say` gets its turn."""

    text: str
    language: str | None = None  # Only for a call that is repeated in a second language.


@dataclass(frozen=True)
class Heard:
    text: str
    intent: str
    numbers: tuple[int, ...]
    doubtful: bool = False


@dataclass(frozen=True)
class Ignored:
    """A typed line was no command."""

    text: str


@dataclass(frozen=True)
class Started:
    game: str
    pattern: str


@dataclass(frozen=True)
class Dealt:
    player: tuple[int, ...]
    computer: tuple[int, ...]


@dataclass(frozen=True)
class Call:
    ball: int
    count: int
    player: int | None = None  # In the race, how many numbers each side has covered.
    computer: int | None = None
    item: str | None = None  # In a themed game.


@dataclass(frozen=True)
class Hold:
    reason: str


@dataclass(frozen=True)
class Resume:
    pass


@dataclass(frozen=True)
class Corrected:
    wrong: int
    ball: int


@dataclass(frozen=True)
class Removed:
    ball: int


@dataclass(frozen=True)
class Verdict:
    valid: bool
    uncalled: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()
    card: str | None = None
    ruling: bool = False
    player: str | None = None  # Whose claim it was.


@dataclass(frozen=True)
class Closed:
    pattern: str
    winners: tuple[str, ...]
    abandoned: bool = False
    result: str | None = None  # Of the race: "player", "computer" or "draw".
    score: int | None = None
    best_score: int | None = None
    place: int | None = None  # From 1, when the table plays on for several winners.
    prize: str | None = None


@dataclass(frozen=True)
class Amended:
    """The winners of a closed place were put right."""

    pattern: str
    place: int
    winners: tuple[str, ...]

    @classmethod
    def of(cls, result: Result) -> Self:
        return cls(result.pattern, result.rank, result.winners)


@dataclass(frozen=True)
class Enrolled:
    card: str
    rows: list[list[int | None]]
    player: str | None = None


@dataclass(frozen=True)
class Changed:
    setting: str
    value: object


@dataclass(frozen=True)
class BoardReady:
    url: str


Report = (
    Said
    | Heard
    | Ignored
    | Started
    | Dealt
    | Call
    | Hold
    | Resume
    | Corrected
    | Removed
    | Verdict
    | Closed
    | Amended
    | Enrolled
    | Changed
    | BoardReady
)
Event = Say | Hush | Report
