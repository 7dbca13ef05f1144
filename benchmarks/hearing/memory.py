"""Listen to talk and print the memory used. It runs apart, since the simulator is large."""

import json
import sys
from itertools import chain, cycle, islice
from pathlib import Path

import numpy as np
import soundfile

from testkit.listening import understanding
from testkit.model import model_folder, moonshine_folder
from voicecaller.audio import BLOCK, RATE
from voicecaller.game.expectation import listening_for
from voicecaller.hearing.listener import Listener
from voicecaller.hearing.recogniser import load_moonshine, load_vosk
from voicecaller.models.memory import give_back_freed_memory, share_one_heap
from voicecaller.phrases.commands import Topic

LOADS = {"vosk": [(load_vosk, model_folder)], "moonshine": [(load_moonshine, moonshine_folder)]}
LOADS["both"] = LOADS["vosk"] + LOADS["moonshine"]
HALF_MINUTE = 30 * RATE // BLOCK
# One each half minute, so that every grammar is built, used and dropped.
TOPICS = (
    "drawing",
    "reading",
    "confirm-number",
    "sharing",
    "confirm",
    "lobby",
    "paused",
    "drawing",
)


def megabytes(field):
    lines = Path("/proc/self/status").read_text(encoding="ascii").splitlines()
    return next(int(line.split()[1]) // 1024 for line in lines if line.startswith(field))


def read_blocks(path):
    """Not by the product's decoder, which takes 19 MB and which live play never loads."""
    return soundfile.blocks(path, BLOCK, dtype="float32", fill_value=0)


def main(speech, models, rounds):
    talk = chain.from_iterable(map(read_blocks, cycle(sorted(speech.glob("talk/*.ogg")))))
    # The readers say few numbers, so each read-back begins with some.
    numbers = chain.from_iterable(map(read_blocks, cycle(sorted(speech.glob("an4/cen*.ogg")))))
    share_one_heap()
    loaded = []
    for load, folder in LOADS[models]:  # As live play loads them.
        loaded.append(load(folder()))
        give_back_freed_memory()
    words = understanding() if models == "both" else None
    listener = Listener(loaded, listening_for(Topic.DRAWING), None, words)
    silence = np.zeros(BLOCK, np.float32)
    used = []
    for _ in range(rounds):
        for topic in TOPICS:
            listener.expect(listening_for(Topic(topic)))
            for block in islice(numbers if topic == "reading" else talk, HALF_MINUTE):
                listener.feed(block, silence, None)
        used.append(megabytes("VmRSS"))
    print(json.dumps({"used": used, "peak": megabytes("VmHWM")}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
