"""Moonshine's network: a sound and the tokens so far give the odds of each next token."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx.helper import make_node

from voicecaller.audio import Samples

ENCODER = "onnx/encoder_model_quantized.onnx"
DECODER = "onnx/decoder_model_merged_quantized.onnx"
TOKENIZER = "tokenizer.json"
START = 1  # The token.

LogOdds = NDArray[np.float32]  # A row for each transcript, a column for each token.


class Network:
    def __init__(self, folder: Path) -> None:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            self.decoder = _session(_with_integer_output(folder / DECODER, Path(scratch)))
        self.encoder = _session(folder / ENCODER)
        vocabulary = json.loads((folder / TOKENIZER).read_bytes())["model"]["vocab"]
        self.pieces = [p.replace("▁", " ") for p in sorted(vocabulary, key=vocabulary.get)]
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


def _session(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # They only ever grow.
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _with_integer_output(decoder: Path, scratch: Path) -> Path:
    """As published, each step widens the whole 8-bit vocabulary to floats, which is most of its
    cost. This copy multiplies by it as it is, like every other layer."""
    model = onnx.load(decoder)
    for branch in (each.g for node in model.graph.node for each in node.attribute if each.g.node):
        made_by = {node.output[0]: node for node in branch.node}
        product = made_by["logits"]
        widening = made_by[product.input[1]]
        table, scale, zero = widening.input
        steps = [
            make_node("DynamicQuantizeLinear", product.input[:1], ["_8", "_scale", "_zero"]),
            make_node("MatMulInteger", ["_8", table, "_zero", zero], ["_whole"]),
            make_node("Cast", ["_whole"], ["_float"], to=onnx.TensorProto.FLOAT),
            make_node("Mul", ["_scale", scale], ["_scales"]),
            make_node("Mul", ["_float", "_scales"], ["logits"]),
        ]
        branch.node.remove(product)
        branch.node.remove(widening)
        branch.node.extend(steps)
    onnx.save(model, scratch / decoder.name)
    return scratch / decoder.name
