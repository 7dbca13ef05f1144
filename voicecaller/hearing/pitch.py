"""How high a voice is."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicecaller.audio import BLOCK, RATE
from voicecaller.hearing.speech import Speech

LOWEST, HIGHEST = 70, 420  # Hertz.
CLEAR = 0.25  # The autocorrelation of a frame whose pitch can be trusted.
FEWEST_FRAMES = 4
_FRAME = 3 * BLOCK
_SIZE = 2048


def semitones(speech: Speech) -> float | None:
    """The median over the loud, clearly pitched frames, from LOWEST. None if they are too few."""
    frames = sliding_window_view(np.pad(speech.sound, _FRAME), _FRAME)
    loud = frames[np.minimum(speech.strong * BLOCK + _FRAME // 2, len(frames) - 1)]
    spectra = np.abs(np.fft.rfft(loud * np.hanning(_FRAME), _SIZE))
    spectra[:, : LOWEST * _SIZE // RATE] = spectra[:, 1500 * _SIZE // RATE :] = 0
    # Magnitudes, not powers, so that one strong harmonic does not pass for the pitch.
    likeness = np.fft.irfft(spectra)
    likeness = likeness[:, RATE // HIGHEST : RATE // LOWEST] / (likeness[:, :1] + 1e-12)
    periods = RATE // HIGHEST + likeness.argmax(axis=1)[likeness.max(axis=1) > CLEAR]
    if len(periods) < FEWEST_FRAMES:
        return None
    return float(12 * np.log2(RATE / np.median(periods) / LOWEST))
