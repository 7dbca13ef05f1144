"""Short signals that need no speech engine."""

import numpy as np

from voicecaller.audio import RATE, Samples

PEAK = 0.35
FADE_SECONDS = 0.008  # Long enough to avoid a click.


def ready() -> Samples:
    """Three rising notes: the caller has started."""
    return np.concatenate([_note(523, 0.11), _note(659, 0.11), _note(784, 0.24)])


def chime() -> Samples:
    """One soft bell: a call is coming."""
    return _note(880, 0.35)


def on_your_card() -> Samples:
    """Two quick rising notes, unlike the chime: that ball is on the host's card."""
    return np.concatenate([_note(659, 0.09), _note(988, 0.18)])


def alarm() -> Samples:
    """High and low, three times over: speech is broken."""
    return np.tile(np.concatenate([_note(622, 0.18), _note(440, 0.26)]), 3)


def _note(pitch: float, seconds: float) -> Samples:
    time = np.arange(round(seconds * RATE)) / RATE
    phase = 2 * np.pi * pitch * time
    fade = np.minimum(1, np.minimum(time, time[::-1]) / FADE_SECONDS)
    bell = (0.8 * np.sin(phase) + 0.2 * np.sin(2 * phase)) * np.exp(-2.5 * time / seconds)
    return (PEAK * fade * bell).astype(np.float32)
