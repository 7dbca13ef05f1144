"""Play the labelled scenes to the listener, and keep every recogniser's transcripts."""

import pickle
import sys
import time
import zlib
from typing import NamedTuple

import numpy as np

from testkit.listening import hearings_of, recognisers, understanding
from training import scenes
from voicecaller.hearing.examination import Examiner, Verdict
from voicecaller.hearing.features import Setting, candidates
from voicecaller.hearing.listener import Listener
from voicecaller.hearing.meaning import opinions
from voicecaller.hearing.report import Fate
from voicecaller.hearing.transcripts import Heard
from voicecaller.phrases.agreement import CLAIMS
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.phrases.understanding import Understanding

ALONE = 0.3  # The share of the scenes that Moonshine also hears by itself.


class Burst(NamedTuple):
    example: scenes.Example
    setting: Setting
    heard: Heard


class Collector(Examiner):
    """It needs no weights, so the bursts do not depend on an earlier fit."""

    def __init__(self, alone):
        super().__init__(recognisers(), understanding())
        self.alone, self.found = alone, []

    def glance(self, speech, setting):
        heard = yield from self.recognisers[0].glance(speech, phrasebook(setting.expectation))
        self.found.append((setting, heard))
        return heard, (yield from _plain_claim(heard, setting))

    def examine(self, speech, setting, glanced):
        (vosk, moonshine), book = self.recognisers, phrasebook(setting.expectation)
        heard = glanced | (yield from vosk.transcribe(speech, book, glanced))
        self.found.append((setting, heard))
        talking = setting.in_a_chatty_room
        found = talking and (yield from opinions(heard, setting.expectation, self.understanding))
        if not talking or candidates(found, setting):
            at_once = book.reads_numbers and not speech.is_short
            second = yield from moonshine.transcribe(speech, book, {} if at_once else heard)
            self.found.append((setting, heard | second))
        if self.alone:
            self.found.append((setting, (yield from moonshine.transcribe(speech, book, {}))))
        return (yield from _plain_claim(heard, setting))


def _plain_claim(heard, setting):
    found = yield from opinions(heard, setting.expectation, Understanding())
    for command, features, *_ in candidates(found, setting):
        if command.intent in CLAIMS and features.hurried > 0:
            return Verdict(Fate.OBEYED, "", command, 1.0)
    return Verdict(Fate.REFUSED, "")


def bursts(speech, folder, part=slice(None)):
    """A list for each scene. They are kept in the folder, so only the first run is slow."""
    folder.mkdir(parents=True, exist_ok=True)
    counts, named = {}, []
    for example in scenes.examples(speech):
        counts[example.kind] = counts.get(example.kind, 0) + 1
        named.append((f"{example.kind} {counts[example.kind]}", example))
    moments = list(dict.fromkeys(example.expectation for _, example in named))
    # In the order of their moments, since each has grammars of its own to build.
    ordered = sorted(named[part], key=lambda each: moments.index(each[1].expectation))
    for done, (name, example) in enumerate(ordered):
        if not (folder / name).exists():
            rng = np.random.default_rng(zlib.crc32(name.encode()))
            scene = example.scene(scenes.kitchen(speech, rng), rng)
            listener = Listener(recognisers(), example.expectation)
            listener.examiner = Collector(alone=rng.random() < ALONE)
            hearings_of(listener, scene)
            found = [Burst(example._replace(scene=None), *each) for each in listener.examiner.found]
            (folder / name).write_bytes(pickle.dumps(found))
            if done % 50 == 0:
                print(f"{done} of {len(ordered)}, {time.process_time():.0f} s", file=sys.stderr)
        yield pickle.loads((folder / name).read_bytes())
