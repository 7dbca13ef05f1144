"""Signal tools for echo removal: short-time spectra, fractional delay and recent history."""

import numpy as np
from numpy.typing import NDArray

from voicecaller.audio import BLOCK, Samples

Spectra = NDArray[np.complex64]  # Frames by bins.
Powers = NDArray[np.float32]  # Frames by bins; white noise has its variance in every cell.

BINS = BLOCK + 1
TINY = 1e-12  # A power well under that of 16-bit rounding.

_WINDOW = np.sin(np.pi * (np.arange(2 * BLOCK) + 0.5) / (2 * BLOCK)).astype(np.float32)
_WINDOW *= np.sqrt(2, dtype=np.float32)


def transform(signal: Samples, size: int | None = None) -> Spectra:
    """An orthonormal FFT: with any other scaling numpy is slower on float32."""
    return np.fft.rfft(signal, size, norm="ortho").astype(np.complex64, copy=False)


def restore(spectrum: Spectra) -> Samples:
    return np.fft.irfft(spectrum, norm="ortho").astype(np.float32, copy=False)


def spectra(signal: Samples) -> Spectra:
    """One frame of two blocks around each block boundary, both ends included."""
    blocks = signal.reshape(-1, BLOCK)
    frames = np.zeros((len(blocks) + 1, 2 * BLOCK), np.float32)
    frames[1:, :BLOCK] = frames[:-1, BLOCK:] = blocks
    frames *= _WINDOW
    return transform(frames)


def waveform(frames: Spectra) -> Samples:
    """The inverse of `spectra`."""
    pieces = restore(frames)
    pieces *= _WINDOW / 2
    return (pieces[1:, :BLOCK] + pieces[:-1, BLOCK:]).ravel()


def weigh(signal: Samples, weights: Powers) -> Samples:
    """Scale each time-frequency cell of a signal."""
    return waveform(spectra(signal) * weights)


def power(frames: Spectra) -> Powers:
    return np.square(np.abs(frames))


def frame_power(frames: Samples) -> Powers:
    """The power spectrum of each row of two blocks."""
    return power(transform(frames * _WINDOW))


def blur(cells: Powers, passes: int = 1) -> Powers:
    """Average each cell with its neighbours in frequency."""
    for _ in range(passes):
        wide = np.concatenate([cells[..., :1], cells, cells[..., -1:]], axis=-1)
        cells = (wide[..., :-2] + wide[..., 1:-1] + wide[..., 2:]) / np.float32(3)
    return cells


_REACH = 16  # Samples that interpolation needs on either side.
_PIECE = BLOCK + 4 * _REACH
_FRACTIONS = 256


def _interpolators() -> Spectra:
    offsets = np.arange(-_REACH, _REACH + 1) - np.arange(_FRACTIONS)[:, None] / _FRACTIONS
    kernels = np.sinc(offsets) * np.cos(np.pi * offsets / (2 * _REACH + 2)) ** 2
    return np.fft.rfft(kernels, _PIECE).astype(np.complex64)


_INTERPOLATORS = _interpolators()


class Tape:
    """The latest stretch of a stream, addressed in samples since the stream began."""

    def __init__(self, length: int) -> None:
        self._length = length
        self._samples = np.zeros(2 * length, np.float32)
        self._first = -length
        self.end = 0

    def append(self, block: Samples) -> None:
        if self.end + len(block) - self._first > len(self._samples):
            self._samples[: self._length] = self.read(self.end - self._length, self.end)
            self._first = self.end - self._length
        self.end += len(block)
        self.rewrite(self.end - len(block), block)

    def rewrite(self, start: int, samples: Samples) -> None:
        self._samples[start - self._first : start - self._first + len(samples)] = samples

    def read(self, start: int, stop: int) -> Samples:
        """A copy, in which the future is silent."""
        known = self._samples[start - self._first : min(stop, self.end) - self._first]
        samples = np.zeros(stop - start, np.float32)
        samples[: len(known)] = known
        return samples

    def read_delayed(self, start: int, delays: NDArray[np.float64]) -> Samples:
        """Blocks from `start` on, each late by its own number of samples, whole or not."""
        whole, fraction = np.divmod(np.rint(delays * _FRACTIONS).astype(int), _FRACTIONS)
        firsts = start + BLOCK * np.arange(len(delays)) - whole - _REACH
        source = self.read(firsts[0], firsts[-1] + _PIECE)
        pieces = source[(firsts - firsts[0])[:, None] + np.arange(_PIECE)]
        shifted = restore(transform(pieces) * _INTERPOLATORS[fraction])
        return shifted[:, 2 * _REACH : 2 * _REACH + BLOCK].ravel()
