"""Make calm voices into raised, high, old, distorted and drawn-out ones."""

import numpy as np
import pyworld
import soxr
from scipy.signal import butter, sosfilt

from voicecaller.audio import RATE


def revoiced(sound, rng, drawn_out=1.0):
    """Through a vocoder, so that pitch, throat, pace and hoarseness each change by themselves."""
    sound = sound.astype(np.float64)
    rough, times = pyworld.dio(sound, RATE, frame_period=10)
    pitch = pyworld.stonemask(sound, rough, times, RATE)
    if not pitch.any():
        return sound.astype(np.float32)
    throat = pyworld.cheaptrick(sound, pitch, times, RATE)
    breath = pyworld.d4c(sound, pitch, times, RATE, threshold=0)

    # Only vowels are drawn out, and some far more than others.
    along = np.linspace(0, 1, len(pitch))
    lingering = (pitch > 0) * np.exp(-np.square((along - rng.uniform(0.1, 0.9)) / 0.3))
    lengths = np.cumsum(1 + (drawn_out - 1) * lingering / lingering.mean())
    frames = np.searchsorted(lengths, np.arange(0, lengths[-1], rng.uniform(0.85, 1.15)))
    pitch, throat, breath = pitch[frames], throat[frames], breath[frames]

    usual = np.median(pitch[pitch > 0])
    raised = rng.uniform(0, 1)
    height = min(usual * 2 ** rng.uniform(-0.3, 0.2) * (1 + 1.3 * raised), 480)
    along = np.linspace(0, 1, len(pitch))
    tune = np.interp(along, np.linspace(0, 1, 4), rng.normal(0, 0.15, 4))
    tremor = rng.exponential(0.02) * np.sin(np.arange(len(pitch)) * rng.uniform(0.3, 0.5))
    wobble = rng.normal(0, rng.exponential(0.015), len(pitch))
    pitch = height * (pitch / usual) ** rng.uniform(0.5, 1.4) * np.exp(tune + tremor + wobble)

    hertz = np.linspace(0, RATE / 2, throat.shape[1])
    # A shout opens the jaw, which raises the first formant, and is brighter.
    size = rng.uniform(0.88, 1.22) * (1 + 0.18 * raised * np.exp(-hertz / 1200))
    bins = np.minimum(np.arange(len(hertz)) / size, len(hertz) - 1).astype(int)
    brighter = np.interp(hertz, [300, 1500, 4000, 8000], np.array([0, 9, 9, 3]) * raised)
    throat = throat[:, bins] * 10 ** (brighter / 10)
    breath = np.clip(breath + rng.exponential(0.1), 0, 1 - 1e-6)
    parts = (np.ascontiguousarray(each) for each in (pitch, throat, breath))
    return pyworld.synthesize(*parts, RATE, 10).astype(np.float32)


def roughened(sound, rng):
    """By chance faster or slower, overdriven, trembling, or as from an old tape."""
    sound = soxr.resample(sound, RATE * 2 ** rng.triangular(-0.35, 0, 0.5), RATE, "LQ")
    sound = sound / (np.abs(sound).max() + 1e-9)
    if rng.random() < 0.3:
        sound = np.tanh(sound * 10 ** rng.uniform(0.2, 1.3))
    if rng.random() < 0.15:
        turns = np.arange(len(sound)) * 2 * np.pi * rng.uniform(3, 8) / RATE
        sound = sound * (1 + rng.uniform(0.1, 0.6) * np.sin(turns))
    if rng.random() < 0.3:
        edges = [rng.uniform(80, 450), rng.uniform(1800, 5000)]
        sound = sosfilt(butter(rng.integers(1, 5), edges, "band", fs=RATE, output="sos"), sound)
    return sound.astype(np.float32)
