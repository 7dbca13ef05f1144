"""How likely each number is in a piece of a picture, by the text recogniser that rapidocr carries.

Only its model file is used. Its own code can download, and would read every word on the page.
"""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from typing import Any

import numpy as np
import onnxruntime

from voicecaller.photo.sheet import Array, Box, Sheet

MODEL = "rapidocr/models/PP-OCRv6_rec_small.onnx"
NUMBERS = 100  # Chances are indexed by the number, from 0 to 99.
BATCH = 8
DIGITS = ("0Oo", "1lI|", "2", "3", "4", "5", "6", "7", "8", "9")  # With what looks the same.
SPECKS = " .,_-'`·:"  # Dirt, or the mark that tells a 6 from a 9.


@cache
def model() -> tuple[Any, list[list[int]], list[int]]:
    """The network, its outputs for each digit, and those for no digit.

    It is loaded late, so that a bad file is refused sooner and a large one has the memory.
    """
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Listening needs the other cores.
    path = str(distribution("rapidocr").locate_file(MODEL))
    session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    listed = session.get_modelmeta().custom_metadata_map["character"].splitlines()
    place = {character: at for at, character in enumerate(["", *listed, " "])}
    digits = [[place[each] for each in alike if each in place] for alike in DIGITS]
    return session, digits, [place[each] for each in ["", *SPECKS] if each in place]


def recognise(sheet: Sheet, boxes: Sequence[Box], width: int = 40) -> Array:
    """A row of chances for each box. What a row lacks of 1 is the chance of anything else."""
    rows = [np.zeros((0, NUMBERS))]
    for start in range(0, len(boxes), BATCH):
        session, digit_outputs, gap_outputs = model()
        pieces = np.stack([sheet.piece(box, width) for box in boxes[start : start + BATCH]])
        (steps,) = session.run(None, {"x": np.repeat(pieces[:, None], 3, axis=1)})
        digits = np.stack([steps[..., alike].sum(-1) for alike in digit_outputs], -1)
        rows.append(number_chances(digits, steps[..., gap_outputs].sum(-1)))
    return np.concatenate(rows)


def number_chances(digits: Array, gaps: Array) -> Array:
    """Sum every way in which the steps from left to right can spell each number.

    `digits` is indexed by piece, step and digit, and `gaps` by piece and step. A digit may last
    for several steps, so a doubled one needs a gap between its halves. "07" counts as 7.
    """
    count = len(digits)
    before = np.ones((count, 1))
    in_first, after_first = np.zeros((2, count, 10))
    in_second, after_second = np.zeros((2, count, 10, 10))
    for step in range(digits.shape[1]):
        digit, gap = digits[:, step], gaps[:, step, None]
        ready = after_first[..., None] + in_first[..., None] * (1 - np.eye(10))
        after_second = (after_second + in_second) * gap[..., None]
        in_second = (in_second + ready) * digit[:, None]
        after_first = (after_first + in_first) * gap
        in_first = (in_first + before) * digit
        before = before * gap
    chances: Array = (in_second + after_second).reshape(count, NUMBERS)
    chances[:, :10] += in_first + after_first
    return chances
