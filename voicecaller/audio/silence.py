"""Judges what exact zeros from the microphone mean: a muted device, or only a noise gate."""

from collections import deque

import numpy as np

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.audio.echo_probe import measure_echo

SECOND = RATE // BLOCK
AUDIBLE = 0.005  # Peak of a played block that a microphone could be expected to hear.
FAINT = 0.01  # Peak of a heard block that a noise gate would soon shut out.
# How much of our own sound must go unheard to call the microphone muted:
UNHEARD_AFTER_ECHO = 1 * SECOND  # if it used to hear us (longer than any echo's delay),
UNHEARD_FROM_START = 6 * SECOND  # and if it has never given a sound.
UNGATED = 2 * SECOND


class SilenceJudge:
    def __init__(self) -> None:
        self.muted = False
        self.unsure = True
        self._ever_heard = False
        self._hears_speaker = False
        self._unheard = 0  # Audible blocks played since the last sound.
        self._faint = 0  # Faint blocks heard since the last zeros.
        self._unprobed = 0
        self._in_clip = False
        self._recent: deque[tuple[Samples, Samples]] = deque(maxlen=2 * SECOND)

    def add(self, heard: Samples, played: Samples | None) -> None:
        """Take the next block; `played` is None between clips."""
        if played is not None and not self._in_clip:
            self.unsure = True
        self._in_clip = played is not None
        audible = played is not None and bool(np.abs(played).max() > AUDIBLE)
        if heard.any():
            self._note_sound(heard)
        else:
            self._note_zeros(audible)
        if not self._hears_speaker:
            self._look_for_echo(heard, np.zeros_like(heard) if played is None else played, audible)

    def _note_sound(self, heard: Samples) -> None:
        if self.muted:
            # Perhaps it has only learnt to cancel its echo, so the evidence must be found anew.
            self._hears_speaker = False
        self.muted = self.unsure = False
        self._ever_heard = True
        self._unheard = 0
        self._faint += bool(np.abs(heard).max() < FAINT)

    def _note_zeros(self, audible: bool) -> None:
        if self._faint >= UNGATED:  # The room's hum does not stop by itself.
            self.unsure = True
        self._faint = 0
        self._unheard += audible
        if self._hears_speaker:
            self.muted = self._unheard >= UNHEARD_AFTER_ECHO
        elif not self._ever_heard:
            self.muted = self._unheard >= UNHEARD_FROM_START

    def _look_for_echo(self, heard: Samples, played: Samples, audible: bool) -> None:
        # Any sound during a clip would not do: it may be a player, heard by a speakerphone.
        self._recent.append((heard, played))
        self._unprobed += audible
        if self._unprobed >= SECOND:
            self._unprobed = 0
            recent_heard, recent_played = map(np.concatenate, zip(*self._recent, strict=True))
            if measure_echo(recent_heard, recent_played):
                self._hears_speaker = True
                self._recent.clear()
