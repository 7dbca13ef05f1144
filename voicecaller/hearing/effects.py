"""Ways to change a sound, after which a model errs differently."""

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from voicecaller.audio import BLOCK, RATE, Samples

_HOP = BLOCK // 2
_FRAME = 3 * _HOP
_WINDOW = np.sin(np.pi * (np.arange(_FRAME) + 0.5) / _FRAME).astype(np.float32)


def tilted(sound: Samples, treble_decibels: float) -> Samples:
    size = 1 << len(sound).bit_length()
    decibels = np.interp(np.fft.rfftfreq(size, 1 / RATE), [500, 4000], [0, treble_decibels])
    changed = np.fft.irfft(np.fft.rfft(sound, size) * 10 ** (decibels / 20))
    return changed[: len(sound)].astype(np.float32)


def _spectra(sound: Samples) -> np.ndarray:
    frames = sliding_window_view(np.pad(sound, _FRAME - _HOP), _FRAME)[::_HOP]
    return np.fft.rfft(frames * _WINDOW, norm="ortho")


def _overlapped(frames: np.ndarray) -> Samples:
    hops = frames.reshape(len(frames), -1, _HOP)
    sound = np.zeros((len(hops) + hops.shape[1] - 1, _HOP), np.float32)
    for index in range(hops.shape[1]):
        sound[index : index + len(hops)] += hops[:, index]
    return sound.ravel()


def denoised(sound: Samples, room: Samples) -> Samples:
    """A mild Wiener filter against the room's steady noise."""
    background = np.square(np.abs(_spectra(room)))[2:-2]
    quietest = np.argsort(background.sum(axis=1))[: len(background) // 3]
    noise = _blurred(background[quietest].mean(axis=0)) + 1e-14
    spectra = _spectra(sound)
    ratios = np.square(np.abs(spectra)) / noise
    gains = np.zeros_like(ratios)
    before = np.zeros_like(noise)
    for gain, ratio in zip(gains, ratios, strict=True):
        expected = 0.9 * before + 0.1 * np.maximum(ratio - 1, 0)
        gain[:] = expected / (1 + expected)
        before = gain * gain * ratio
    frames = np.fft.irfft(spectra * np.sqrt(np.maximum(gains, 0.01)), norm="ortho") * _WINDOW
    return _overlapped(frames)[_FRAME - _HOP :][: len(sound)]


def _blurred(cells: np.ndarray) -> np.ndarray:
    wide = np.concatenate([cells[:1], cells, cells[-1:]])
    return np.asarray((wide[:-2] + wide[1:-1] + wide[2:]) / 3)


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
    return _overlapped(sliding_window_view(padded, size)[starts] * np.hanning(size + 1)[:-1])
