"""`play --record`: keep an evening, and play it back.

Beside the microphone's file go NAME.played.EXT, with the caller's voice, and NAME.jsonl: a header,
then each thing that reached the game other than by the microphone.
"""

import json
from collections import deque
from contextlib import ExitStack
from itertools import chain, repeat
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.audio.files import AudioWriter, read_blocks
from voicecaller.errors import UserError
from voicecaller.files.rounds import round_from_version_1
from voicecaller.files.text import read_text
from voicecaller.game.cards.deck import Deck
from voicecaller.game.inputs import Faults, Notice, Pressed, Typed
from voicecaller.game.round import Result, Round
from voicecaller.game.settings import Settings
from voicecaller.game.state import Plan, State
from voicecaller.hosting.loop import Loop
from voicecaller.hosting.mouths import ROUNDING, SILENCE, TimedMouth
from voicecaller.hosting.narrator import Speech
from voicecaller.phrases.commands import Command
from voicecaller.rules.dealer import Dealer
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.programme import Programme

SIZE_LIMIT = 20_000_000
LONGEST_BACKLOG = 5 * RATE // BLOCK  # The sound that is kept until a first recogniser joins.


class Header(BaseModel):
    version: Literal[2] = 2
    dealer: Dealer
    patterns: tuple[Pattern, ...]
    deck: Deck
    programme: Programme = ()
    place: int = 0
    tonight: tuple[Result, ...] = ()
    claim_word: str | None
    stay: bool
    plan: Plan
    settings: Settings
    round: Round | None
    past: tuple[Result, ...]
    best_score: int | None
    saved_age: float

    def state(self) -> State:
        return State(**{name: value for name, value in self if name in State.model_fields})


class Entry(BaseModel):
    t: float
    begin: bool | None = None  # The evening began; true on a first run.
    saying: str | None = None  # Empty when the caller fell silent.
    deaf: bool | None = None
    typed: str | None = None
    pressed: Command | None = None
    question: int | None = None  # With `pressed`: the question that its page was showing.
    recogniser: str | None = None  # It joined before this block was heard.
    faults: tuple[str, ...] | None = None
    notice: str | None = None

    def apply(self, loop: Loop) -> None:
        if self.deaf is not None:
            loop.deaf = self.deaf
        if self.begin is not None:
            loop.begin(self.begin)
        if self.typed is not None:
            loop.handle(Typed(self.typed))
        if self.pressed is not None:
            loop.handle(Pressed(self.pressed, self.question))
        if self.faults is not None:
            loop.handle(Faults(self.faults))
        if self.notice is not None:
            loop.handle(Notice(self.notice))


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


def _played_path(path: Path) -> Path:
    return path.with_suffix(f".played{path.suffix}")


def _log_path(path: Path) -> Path:
    return path.with_suffix(".jsonl")


def is_evening(path: Path) -> bool:
    return _log_path(path).is_file() and _played_path(path).is_file()


class Recorder:
    """Every method raises UserError if the files cannot be written."""

    def __init__(self, path: Path, header: Header) -> None:
        if not path.name:
            raise UserError("--record needs a file name, such as evening.flac.")
        self._log = _log_path(path)
        for each in (path, _played_path(path), self._log):
            if each.exists():
                raise UserError(f"{each} exists already. Give --record a new name.")
        with ExitStack() as files:
            self._heard = files.enter_context(AudioWriter(path))
            self._played = files.enter_context(AudioWriter(_played_path(path)))
            self._append(header.model_dump_json())
            self._files = files.pop_all()

    def sound(self, heard: Samples, played: Samples) -> None:
        self._heard.write(heard)
        self._played.write(played)

    def note(self, entry: Entry) -> None:
        self._append(entry.model_dump_json(exclude_defaults=True))

    def close(self) -> None:
        self._files.close()

    def _append(self, line: str) -> None:
        try:
            with self._log.open("a", encoding="utf-8") as file:
                file.write(line + "\n")
        except OSError as error:
            raise UserError(f"{self._log} cannot be written: {error.strerror}.") from None


class Playback(TimedMouth):
    """Speaks with the evening's own timing, for as long as the game goes as it went then."""

    def __init__(self, path: Path, header: Header, entries: list[Entry]) -> None:
        super().__init__()
        self.header = header
        self._played = chain(read_blocks(_played_path(path)), repeat(SILENCE))
        self.joins = [(entry.t, entry.recogniser) for entry in entries if entry.recogniser]
        self._inputs = deque(entry for entry in entries if entry.saying is None)
        speech = [entry for entry in entries if entry.saying is not None]
        ends = [entry.t for entry in speech[1:]] + [float("inf")]
        self._lines = deque(
            (entry.t, end, entry.saying)
            for entry, end in zip(speech, ends, strict=False)
            if entry.saying
        )

    @classmethod
    def beside(cls, path: Path) -> "Playback | None":
        """None for an ordinary recording."""
        log = _log_path(path)
        if not is_evening(path):
            return None
        first, *rest = read_text(log, "recording's log", SIZE_LIMIT).split("\n")
        try:
            # The last line is empty, or was cut short by a kill.
            entries = [Entry.model_validate_json(line) for line in rest[:-1] if line.strip()]
            header = json.loads(first)
            if header["version"] == 1:
                header = _from_version_1(header)
            if not any(entry.recogniser for entry in entries):
                entries.insert(0, Entry(t=0, recogniser="Vosk"))
            return cls(path, Header.model_validate(header), entries)
        except (ValueError, KeyError, TypeError):
            raise UserError(f"The log {log} is damaged, or from a newer voicecaller.") from None

    def played(self) -> Samples:
        return next(self._played)

    def saying(self, now: float) -> str | None:
        """What the recorded caller was saying."""
        while self._lines and self._lines[0][1] <= now + ROUNDING:
            self._lines.popleft()
        return self._lines[0][2] if self._lines and self._lines[0][0] <= now + ROUNDING else None

    def deliver(self, loop: Loop) -> None:
        while self._inputs and self._inputs[0].t <= loop.now + ROUNDING:
            self._inputs.popleft().apply(loop)

    def start(self, speech: Speech, now: float) -> bool:
        self.saying(now)
        for begins, ends, text in list(self._lines)[:2]:
            if text == speech.text and begins < now + 15 and ends < float("inf"):
                self._until = ends
                return begins <= now + ROUNDING
        return super().start(speech, now)
