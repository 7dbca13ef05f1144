"""Moonshine's network: a sound and the tokens so far give the odds of each next token."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicecaller.audio import Samples
from voicecaller.models.onnx_opening import open_onnx, open_quickened

ENCODER = "onnx/encoder_model_quantized.onnx"
DECODER = "onnx/decoder_model_merged_quantized.onnx"
TOKENIZER = "tokenizer.json"
START = 1  # The token.

LogOdds = NDArray[np.float32]  # A row for each transcript, a column for each token.


class Network:
    def __init__(self, folder: Path, quickened: bool = True) -> None:
        self.pieces = _pieces(folder / TOKENIZER)
        self.decoder = (open_quickened if quickened else open_onnx)(folder / DECODER)
        self.encoder = open_onnx(folder / ENCODER)
        self.memories = [each for each in self.decoder.get_inputs() if "past" in each.name]

    def begin(self, sound: Samples) -> "Transcripts":
        return Transcripts(self, sound)


class Transcripts:
    """Transcripts of one sound, which grow side by side a token at a time."""

    def __init__(self, network: Network, sound: Samples) -> None:
        self._network = network
        (self._encoded,) = network.encoder.run(None, {"input_values": sound[None]})
        self._memory = {
            each.name: np.zeros((0, each.shape[1], 1, each.shape[3]), np.float32)
            for each in network.memories
        }
        self.first = self._run([START], self._memory, cached=False)

    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> LogOdds:
        """Each token follows that row of the previous step. What is kept of the sound is shared."""
        memory = {
            name: kept if ".encoder." in name else kept[list(parents)]
            for name, kept in self._memory.items()
        }
        return self._run(tokens, memory, cached=True)

    def _run(self, tokens: Sequence[int], memory: dict[str, Any], cached: bool) -> LogOdds:
        inputs = {
            "input_ids": np.array(tokens, np.int64)[:, None],
            "encoder_hidden_states": self._encoded,
            "use_cache_branch": np.array([cached]),
        }
        logits, *present = self._network.decoder.run(None, inputs | memory)
        for name, kept in zip(memory, present, strict=True):
            if not (cached and ".encoder." in name):
                self._memory[name] = kept
        odds = logits[:, -1, : len(self._network.pieces)]
        odds -= odds.max(axis=1, keepdims=True)
        return np.asarray(odds - np.log(np.exp(odds).sum(axis=1, keepdims=True)))


def _pieces(tokenizer: Path) -> list[str]:
    """The text of each token."""
    vocabulary = json.loads(tokenizer.read_bytes())["model"]["vocab"]
    return [piece.replace("▁", " ") for piece in sorted(vocabulary, key=vocabulary.get)]
