"""The baseline: Vosk as its tutorials use it."""

import json
from functools import cache

import vosk

from testkit.model import model_folder
from voicecaller.audio import RATE
from voicecaller.phrases.commands import Intent
from voicecaller.phrases.numbers import spell
from voicecaller.phrases.phrasebook import NUMBER_SLOTS, phrasebook

TUTORIAL_CHUNK = 4000  # Samples, as in Vosk's examples.


def tutorial(scene, expectation):
    """The commands and [unk] as the grammar; a command anywhere in a final result is obeyed."""
    recogniser = vosk.KaldiRecognizer(_model(), RATE, grammar(expectation))
    sound = (scene.heard * 32767).astype("<i2")
    results = []
    for start in range(0, len(sound), TUTORIAL_CHUNK):
        if recogniser.AcceptWaveform(sound[start : start + TUTORIAL_CHUNK].tobytes()):
            results.append(((start + TUTORIAL_CHUNK) / RATE, recogniser.Result()))
    results.append((scene.seconds, recogniser.FinalResult()))
    found = [(t, _spotted(json.loads(result)["text"], expectation)) for t, result in results]
    return [(t, command) for t, command in found if command]


def _spotted(text, expectation):
    book, words = phrasebook(expectation), text.replace("[unk]", "").split()
    spans = (" ".join(words[at : at + size]) for size in (2, 1) for at in range(len(words)))
    return book.parse(" ".join(words)) or next(filter(None, map(book.parse, spans)), None)


@cache
def grammar(expectation):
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
