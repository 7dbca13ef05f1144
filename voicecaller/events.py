"""The events that `--json` prints and that `replay` and `hear` return. See docs/replay.md."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue


class Event(BaseModel):
    """Something that the program did, `t` seconds into the audio."""

    model_config = ConfigDict(frozen=True, extra="allow")

    event: str
    t: float


class Say(Event):
    """The caller starts to speak."""

    event: Literal["say"] = "say"
    text: str
    language: str | None = None  # Only for a call that is repeated in a second language.


class Heard(Event):
    """Speech or typing was accepted."""

    event: Literal["heard"] = "heard"
    text: str
    intent: str
    numbers: list[int]
    doubtful: bool = False


class Ignored(Event):
    """A typed line was no command."""

    event: Literal["ignored"] = "ignored"
    text: str


class Started(Event):
    event: Literal["started"] = "started"
    game: str
    pattern: str


class Dealt(Event):
    """The race's numbers."""

    event: Literal["dealt"] = "dealt"
    player: list[int]
    computer: list[int]


class Call(Event):
    """A ball joined the record. In the race, `player` and `computer` count covered numbers."""

    event: Literal["call"] = "call"
    ball: int
    count: int
    player: int | None = None
    computer: int | None = None
    item: str | None = None  # In a themed game, where `ball` is its place in the list.


class Hold(Event):
    event: Literal["hold"] = "hold"
    reason: str


class Resume(Event):
    event: Literal["resume"] = "resume"


class Corrected(Event):
    """A cage entry was replaced."""

    event: Literal["corrected"] = "corrected"
    wrong: int
    ball: int


class Removed(Event):
    """A cage entry was taken off."""

    event: Literal["removed"] = "removed"
    ball: int


class Verdict(Event):
    event: Literal["verdict"] = "verdict"
    valid: bool
    uncalled: list[int]
    numbers: list[int]
    card: str | None = None
    ruling: bool = False
    player: str | None = None


class Closed(Event):
    """A round, stage or race ended."""

    event: Literal["closed"] = "closed"
    pattern: str
    winners: list[str]
    abandoned: bool = False
    result: str | None = None
    score: int | None = None
    best_score: int | None = None
    place: int | None = None  # From 1, when the table plays on for several winners.
    prize: str | None = None


class Amended(Event):
    """The winners of a closed place were put right."""

    event: Literal["amended"] = "amended"
    pattern: str
    place: int
    winners: list[str]


class Enrolled(Event):
    """A card that was read out is now known."""

    event: Literal["enrolled"] = "enrolled"
    card: str
    rows: list[list[int | None]]
    player: str | None = None


class Changed(Event):
    event: Literal["changed"] = "changed"
    setting: str
    value: JsonValue


class Board(Event):
    """The board is being served."""

    event: Literal["board"] = "board"
    url: str


class Explanation(Event):
    """With `explain`: a burst of sound from `start` to `end`, and what the listener made of it."""

    text: str
    reason: str
    start: float
    end: float
    opinions: dict[str, str]  # Each recogniser's likeliest words, by its name.
    probability: float | None = None  # From 0 to 1: how likely the listener thought it was meant.
    because: str | None = None  # The feature that decided it.


class Accepted(Explanation):
    """The burst was handed to the game as a command."""

    event: Literal["accepted"] = "accepted"


class Rejected(Explanation):
    """The burst was not obeyed. With `asked`, a game would ask whether it was meant."""

    event: Literal["rejected"] = "rejected"
    asked: bool
