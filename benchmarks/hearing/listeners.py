"""The two listeners. Each turns a scene into what was heard, and when."""

import json
from functools import cache

import vosk

from testkit.model import model_folder
from voicecaller.audio import BLOCK, RATE
from voicecaller.hearing.listener import Listener
from voicecaller.phrases.commands import ClaimBegun, Command, Intent
from voicecaller.phrases.numbers import spell
from voicecaller.phrases.phrasebook import NUMBER_SLOTS, phrasebook

TUTORIAL_CHUNK = 4000  # Samples, as in Vosk's examples.


def product(scene, expectation, saying=None):
    listener = Listener(model_folder(), expectation)
    found = [
        (count * BLOCK / RATE, hearing)
        for count, (heard, played) in enumerate(scene.blocks(), 1)
        for hearing in listener.feed(heard, played, saying)
    ]
    return found + [(scene.seconds, hearing) for hearing in listener.flush()]


def tutorial(scene, expectation):
    """The commands and [unk] as the grammar; a command anywhere in a final result is obeyed."""
    recogniser = vosk.KaldiRecognizer(_model(), RATE, _grammar(expectation))
    sound = (scene.heard * 32767).astype("<i2")
    results = []
    for start in range(0, len(sound), TUTORIAL_CHUNK):
        if recogniser.AcceptWaveform(sound[start : start + TUTORIAL_CHUNK].tobytes()):
            results.append(((start + TUTORIAL_CHUNK) / RATE, recogniser.Result()))
    results.append((scene.seconds, recogniser.FinalResult()))
    found = [(t, _spotted(json.loads(result)["text"], expectation)) for t, result in results]
    return [(t, command) for t, command in found if command]


def commands(found):
    return [hearing for _, hearing in found if isinstance(hearing, Command)]


def passes(listen, trial):
    return trial.passed(commands(listen(trial.scene, trial.expectation)))


def is_claim(hearing):
    return isinstance(hearing, Command) and hearing.intent is Intent.CLAIM


def holds(found):
    """When the draw would have stopped for a claim."""
    before = [None, *(hearing for _, hearing in found)]
    return [
        t
        for (t, hearing), earlier in zip(found, before, strict=False)
        if hearing == ClaimBegun() or (is_claim(hearing) and earlier != ClaimBegun())
    ]


def _spotted(text, expectation):
    book, words = phrasebook(expectation), text.replace("[unk]", "").split()
    spans = (" ".join(words[at : at + size]) for size in (2, 1) for at in range(len(words)))
    return book.parse(" ".join(words)) or next(filter(None, map(book.parse, spans)), None)


@cache
def _grammar(expectation):
    """Number words are listed only where numbers alone mean something, as a tutorial would."""
    sentences = phrasebook(expectation).sentences()
    phrases = {" ".join(words) for _, words in sentences if not set(words) & set(NUMBER_SLOTS)}
    if any(intent is Intent.NUMBERS for intent, _ in sentences):
        phrases |= {*map(spell, range(1, 76)), *"bingo", "free"}
    return json.dumps([*sorted(phrases), "[unk]"])


@cache
def _model():
    vosk.SetLogLevel(-2)
    return vosk.Model(str(model_folder()))
