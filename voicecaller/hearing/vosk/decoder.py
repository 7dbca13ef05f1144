"""Vosk as a function: a stretch of sound and a grammar give the likeliest transcripts."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import vosk

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.hearing.transcripts import Work
from voicecaller.models.memory import give_back_freed_memory
from voicecaller.models.vosk_opening import open_vosk

GUESSES = 24
KEPT_GRAMMARS = 3  # Those of one moment: commands, sentences and numbers.
PIECE = 2 * RATE  # As much as is decoded without a breather.
RENEW_AFTER = 90 * RATE  # A recogniser's graph grows as it is explored.


class Word(NamedTuple):
    text: str
    start: float  # Blocks into the sound.
    end: float


class Guess(NamedTuple):
    words: list[Word]
    score: float  # A log likelihood, comparable only within one decoding.


@dataclass
class _Recogniser:
    vosk: Any
    samples: int = 0  # Vosk counts time from the first sound that it was ever given.


class Decoder:
    def __init__(self, model_folder: Path) -> None:
        self._model = open_vosk(model_folder)
        self._idle: dict[str, _Recogniser] = {}

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def decode(self, sound: Samples, grammar: str) -> Work[list[Guess]]:
        """Best first. Nothing carries over from one sound to the next."""
        recogniser = self._borrow(grammar)
        offset = recogniser.samples
        recogniser.samples += len(sound)
        whole = (sound.clip(-1, 1) * 32767).astype("<i2")
        for start in range(0, len(whole), PIECE):
            if start:
                yield
            recogniser.vosk.AcceptWaveform(whole[start : start + PIECE].tobytes())
        result = json.loads(recogniser.vosk.FinalResult())
        self._idle[grammar] = recogniser
        if len(self._idle) > KEPT_GRAMMARS:
            del self._idle[next(iter(self._idle))]
        if not offset:
            give_back_freed_memory()  # Building a grammar leaves much.
        return [
            Guess([_word(each, offset) for each in guess.get("result", ())], guess["confidence"])
            for guess in result.get("alternatives", ())
        ]

    def _borrow(self, grammar: str) -> _Recogniser:
        recogniser = self._idle.pop(grammar, None)
        if recogniser is None or recogniser.samples > RENEW_AFTER:
            recogniser = _Recogniser(vosk.KaldiRecognizer(self._model, RATE, grammar))
            recogniser.vosk.SetMaxAlternatives(GUESSES)
            recogniser.vosk.SetWords(True)
        return recogniser


def _word(found: dict[str, Any], offset: int) -> Word:
    start, end = ((found[edge] * RATE - offset) / BLOCK for edge in ("start", "end"))
    return Word(found["word"], start, end)
