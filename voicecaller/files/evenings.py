"""The log of a recorded evening, or of a case cut from one.

Beside the microphone's file go NAME.played.EXT, with the caller's voice, and NAME.jsonl: a header,
then each thing that reached the game other than by the microphone. Only what the fields below name
is stored, never the game's whole state. A change to them needs a new version, and a sample.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from voicecaller.errors import UserError
from voicecaller.files.rounds import round_from_version_1, round_from_version_2
from voicecaller.files.text import read_text
from voicecaller.files.themes import StoredTheme
from voicecaller.game.cards.deck import Deck
from voicecaller.game.inputs import CardOffered, Table
from voicecaller.game.machine.modes import MACHINE
from voicecaller.game.model import Balls
from voicecaller.game.round import Result, Round
from voicecaller.game.settings import Settings
from voicecaller.game.state import Enrolment, Mode, Plan, State
from voicecaller.phrases.commands import Command
from voicecaller.rules.dealer import Dealer
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.programme import Programme

VERSION = 3
SIZE_LIMIT = 20_000_000


class _Stored(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    def of_state(self) -> dict[str, Any]:
        return {name: value for name, value in self if name in State.model_fields}


class UnderWay(_Stored):
    """How the game stood where a case was cut. The fields are the state's, but for the first."""

    lead_in: float = Field(ge=0)  # Seconds of sound before that, to let the listener settle.
    modes: tuple[Mode, ...] = Field(min_length=1)
    rounds_begun: int = 0
    pending: Command | None = None
    enrolment: Enrolment | None = None
    spelling: str = ""
    set_seen: Balls = ()
    entry: int = 0
    names_asked: int = 0
    pace_asked: bool = False
    automatic: bool = False
    faults: tuple[str, ...] = ()
    speaker_changed: bool = False
    quiet_calls: int = 0


class Header(_Stored):
    """All that the evening began with."""

    version: Literal[3] = 3
    themes: tuple[StoredTheme, ...] = ()
    dealer: Dealer
    patterns: tuple[Pattern, ...]
    programme: Programme = ()
    claim_word: str | None
    stay: bool
    plan: Plan
    settings: Settings
    deck: Deck
    round: Round | None
    place: int = 0
    won: frozenset[tuple[int, str]] = frozenset()
    away: tuple[str, ...] = ()
    offered: tuple[CardOffered, ...] = ()
    tonight: tuple[Result, ...] = ()
    past: tuple[Result, ...]
    best_score: int | None
    saved_age: float
    under_way: UnderWay | None = None

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.under_way and self.under_way.modes[0] is Mode.DRAWING and not self.round:
            raise ValueError("balls are being drawn, but there is no round")
        return self

    @classmethod
    def of(cls, state: State, table: Table, lead_in: float | None = None) -> Self:
        """With `lead_in`, the game is under way."""
        under_way = None if lead_in is None else {**dict(state), "lead_in": lead_in}
        patterns = (*table.patterns, *(state.round.stages if state.round else ()))
        games = dict.fromkeys(pattern.layout for pattern in patterns)
        themes = [game.theme for game in games if game.theme]
        own = {"dealer": table.deal, "under_way": under_way, "themes": themes}
        return cls.model_validate(vars(table) | dict(state) | own)

    def state(self) -> State:
        state = State(**self.of_state(), **(self.under_way.of_state() if self.under_way else {}))
        state.held = MACHINE.hold(state.modes) if state.in_round else None
        return state

    def table(self) -> Table:
        return Table(self.dealer, self.patterns, self.claim_word, self.programme, stay=self.stay)

    def line(self) -> str:
        return self.model_dump_json() + "\n"


class Entry(_Stored):
    t: float
    begin: bool | None = None  # The evening began; true on a first run.
    waiting: str | None = None  # This line's turn came, and its sound was not ready.
    saying: str | None = None  # This line began. Empty when one ended.
    whole: bool = False  # With `saying`: the line that ended was not cut off.
    deaf: bool | None = None
    typed: str | None = None
    pressed: Command | None = None
    question: int | None = None  # With `pressed`: the question that its page was showing.
    offered: CardOffered | None = None  # From a picture that the board was sent.
    recogniser: str | None = None  # It joined before this block was heard.
    guessing: bool = False  # The sentence model joined.
    faults: tuple[str, ...] | None = None
    notice: str | None = None
    holds: bool = False  # With `notice`: the draw waits until someone answers.
    no_voice: str | None = None  # This language was asked for, and no installed voice speaks it.

    @property
    def of_speech(self) -> bool:
        return self.saying is not None or self.waiting is not None

    def line(self) -> str:
        return self.model_dump_json(exclude_defaults=True) + "\n"


class Log(NamedTuple):
    header: Header
    entries: list[Entry]


def played_path(path: Path) -> Path:
    return path.with_suffix(f".played{path.suffix}")


def log_path(path: Path) -> Path:
    return path.with_suffix(".jsonl")


def is_evening(path: Path) -> bool:
    """Whether this recording has the other two files beside it."""
    return bool(path.name) and log_path(path).is_file() and played_path(path).is_file()


def read_log(recording: Path) -> Log:
    path = log_path(recording)
    first, *rest = read_text(path, "recording's log", SIZE_LIMIT).split("\n")
    try:
        header = json.loads(first)
        if header["version"] > VERSION:
            raise UserError(f"The log {path} is from a newer voicecaller.")
        # The last line is empty, or was cut short by a kill.
        entries = [Entry.model_validate_json(line) for line in rest[:-1] if line.strip()]
        if header["version"] == 1:
            header, entries = _from_version_1(header), [Entry(t=0, recogniser="Vosk"), *entries]
        if header["version"] == 2:
            header, entries = _from_version_2(header), list(_printed_lines_whole(entries))
        return Log(Header.model_validate(header), entries)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise UserError(f"The log {path} is damaged.") from None


def _from_version_1(header: dict[str, Any]) -> dict[str, Any]:
    """Its cards had no game and belonged to no round, and the cage was part of the plan."""
    cards = [
        {"game": "90" if len(card["squares"]) == 27 else "75"} | card for card in header["cards"]
    ]
    cage = header["plan"].pop("cage")
    if round_ := header["round"]:
        own = [card for card in cards if card["game"] == round_["game_name"]]
        round_ = round_from_version_1(round_) | {"deck": {"given": own}}
    settings = header["settings"] | {"cage": cage}
    return header | {"version": 2, "deck": {"given": cards}, "settings": settings, "round": round_}


def _from_version_2(header: dict[str, Any]) -> dict[str, Any]:
    return header | {
        "version": 3,
        "round": header["round"] and round_from_version_2(header["round"]),
    }


def _printed_lines_whole(entries: list[Entry]) -> Iterator[Entry]:
    """Version 2 did not say which lines were cut off. One that took no time was only printed."""
    began = None
    for entry in entries:
        if entry.saying is not None:
            entry.whole, began = entry.t == began, entry.t
        yield entry
