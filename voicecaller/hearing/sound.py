"""The microphone's recent sound, with the caller's echo removed and the bursts in it found."""

from dataclasses import replace

import numpy as np

from voicecaller.audio import BLOCK, Samples
from voicecaller.hearing.echo.remover import LONGEST_RECLEAN, EchoRemover
from voicecaller.hearing.echo.signal import Tape
from voicecaller.hearing.segmenter import KEPT, Burst, Segmenter, blocks
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.voice import voice_odds, voice_score
from voicecaller.phrases.commands import Command, Intent
from voicecaller.phrases.templates import spoken, words_of

LEAD, TAIL = blocks(0.32), blocks(0.24)  # Around a burst, for its soft consonants.
ROOM = blocks(0.6)  # Before and after it, for the voice network to learn the noise from.
SOFT_EDGE = blocks(0.12)
UNDER_SCORE = 3.0  # Log odds. All of a doubtful voice is kept, and not just its best syllable.
SHORTEST_CLAIM = blocks(0.26)
QUOTATION = 5  # Words.
CLEAR_OF_ECHO = 12.0  # Decibels.
# Decibels over the room's noise. A voice loses a point of its score for each one that it lacks,
# since a murmur from across the room is a voice too.
AT_THE_TABLE = 15.0


class RecentSound:
    def __init__(self) -> None:
        self.segmenter = Segmenter()
        self._echo = EchoRemover()
        self._tape = Tape((KEPT + blocks(4)) * BLOCK)
        self._echo_until = -KEPT
        self._said: dict[str, int] = {}  # What the caller said lately, and until when.

    def add(self, heard: Samples, played: Samples, saying: str | None) -> None:
        block = self._echo.process(heard, played)
        self._tape.append(block)
        self.segmenter.add(block, self._echo.leftover)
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
        first, end = max(0, burst.start - ROOM), min((burst.stop + ROOM) * BLOCK, self._tape.end)
        log_odds = voice_odds(self._tape.read(first * BLOCK, end))
        own = log_odds[max(0, burst.start - first) : burst.stop - first]
        score = voice_score(own)
        voiced = max(first, burst.start) + np.flatnonzero(own >= min(0.0, score - UNDER_SCORE))
        start, stop = int(voiced[0]) - SOFT_EDGE, int(voiced[-1]) + SOFT_EDGE
        burst = self.segmenter.narrowed(burst, start, stop)
        faintness = max(0.0, AT_THE_TABLE - self.segmenter.over_floor(burst))
        return replace(burst, voice=score - faintness)

    def cut(self, burst: Burst, lead: int = LEAD, tail: int = TAIL) -> Speech:
        end, start = self._tape.end, burst.start - lead
        if self._echo_until > start:
            again = self._echo.reclean(min(end - start * BLOCK, LONGEST_RECLEAN))
            self._tape.rewrite(end - len(again), again)
        start = max(start, 0)
        sound = self._tape.read(start * BLOCK, min((burst.stop + tail) * BLOCK, end))
        times = burst.start - start, burst.stop - start, burst.strong - start, burst.pauses - start
        return Speech(sound, *times)

    def clear_of_echo(self, burst: Burst) -> bool:
        return self.segmenter.over_echo(burst) >= CLEAR_OF_ECHO

    def over_the_caller(self, burst: Burst) -> bool:
        return max(self._said.values(), default=0) > (burst.start + burst.stop) // 2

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
        if not self.over_the_caller(burst):
            return False
        lines = (text for text, end in self._said.items() if end > burst.start)
        said = {word for text in lines for word in spoken(words_of(text))}
        shared = sum(word in said for word in heard)
        return not command.numbers and len(heard) >= QUOTATION and shared >= 0.75 * len(heard)
