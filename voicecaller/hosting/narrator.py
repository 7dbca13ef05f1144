"""Speak the controller's lines one after another."""

from collections import deque
from dataclasses import dataclass
from typing import Protocol

from voicecaller.game.events import Said, Say, Weight
from voicecaller.game.settings import Settings
from voicecaller.speech.wording import words

SLOWLY = 0.75


@dataclass(frozen=True)
class Speech:
    text: str
    rate: float = 1.0
    gain: float = 1.0
    chime: bool = False
    card_sound: bool = False  # After it: that ball is on the host's card.


def speech(line: Say, settings: Settings) -> Speech:
    return Speech(
        words(line, settings),
        settings.speech_rate / 100 * (SLOWLY if line.key == "true_call" else 1),
        settings.gain,
        settings.chime and line.key == "call",
        settings.card_sound and bool(line.values.get("hosts")),
    )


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
        self._lines: deque[tuple[Say, Speech]] = deque()
        self.saying: str | None = None
        """The first line's text, once it has begun."""
        self.silent_since = 0.0
        self.prompts_wait_until = 0.0

    @property
    def unsaid(self) -> tuple[Say, ...]:
        return tuple(line for line, _ in self._lines)

    @property
    def silent(self) -> bool:
        return not self._lines

    def add(self, line: Say, settings: Settings) -> None:
        self._lines.append((line, speech(line, settings)))
        self._output.expect(self._lines[-1][1])

    def hush(self, weight: Weight, now: float) -> None:
        if self._lines:
            self.silent_since = now
        if self.saying is not None and self._lines[0][0].weight <= weight:
            self._output.stop()
            self.saying = None
        self._lines = deque(entry for entry in self._lines if entry[0].weight > weight)

    def advance(self, now: float) -> list[Said]:
        """Move on from any line that has ended. Returns those that began."""
        begun = []
        while self._lines:
            if self.saying is None:
                if self._lines[0][0].weight is Weight.PROMPT and now < self.prompts_wait_until:
                    break
                if not self._output.start(self._lines[0][1], now):
                    break
                self.saying = self._lines[0][1].text
                begun.append(Said(self.saying))
            if self._output.busy(now):
                break
            self._lines.popleft()
            self.saying, self.silent_since = None, now
        return begun
