"""Listen for hours and print the memory used. It runs apart, since the simulator is large."""

import json
import sys
from itertools import chain, cycle, islice
from pathlib import Path

import numpy as np

from testkit.model import model_folder
from voicecaller.audio import BLOCK, RATE
from voicecaller.audio.files import read_blocks
from voicecaller.hearing.listener import Listener
from voicecaller.phrases.commands import Expectation

MINUTE = 60 * RATE // BLOCK
# One a minute, so that every recogniser is built, used and dropped.
PHASES = (*["drawing"] * 10, "reading", "confirm-number", "sharing", "confirm", "lobby", "paused")


def megabytes(field):
    lines = Path("/proc/self/status").read_text(encoding="ascii").splitlines()
    return next(int(line.split()[1]) // 1024 for line in lines if line.startswith(field))


def main(speech, hours):
    talk = chain.from_iterable(map(read_blocks, cycle(sorted(speech.glob("talk/*.ogg")))))
    listener = Listener(model_folder(), Expectation())
    silence = np.zeros(BLOCK, np.float32)
    hourly = []
    for minute, phase in enumerate(islice(cycle(PHASES), 60 * hours), 1):
        listener.expect(Expectation(phase))
        for block in islice(talk, MINUTE):
            listener.feed(block, silence, None)
        if minute % 60 == 0:
            hourly.append(megabytes("VmRSS"))
    print(json.dumps({"hourly": hourly, "peak": megabytes("VmHWM")}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
