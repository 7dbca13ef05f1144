"""Speech with no speaker: on the clock of a script or a recording."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from voicecaller.audio import BLOCK, RATE, Samples, tones
from voicecaller.hosting.narrator import Speech
from voicecaller.phrases.templates import spoken, words_of
from voicecaller.speech.clips import Clips
from voicecaller.speech.voice import SpeechError

SECONDS_PER_WORD = 0.42
SECONDS_PER_CLIP = 10.0
BREATH = np.zeros(RATE // 8, np.float32)  # After each line.
SILENCE = np.zeros(BLOCK, np.float32)
ROUNDING = 1e-6


def dressed(clip: Samples, speech: Speech) -> Samples:
    """The clip as the table hears it."""
    before = [tones.chime()] if speech.chime else []
    after = [tones.on_your_card(), BREATH] if speech.card_sound else []
    parts = [*before, clip, BREATH, *after]
    return np.concatenate(parts) * np.float32(speech.gain)


class TimedOutput:
    """Speech takes a fixed time per word, so a script runs alike everywhere."""

    def __init__(self) -> None:
        self._until = 0.0

    def expect(self, speech: Speech) -> None:
        pass

    def start(self, speech: Speech, now: float) -> bool:
        self._until = now + self._seconds(speech)
        return True

    def busy(self, now: float) -> bool:
        return now + ROUNDING < self._until

    def stop(self) -> None:
        self._until = 0.0

    def played(self) -> Samples:
        """The next block of the caller's voice."""
        return SILENCE

    def _seconds(self, speech: Speech) -> float:
        if speech.clip:
            return SECONDS_PER_CLIP
        return len(spoken(words_of(speech.text))) * SECONDS_PER_WORD / speech.rate


class RenderedOutput(TimedOutput):
    """Real speech, kept as samples. With `timed`, it is hurried to fit a script's clock."""

    def __init__(self, clips: Clips, timed: bool, must_speak: bool) -> None:
        super().__init__()
        self._clips: Clips | None = clips
        self._timed = timed
        self._must_speak = must_speak
        self._rest = SILENCE[:0]

    def expect(self, speech: Speech) -> None:
        with suppress(SpeechError):  # `start` asks again, and deals with it.
            if self._clips:
                self._clips.get(*speech.source)

    def stop(self) -> None:
        super().stop()
        self._rest = SILENCE[:0]

    def played(self) -> Samples:
        block, self._rest = self._rest[:BLOCK], self._rest[BLOCK:]
        return np.concatenate([block, SILENCE[len(block) :]]) if len(block) else SILENCE

    def _seconds(self, speech: Speech) -> float:
        allowed = super()._seconds(speech)
        if not self._clips:
            return allowed
        try:
            self._rest = dressed(self._clips.wait(*speech.source), speech)
            if self._timed and (excess := len(self._rest) / RATE / allowed) > 1:
                hurried = replace(speech, rate=round(speech.rate * excess * 1.1, 2))
                self._rest = dressed(self._clips.wait(*hurried.source), speech)
            if self._timed and speech.clip:
                self._rest = self._rest[: round(allowed * RATE)]
        except SpeechError:
            if self._must_speak:
                raise
            if not speech.extra:
                self._clips = None  # A replay is still of use without a voice.
            return allowed
        return allowed if self._timed else len(self._rest) / RATE
