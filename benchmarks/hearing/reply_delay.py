"""Print how long after each read-back its numbers are delivered, in real time.

It runs in a process of its own, on whichever voicecaller the path leads to, so that an earlier
release can be timed too. The arguments are a file of sounds, and the models' folders.
"""

import json
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from voicecaller.audio import BLOCK, RATE
from voicecaller.hearing.listener import Listener
from voicecaller.phrases.commands import Command, Expectation


def delay(listener, sound, end):
    silence, ended = np.zeros(BLOCK, np.float32), None
    for count, block in enumerate(sound.reshape(-1, BLOCK), 1):
        if (late := count * BLOCK / RATE - end) >= 0:
            ended = ended or time.monotonic() - late
            time.sleep(max(0, ended + late - time.monotonic()))
        found = listener.feed(block, silence, None)
        if ended and any(isinstance(each, Command) for each in found):
            return time.monotonic() - ended
    return None


def main(sounds, vosk, moonshine):
    models = vosk
    if find_spec("voicecaller.hearing.recogniser"):  # The first release had only Vosk.
        from voicecaller.hearing.recogniser import load_moonshine, load_vosk

        models = [load_vosk(vosk), load_moonshine(moonshine)]
    with np.load(sounds) as saved:
        delays = [
            delay(Listener(models, Expectation("reading")), saved[f"arr_{at}"], end)
            for at, end in enumerate(saved["ends"])
        ]
    print(json.dumps([each for each in delays[1:] if each]))  # The first builds the grammars.


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
