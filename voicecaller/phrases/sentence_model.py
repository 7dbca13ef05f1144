"""The sentence model: a vector for any text, near to those of texts that mean the same."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicecaller.errors import UserError

Vectors = NDArray[np.float32]
LONGEST = 48  # Word pieces.


class SentenceModel:
    def __init__(self, folder: Path) -> None:
        import onnxruntime  # Some platforms lack these two.
        from tokenizers import Tokenizer

        self.file = folder / "onnx" / "model_quantized.onnx"
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 4
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._session = onnxruntime.InferenceSession(self.file, options)
        except Exception as error:  # Neither library raises anything narrower.
            raise UserError(
                f"The sentence model in {folder} is damaged. Delete it or download it again."
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(LONGEST)

    def vectors(self, texts: Sequence[str], batch: int = 1) -> Vectors:
        """Of length 1. Batches are quicker, but their texts sway each other's rounding a little."""
        pieces = [self._tokenizer.encode(text).ids for text in texts]
        order = sorted(range(len(texts)), key=lambda at: len(pieces[at]))
        found: dict[int, Vectors] = {}
        for _, group in groupby(order, lambda at: len(pieces[at])):
            places = list(group)
            for start in range(0, len(places), batch):
                some = places[start : start + batch]
                found.update(
                    zip(some, self._mean(np.array([pieces[at] for at in some])), strict=True)
                )
        vectors = np.array([found[at] for at in range(len(texts))], np.float32)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)

    def _mean(self, ids: NDArray[np.int64]) -> Vectors:
        ids = ids.astype(np.int64)
        given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return np.asarray(self._session.run(None, given)[0].mean(axis=1), np.float32)
