"""A page as grey levels, from which small straightened pieces are cut."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]
PIECE_HEIGHT = 48  # What the recogniser takes.


@dataclass(frozen=True)
class Box:
    """A parallelogram on the page, in pixels, around what may be a number."""

    centre: Array
    across: Array  # From its left edge to its right edge, as the number is read.
    down: Array

    def grown(self, sideways: float, upwards: float) -> "Box":
        """With a margin on each side, as a share of its height."""
        wider = 1 + 2 * sideways * length(self.down) / length(self.across)
        return Box(self.centre, self.across * wider, self.down * (1 + 2 * upwards))


def length(vector: Array) -> float:
    return float(np.hypot(*vector))


class Sheet:
    def __init__(self, grey: Array) -> None:
        self.grey = grey
        self.size = np.array(grey.shape[::-1])
        self._halvings = [grey]
        while min(self._halvings[-1].shape) > PIECE_HEIGHT:
            self._halvings.append(cv2.pyrDown(self._halvings[-1]))

    @classmethod
    def of(cls, page: Image.Image) -> "Sheet":
        return cls(np.asarray(page.convert("L")))

    def scaled(self, longest_side: int) -> Array:
        scale = longest_side / self.size.max()
        width, height = np.maximum(self.size * scale, 1).round().astype(int)
        way = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        return cv2.resize(self.grey, (int(width), int(height)), interpolation=way)

    def piece(self, box: Box, width: int) -> Array:
        """The box upright, from -1 for ink to 1 for paper, squeezed or padded to the width."""
        used = int(np.clip(PIECE_HEIGHT * length(box.across) / length(box.down), 8, width))
        halvings = np.log2(max(length(box.down) / PIECE_HEIGHT, 1))
        level = min(int(halvings), len(self._halvings) - 1)
        steps = np.column_stack([box.across / used, box.down / PIECE_HEIGHT])
        corner = box.centre - steps @ [(used - 1) / 2, (PIECE_HEIGHT - 1) / 2]
        cut = cv2.warpAffine(
            self._halvings[level],
            np.column_stack([steps, corner]) / 2**level,
            (used, PIECE_HEIGHT),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        ).astype(np.float32)
        ink, paper = np.percentile(cut, (2, 85))
        piece = np.ones((PIECE_HEIGHT, width), np.float32)
        left = (width - used) // 2
        piece[:, left : left + used] = np.clip(1 - 2 * (paper - cut) / max(paper - ink, 8), -1, 1)
        return piece
