"""Sound devices and files. Inside the program all audio is mono float32 at one rate."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000
BLOCK = 320  # Samples in one turn of the loop: 20 ms.
