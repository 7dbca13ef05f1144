"""CPU and peak memory of one new process that reads one picture. Linux only."""

import json
import re
import subprocess
import sys
import time
from functools import partial
from pathlib import Path


def measure(reader, picture):
    """Seconds in all, seconds once the models are loaded, and megabytes."""
    command = [sys.executable, "-m", "benchmarks.photo.costs", reader]
    done = subprocess.run(command, input=picture, capture_output=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def _ours():
    from voicecaller.photo import recogniser, worker

    recogniser.model()
    return worker.reply


def _rapidocr(**params):
    from rapidocr import RapidOCR

    return RapidOCR(**params)


READERS = {
    "voicecaller": _ours,
    "rapidocr at its defaults": _rapidocr,
    # This spares it the cost of threads that wait.
    "rapidocr on one thread": partial(
        _rapidocr, params={"EngineConfig.onnxruntime.intra_op_num_threads": 1}
    ),
}

if __name__ == "__main__":
    import voicecaller  # noqa: F401 (it turns off onnxruntime's reports to its makers)

    read = READERS[sys.argv[1]]()
    loaded = time.process_time()
    read(sys.stdin.buffer.read())
    # getrusage would count the parent's memory too.
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])
    print(json.dumps([time.process_time(), time.process_time() - loaded, peak * 1024 / 1e6]))
