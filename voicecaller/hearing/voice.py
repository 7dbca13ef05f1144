"""Speech or not: how sure it is that a sound holds a voice, and where."""

from typing import NamedTuple

import numpy as np

from voicecaller.audio import RATE, Samples
from voicecaller.hearing import silero
from voicecaller.hearing.speech import levelled

VOICED_FRAME = 0.3  # Of the likeliest frame.
EARLY_SECONDS, LATE_SECONDS = 0.25, 0.1  # The detector is slow to notice a soft consonant.
# Hiss keeps the detector from being sure of any one frame, but clatter never fools it for long.
LIKELY_FRAME, SUSTAINED_PART = 0.8, 0.4
SUSTAINED = {0.55: 0.98, 0.9: 1.0}  # Seconds of such frames, and the probability that they earn.
# At a low level the detector tells short words from clatter better, but is less sure of everything.
QUIETER = 0.4
ODDS_POWER, ODDS_TIMES = 1.3, 1.6
WITHOUT_DETECTOR = 0.99  # Then only the models' own certainty keeps clatter out.


class Voice(NamedTuple):
    probability: float
    start: float  # Seconds into the sound.
    stop: float


def find_voice(sound: Samples) -> Voice:
    if not silero.available():
        return Voice(WITHOUT_DETECTOR, 0.0, len(sound) / RATE)
    frames = _recalibrated(silero.voice_probabilities(levelled(sound) * np.float32(QUIETER)))
    voiced = np.flatnonzero(frames >= VOICED_FRAME * frames.max()) * silero.FRAME / RATE
    likely = frames > LIKELY_FRAME
    seconds = likely.sum() * silero.FRAME / RATE if likely.mean() >= SUSTAINED_PART else 0.0
    earned = [probability for least, probability in SUSTAINED.items() if seconds >= least]
    probability = max([float(frames.max()), *earned])
    return Voice(probability, voiced[0] - EARLY_SECONDS, voiced[-1] + LATE_SECONDS)


def _recalibrated(frames: Samples) -> Samples:
    voice, other = ODDS_TIMES * frames**ODDS_POWER, (1 - frames) ** ODDS_POWER
    return np.asarray(voice / (voice + other), np.float32)
