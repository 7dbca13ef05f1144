"""Several versions of one burst of speech. The model errs differently on each, so they vote."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from voicecaller.audio import BLOCK, RATE, Samples

LEVEL = 0.08  # The RMS that the model hears best.
HISS = 2e-4  # The model never met digital silence.

_HOP = BLOCK // 2
_FRAME = 3 * _HOP
_WINDOW = np.sin(np.pi * (np.arange(_FRAME) + 0.5) / _FRAME).astype(np.float32)
_HISS = np.random.default_rng(0).normal(0, HISS, RATE).astype(np.float32)


class Look(NamedTuple):
    sound: Samples
    tempo: float = 1.0  # Seconds of the original in each of its seconds.


def looks(sound: Samples, room: Samples, seconds: float) -> Iterator[Look]:
    """Each is made when asked for. `room` is recent sound, and `seconds` the length of speech."""
    quiet = _denoised(sound, room, echoes=0.0)
    yield _look(quiet)
    brisk = float(np.clip(seconds / 0.5, 1.25, 2.2)) if seconds < 2 else 1.15
    yield _look(_faster(_lower(quiet, 3), brisk * 2 ** (3 / 12)), brisk)
    yield _look(sound)
    yield _look(_faster(_denoised(sound, room, echoes=0.2), brisk), brisk)


def _look(sound: Samples, tempo: float = 1.0) -> Look:
    power = np.square(sound[: len(sound) // BLOCK * BLOCK]).reshape(-1, BLOCK).mean(axis=1)
    level = float(np.sqrt(power[power >= power.max() / 100].mean()))
    return Look(sound * np.float32(LEVEL / (level + 1e-9)) + np.resize(_HISS, len(sound)), tempo)


def _spectra(sound: Samples) -> np.ndarray:
    frames = sliding_window_view(np.pad(sound, _FRAME - _HOP), _FRAME)[::_HOP]
    return np.fft.rfft(frames * _WINDOW, norm="ortho")


def _overlapped(frames: np.ndarray) -> Samples:
    hops = frames.reshape(len(frames), -1, _HOP)
    sound = np.zeros((len(hops) + hops.shape[1] - 1, _HOP), np.float32)
    for index in range(hops.shape[1]):
        sound[index : index + len(hops)] += hops[:, index]
    return sound.ravel()


def _denoised(sound: Samples, room: Samples, echoes: float) -> Samples:
    """Subtract steady noise, and this share of what sounded 50 ms earlier."""
    background = np.square(np.abs(_spectra(room)))[2:-2]
    quietest = np.argsort(background.sum(axis=1))[: len(background) // 3]
    noise = background[quietest].mean(axis=0)
    spectra = _spectra(sound)
    power = _blurred(_blurred(np.square(np.abs(spectra))).T).T
    unwanted = np.tile(noise, (len(power), 1))
    unwanted[5:] += echoes * np.maximum(power[:-5] - noise, 0)
    gain = np.sqrt(np.maximum(1 - unwanted / (power + 1e-14), 0.09))
    frames = np.fft.irfft(spectra * gain, norm="ortho") * _WINDOW
    return _overlapped(frames)[_FRAME - _HOP :][: len(sound)]


def _blurred(cells: np.ndarray) -> np.ndarray:
    wide = np.concatenate([cells[:1], cells, cells[-1:]])
    return np.asarray((wide[:-2] + wide[1:-1] + wide[2:]) / 3)


def _lower(sound: Samples, semitones: float) -> Samples:
    return np.asarray(soxr.resample(sound, RATE, RATE * 2 ** (semitones / 12), "LQ"))


def _faster(sound: Samples, tempo: float) -> Samples:
    """The same pitch in less time: overlap pieces, each shifted to continue the last."""
    size, reach = 2 * _HOP, _HOP * 3 // 4
    padded = np.pad(sound, (reach, 2 * size + reach))
    starts = [reach]
    for aim in np.arange(_HOP * tempo, len(sound), _HOP * tempo).astype(int):
        natural = padded[starts[-1] + _HOP :][:size]
        starts.append(aim + int(np.correlate(padded[aim:][: size + 2 * reach], natural).argmax()))
    return _overlapped(sliding_window_view(padded, size)[starts] * np.hanning(size + 1)[:-1])
