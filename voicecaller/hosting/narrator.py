"""Speak the controller's lines one after another."""

from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from voicecaller.game.events import Said, Say, Weight
from voicecaller.game.settings import Settings
from voicecaller.rules.layouts import LAYOUTS
from voicecaller.rules.themes import Item
from voicecaller.speech.calls import call_in_any_language
from voicecaller.speech.clips import Source
from voicecaller.speech.themed import THEMED
from voicecaller.speech.wording import words

SLOWLY = 0.75
ROUNDING = 1e-6
# The lines that give out a ball.
CALLS = ("call", "call_again", "last_call", "true_call", "corrected")
GUESSING_SHARE = 0.75  # Of the pace, for the quiet after a clue.
LEAST_GUESSING = 3.0  # Seconds. It is enough after a clip, since people guess as it plays.


@dataclass(frozen=True)
class Speech:
    text: str
    rate: float = 1.0
    gain: float = 1.0
    chime: bool = False
    card_sound: bool = False  # After it: that ball is on the host's card.
    language: str | None = None  # None is English.
    clip: Path | None = None  # This file is played, and the text is only its caption.
    pause: float = 0.0  # Seconds of quiet after it, before the next line.

    @property
    def source(self) -> Source:
        return Source(self.clip) if self.clip else Source(self.text, self.rate, self.language)

    @property
    def extra(self) -> bool:
        """If this cannot be played, the caller's own voice may still be in order."""
        return bool(self.language or self.clip)


def speech(line: Say, settings: Settings) -> Speech:
    return Speech(
        words(line, settings),
        settings.speech_rate / 100 * (SLOWLY if line.key == "true_call" else 1),
        settings.gain,
        settings.chime and line.key == "call",
        settings.card_sound and bool(line.values.get("hosts")),
    )


def parts_of(line: Say, settings: Settings) -> list[Speech]:
    """The line. A call may also have a clue, a clip, or a repetition in the second language."""
    first, ball = speech(line, settings), line.values.get("ball")
    if line.key not in CALLS or not isinstance(ball, int):
        return [first]
    if item := LAYOUTS[line.game].item(ball):
        return _parts_of_item(item, line.key, first, settings)
    if not settings.also_in:
        return [first]
    text = call_in_any_language(ball, line.game)
    return [first, Speech(text, first.rate, first.gain, language=settings.also_in)]


def _parts_of_item(item: Item, key: str, name: Speech, settings: Settings) -> list[Speech]:
    clue = [Speech(item.clue, name.rate, name.gain)] * bool(item.clue)
    clip = [Speech(THEMED["clip"], name.rate, name.gain, clip=Path(item.clip))] * bool(item.clip)
    if key == "call_again":
        return [name, *clue, *clip]
    if key != "call" or not (hints := clue + clip):
        return [name]
    pace = Settings().pace if settings.pace == "manual" else settings.pace
    pause = LEAST_GUESSING if clip else max(LEAST_GUESSING, GUESSING_SHARE * float(pace))
    hints[-1] = replace(hints[-1], pause=pause)
    hints[0] = replace(hints[0], chime=name.chime)
    return [*hints, replace(name, chime=False)]


class SpeechOutput(Protocol):
    """Where speech goes."""

    def expect(self, speech: Speech) -> None:
        """This has joined the queue."""

    def start(self, speech: Speech, now: float) -> bool:
        """Begin speaking. False means not yet: ask again."""

    def busy(self, now: float) -> bool: ...

    def stop(self) -> None: ...


class Narrator:
    def __init__(self, output: SpeechOutput) -> None:
        self._output = output
        self._lines: deque[tuple[Say, list[Speech]]] = deque()  # With the parts still to come.
        self._pause_ends: float | None = None  # While the first line's pause lasts.
        self.saying: str | None = None
        """The text that is being spoken."""
        self.silent_since = 0.0
        self.prompts_wait_until = 0.0

    @property
    def unsaid(self) -> tuple[Say, ...]:
        return tuple(line for line, _ in self._lines)

    @property
    def silent(self) -> bool:
        return not self._lines

    def add(self, line: Say, settings: Settings) -> None:
        parts = parts_of(line, settings)
        self._lines.append((line, parts))
        for part in parts:
            self._output.expect(part)

    def hush(self, weight: Weight, now: float) -> None:
        if not self._lines:
            return
        self.silent_since = now
        if self._lines[0][0].weight <= weight:
            if self.saying is not None:
                self._output.stop()
            self.saying = self._pause_ends = None
        self._lines = deque(entry for entry in self._lines if entry[0].weight > weight)

    def advance(self, now: float) -> list[Said]:
        """Move on from any line that has ended. Returns those that began."""
        begun = []
        while self._lines:
            line, parts = self._lines[0]
            if self._pause_ends is None:
                if is_new := self.saying is None:
                    if line.weight is Weight.PROMPT and now < self.prompts_wait_until:
                        break
                    if not self._output.start(parts[0], now):
                        break
                    self.saying = parts[0].text
                    begun.append(Said(self.saying, parts[0].language))
                if self._output.busy(now):
                    break
                # With no speaker a line is only printed, and the next follows at once.
                self.saying, self._pause_ends = None, now + (0.0 if is_new else parts[0].pause)
            if now + ROUNDING < self._pause_ends:
                break
            self._pause_ends, self.silent_since = None, now
            del parts[0]
            if not parts:
                self._lines.popleft()
        return begun
