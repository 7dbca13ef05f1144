"""Open an ONNX model so that it takes one core and little memory."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import onnxruntime


def open_onnx(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # They only ever grow.
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def open_quickened(decoder: Path) -> Any:
    """Or the decoder as it is: with a full disk, hearing slowly is better than not hearing."""
    command: list[str | Path] = [sys.executable, "-P", Path(__file__).with_name("quicken.py")]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch, decoder.name)
        command += [decoder, copy]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        return open_onnx(decoder if done.returncode else copy)
