"""One burst of speech, as it is cut out for the recognisers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voicecaller.audio import Samples


class Speech(NamedTuple):
    """A burst with its margins. Times are seconds into `sound`."""

    sound: Samples
    room: Samples  # The sound around it, to learn the noise from.
    start: float
    stop: float
    strong: NDArray[np.float64]  # Each of its loudest blocks.
    pauses: NDArray[np.float64]
    voiced: bool

    @property
    def seconds(self) -> float:
        return self.stop - self.start
