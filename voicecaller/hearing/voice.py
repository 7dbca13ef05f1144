"""Our own small network, which tells a voice from any other sound.

training/voice.py makes its weights. It is plain numpy, so it runs wherever the caller does.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicecaller.audio import BLOCK, RATE, Samples

WEIGHTS = Path(__file__).with_name("voice.npz")
BANDS = 64
FRAMES = 2  # In a block.
DILATIONS = (1, 1, 1, 1, 1, 2, 4, 8)  # In time, of each layer but the last.
SUSTAINED = 5  # Blocks. A voice lasts at least this long.
# Log odds.
NO_VOICE = -0.5  # Below this, a burst is not decoded.
SURE_VOICE = 3.0  # From here, words that are no command count as talk.

_HOP = BLOCK // FRAMES
_SIZE = 3 * _HOP
_WINDOW = np.sin(np.pi * (np.arange(_SIZE) + 0.5) / _SIZE).astype(np.float32)
_MELS = 700 * np.expm1(np.linspace(np.log1p(50 / 700), np.log1p(7800 / 700), BANDS))
_HERTZ = np.fft.rfftfreq(_SIZE, 1 / RATE)
SHARES = np.array([np.interp(_HERTZ, _MELS, row) for row in np.eye(BANDS)], np.float32)
"""Each band's share of each frequency."""


def voice_odds(sound: Samples) -> Samples:
    """For each whole block, the log odds that someone is speaking."""
    *layers, (weights, bias) = _layers()
    hidden = features(band_powers(sound))
    for layer, dilation in zip(layers, DILATIONS, strict=True):
        found = np.maximum(_convolved(hidden, *layer, dilation), 0)
        hidden = hidden + found if found.shape == hidden.shape else found
    return _convolved(hidden, weights, bias, 1).ravel()


def voice_score(log_odds: Samples) -> float:
    """Those of the likeliest syllable."""
    return float(sliding_window_view(log_odds, min(SUSTAINED, len(log_odds))).mean(axis=1).max())


def band_powers(sound: Samples) -> Samples:
    spectra = np.fft.rfft(sliding_window_view(np.pad(sound, _HOP), _SIZE)[::_HOP] * _WINDOW)
    return np.asarray((spectra.real**2 + spectra.imag**2) @ SHARES.T, np.float32)


def features(powers: Samples) -> Samples:
    """By block and band: its frames, and the background of the whole sound, whatever the level."""
    loud = np.sort(powers.sum(axis=1))[-len(powers) // 10]
    levels = np.log(powers / (loud + np.float32(1e-12)) + np.float32(1e-7)) / 4 + 2
    frames = [levels[first::FRAMES] for first in range(FRAMES)]
    background = np.sort(levels, axis=0)[len(levels) // 5]
    return np.stack(np.broadcast_arrays(*frames, background), axis=2)


def _convolved(given: Samples, weights: Samples, bias: Samples, dilation: int) -> Samples:
    """Over time and bands, of which it keeps every other one."""
    times, bands, channels, outputs = weights.shape
    reach, edge = dilation * (times // 2), bands % 2 * (bands // 2)
    padded = np.zeros((len(given) + 2 * reach, given.shape[1] + 2 * edge, channels), np.float32)
    padded[reach : reach + len(given), edge : edge + given.shape[1]] = given
    # Neighbouring bands lie side by side in memory, which makes the taps quick to gather.
    rows = padded.reshape(len(padded), -1)
    windows = sliding_window_view(rows, (2 * reach + 1, bands * channels))
    taps = windows[:, :: 2 * channels, ::dilation].reshape(-1, times * bands * channels)
    return np.asarray(taps @ weights.reshape(-1, outputs) + bias).reshape(len(given), -1, outputs)


@cache
def _layers() -> list[tuple[Samples, Samples]]:
    """Each one's weights, by time, band, input and output, and its bias."""
    with np.load(WEIGHTS) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    weights = (np.ascontiguousarray(each.transpose(2, 3, 1, 0)) for each in arrays[::2])
    return list(zip(weights, arrays[1::2], strict=True))
