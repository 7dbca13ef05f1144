"""The microphone's recent sound, with the caller's echo removed and the bursts in it found."""

from dataclasses import replace

import numpy as np

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.hearing.echo.remover import LONGEST_RECLEAN, EchoRemover
from voicecaller.hearing.echo.signal import Tape
from voicecaller.hearing.segmenter import KEPT, Burst, Segmenter, blocks, seconds
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.voice import find_voice
from voicecaller.phrases.commands import Command, Intent
from voicecaller.phrases.templates import spoken, words_of

LEAD, TAIL = blocks(0.32), blocks(0.24)  # Around a burst, for its soft consonants.
SHORTEST_CLAIM = blocks(0.26)
QUOTATION = 5  # Words.
CLEAR_OF_ECHO = 12.0  # Decibels.


class RecentSound:
    def __init__(self) -> None:
        self.segmenter = Segmenter()
        self._echo = EchoRemover()
        self._tape = Tape((KEPT + blocks(4)) * BLOCK)
        self._echo_until = -KEPT
        self._said: dict[str, int] = {}  # What the caller said lately, and until when.

    def add(self, heard: Samples, played: Samples, saying: str | None) -> None:
        cleaned = self._echo.process(heard, played)
        self._tape.append(cleaned)
        self.segmenter.add(cleaned, self._echo.leftover)
        now = self.segmenter.now
        if self._echo.echo_present:
            self._echo_until = now
        if saying:
            self._said = {text: end for text, end in self._said.items() if end > now - KEPT}
            self._said[saying] = now

    def add_silence(self) -> None:
        """After a recording's end. Removing an echo that broke off would make a sound."""
        silence = np.zeros(BLOCK, np.float32)
        self._echo.process(silence, silence)
        self._tape.append(silence)
        self.segmenter.add(silence, 0.0)

    def voice_in(self, burst: Burst) -> Burst:
        """The burst without any clatter before and after the voice, and how sure that voice is."""
        first, end = max(0, burst.start - LEAD), min((burst.stop + TAIL) * BLOCK, self._tape.end)
        voice = find_voice(self._tape.read(first * BLOCK, end))
        start, stop = first + blocks(voice.start), first + blocks(voice.stop)
        return replace(self.segmenter.narrowed(burst, start, stop), voice=voice.probability)

    def cut(self, burst: Burst, lead: int = LEAD, tail: int = TAIL) -> Speech:
        end, first = self._tape.end, burst.start - lead
        if self._echo_until > first:
            again = self._echo.reclean(min(end - first * BLOCK, LONGEST_RECLEAN))
            self._tape.rewrite(end - len(again), again)
        first = max(first, 0)
        return Speech(
            sound=self._tape.read(first * BLOCK, min((burst.stop + tail) * BLOCK, end)),
            room=self._tape.read(max(0, (burst.start - blocks(1)) * BLOCK), end),
            start=seconds(burst.start - first),
            stop=seconds(burst.stop - first),
            strong=(burst.strong - first) * BLOCK / RATE,
            pauses=(burst.pauses - first) * BLOCK / RATE,
            voiced=burst.voiced >= 3,
            voice=burst.voice,
        )

    def clear_of_echo(self, burst: Burst) -> bool:
        return self.segmenter.over_echo(burst) >= CLEAR_OF_ECHO

    def from_a_person(self, command: Command, burst: Burst) -> bool:
        """Whether a person said this, rather than the caller."""
        if self._quotes_the_caller(command, burst):
            return False
        if self._echo_until <= burst.start or self.clear_of_echo(burst):
            return True
        said = {
            word
            for text, end in self._said.items()
            if end > burst.start - blocks(1)
            for word in spoken(words_of(text))
        }
        urgent = command.intent in (Intent.CLAIM, Intent.PAUSE)
        whole_word = burst.length >= SHORTEST_CLAIM  # Leftover echo comes in shorter flickers.
        return urgent and whole_word and not said & set(words_of(command.text))

    def _quotes_the_caller(self, command: Command, burst: Burst) -> bool:
        """A sentence in the caller's words, as it speaks them, is echo that was not removed."""
        heard = spoken(words_of(command.text))
        middle = (burst.start + burst.stop) // 2
        lines = (text for text, end in self._said.items() if end > middle)
        said = {word for text in lines for word in spoken(words_of(text))}
        shared = sum(word in said for word in heard)
        return not command.numbers and len(heard) >= QUOTATION and shared >= 0.75 * len(heard)
