"""One burst of speech, as it is cut out for the recognisers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voicecaller.audio import Samples
from voicecaller.hearing.segmenter import blocks

LONGEST_SHOUT = blocks(1.9)


class Speech(NamedTuple):
    """A burst with its margins. Times are blocks into `sound`."""

    sound: Samples
    start: int
    stop: int
    strong: NDArray[np.intp]  # Each of its loudest blocks.
    pauses: NDArray[np.intp]

    @property
    def length(self) -> int:
        return self.stop - self.start

    @property
    def is_short(self) -> bool:
        return self.length <= LONGEST_SHOUT
