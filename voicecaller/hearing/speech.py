"""One burst of speech, as it is cut out for the recognisers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voicecaller.audio import BLOCK, RATE, Samples

LEVEL = 0.1  # The RMS that the models hear best.
_HISS = np.random.default_rng(0).normal(0, 2e-4, RATE).astype(np.float32)


class Speech(NamedTuple):
    """A burst with its margins. Times are seconds into `sound`."""

    sound: Samples
    room: Samples  # The sound around it, to learn the noise from.
    start: float
    stop: float
    strong: NDArray[np.float64]  # Each of its loudest blocks.
    pauses: NDArray[np.float64]
    voiced: bool  # Some of it has a clear pitch.
    voice: float = 1.0  # How likely it is to be a voice.

    @property
    def seconds(self) -> float:
        return self.stop - self.start


def levelled(sound: Samples) -> Samples:
    """At LEVEL, over a faint hiss, since the models never met digital silence."""
    power = np.square(sound[: len(sound) // BLOCK * BLOCK]).reshape(-1, BLOCK).mean(axis=1)
    level = float(np.sqrt(power[power >= power.max() / 100].mean()))
    return np.asarray(sound * np.float32(LEVEL / (level + 1e-9)) + np.resize(_HISS, len(sound)))
