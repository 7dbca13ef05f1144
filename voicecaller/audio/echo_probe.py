"""Finds out whether, how late and how loud the microphone hears the speaker."""

from typing import NamedTuple

import numpy as np

from voicecaller.audio import BLOCK, RATE, Samples

LONGEST_DELAY_SECONDS = 1.0
CLEAR_PEAK = 12.0  # Times the correlation's spread. Unrelated speech stays below this.


class Echo(NamedTuple):
    delay_seconds: float
    level_db: float  # As heard, against the sound as played.


def measure_echo(heard: Samples, played: Samples) -> Echo | None:
    """The echo of some speech in a recording of equal length, or None if there is none."""
    if not heard.any() or not played.any():
        return None
    longest = min(round(LONGEST_DELAY_SECONDS * RATE), len(heard) - BLOCK)
    size = 1 << (len(heard) + longest).bit_length()
    # Faded, because two signals that are cut off together look alike at the cut.
    edge = np.minimum(np.arange(len(heard)), np.arange(len(heard))[::-1])
    fade = np.minimum(1, edge / BLOCK)
    cross = np.fft.rfft(heard * fade, size) * np.fft.rfft(played * fade, size).conj()
    # Weighing all frequencies alike leaves one sharp peak, whatever the room and the voice.
    correlation = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-12))[:longest])
    delay = int(correlation.argmax())
    if correlation[delay] < CLEAR_PEAK * np.sqrt(np.mean(correlation**2)):
        return None
    heard_power = _block_powers(heard[delay:])
    above_noise = max(heard_power.mean() - heard_power.min(), 1e-12)
    played_power = max(_block_powers(played[: len(played) - delay]).mean(), 1e-12)
    return Echo(delay / RATE, float(10 * np.log10(above_noise / played_power)))


def _block_powers(samples: Samples) -> Samples:
    whole = samples[: len(samples) - len(samples) % BLOCK]
    powers: Samples = whole.reshape(-1, BLOCK).var(axis=1)
    return powers
