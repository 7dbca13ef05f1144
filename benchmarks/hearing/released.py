"""An earlier release's listener, as a baseline.

Run as a script with that release on the path, this file answers scenes on its standard input.
"""

import os
import pickle
import subprocess
import sys
from dataclasses import fields
from functools import cache
from pathlib import Path

from voicecaller.audio import BLOCK, RATE
from voicecaller.phrases import commands


class Release:
    def __init__(self, tree, vosk, moonshine, meaning, learned):
        self.__name__ = tree.name
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__, vosk, moonshine, meaning, learned],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": str(tree)},
        )

    def __call__(self, scene, expectation):
        pickle.dump((scene.heard, scene.played, _plain(expectation)), self._process.stdin)
        self._process.stdin.flush()
        return [(t, _built(each)) for t, each in pickle.load(self._process.stdout)]


def _plain(value):
    """Without the classes, which differ between releases."""
    if isinstance(value, frozenset):
        return frozenset(map(_plain, value))
    if hasattr(value, "__dataclass_fields__"):
        return {"": type(value).__name__} | {k: _plain(v) for k, v in vars(value).items()}
    return str(value) if isinstance(value, str) else value


def _built(plain):
    kind, intents = getattr(commands, plain[""]), {each.value: each for each in commands.Intent}
    given = {each.name: plain[each.name] for each in fields(kind) if each.name in plain}
    if "command" in given:
        given["command"] = _built(given["command"])
    if "intent" in given:
        given["intent"] = intents.get(given["intent"], commands.Intent.STATUS)
    if "intents" in given:
        given["intents"] = frozenset(intents[each] for each in given["intents"] if each in intents)
    return kind(**given)


def _listeners(vosk, moonshine, meaning, learned):
    from voicecaller.hearing.listener import Listener

    if not hasattr(commands, "Unsure"):  # The first release.
        return lambda now: Listener(vosk, now)
    from voicecaller.hearing.recogniser import load_moonshine, load_vosk
    from voicecaller.phrases.meaning import Meaning
    from voicecaller.phrases.understanding import Understanding

    words = Understanding(cache(lambda: Meaning(meaning, learned)))
    return lambda now: Listener([load_vosk(vosk), load_moonshine(moonshine)], now, None, words)


def _serve():
    new_listener = _listeners(*map(Path, sys.argv[1:]))
    while sys.stdin.buffer.peek(1):
        heard, played, expectation = pickle.load(sys.stdin.buffer)
        listener, found = new_listener(_built(expectation)), []
        for end in range(BLOCK, len(heard) + 1, BLOCK):
            hearings = listener.feed(heard[end - BLOCK : end], played[end - BLOCK : end], None)
            found += [(end / RATE, each) for each in hearings]
        found += [(len(heard) / RATE, each) for each in listener.flush()]
        pickle.dump([(t, _plain(each)) for t, each in found], sys.stdout.buffer)
        sys.stdout.flush()


if __name__ == "__main__":
    _serve()
