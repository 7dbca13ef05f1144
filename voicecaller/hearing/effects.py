"""Ways to change a sound, after which a model errs differently."""

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from voicecaller.audio import BLOCK, RATE, Samples

LEVEL = 0.1  # The RMS that Vosk hears best.
_HISS = np.random.default_rng(0).normal(0, 2e-4, RATE).astype(np.float32)
_HOP = BLOCK // 2


def tilted(sound: Samples, treble_decibels: float) -> Samples:
    size = 1 << len(sound).bit_length()
    decibels = np.interp(np.fft.rfftfreq(size, 1 / RATE), [500, 4000], [0, treble_decibels])
    changed = np.fft.irfft(np.fft.rfft(sound, size) * 10 ** (decibels / 20))
    return changed[: len(sound)].astype(np.float32)


def levelled(sound: Samples) -> Samples:
    """At LEVEL, over a faint hiss, since Vosk never met digital silence."""
    power = np.square(sound[: len(sound) // BLOCK * BLOCK]).reshape(-1, BLOCK).mean(axis=1)
    level = float(np.sqrt(power[power >= power.max() / 100].mean()))
    return np.asarray(sound * np.float32(LEVEL / (level + 1e-9)) + np.resize(_HISS, len(sound)))


def lowered(sound: Samples, semitones: float) -> Samples:
    return np.asarray(soxr.resample(sound, RATE, RATE * 2 ** (semitones / 12), "LQ"))


def at_tempo(sound: Samples, tempo: float) -> Samples:
    """The same pitch in more or less time: overlap pieces, each shifted to continue the last."""
    size, reach = 2 * _HOP, _HOP * 3 // 4
    padded = np.pad(sound, (reach, 2 * size + reach))
    starts = [reach]
    for aim in np.arange(_HOP * tempo, len(sound), _HOP * tempo).astype(int):
        natural = padded[starts[-1] + _HOP :][:size]
        starts.append(aim + int(np.correlate(padded[aim:][: size + 2 * reach], natural).argmax()))
    pieces = sliding_window_view(padded, size)[starts] * np.hanning(size + 1)[:-1]
    halves = np.pad(pieces[:, :_HOP], ((0, 1), (0, 0))) + np.pad(pieces[:, _HOP:], ((1, 0), (0, 0)))
    return np.asarray(halves.ravel(), np.float32)
