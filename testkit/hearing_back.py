"""Hear the caller's own calls back with Vosk, which knows only the game's words."""

import json
import re
from functools import cache

import numpy as np
import vosk

from voicecaller.audio import RATE
from voicecaller.speech.calls import call_text
from voicecaller.speech.english import DIGITS

TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = [*DIGITS, *TEENS.split()] + [
    f"{ten} {DIGITS[unit]}" if unit else ten for ten in TENS.split() for unit in range(10)
]
LETTERS = list("bingo")
NICKNAMED = [call_text(ball, "90", True, True) for ball in range(1, 91)]
NICKNAMES = [" ".join(re.findall("[a-z']+", text.lower().split(".")[0])) for text in NICKNAMED]
GRAMMARS = {"75": NUMBERS + LETTERS, "90": [*NUMBERS, "and", "number", "on its own"]}
GRAMMARS["nicknames"] = [*GRAMMARS["90"], *NICKNAMES, "[unk]"]


@cache
def known_words(model, game):
    def known(phrase):
        return all(model.vosk_model_find_word(word) >= 0 for word in phrase.split())

    return json.dumps(list(filter(known, GRAMMARS[game])))


def recognise(model, clip, game):
    recogniser = vosk.KaldiRecognizer(model, RATE, known_words(model, game))
    padded = np.pad(clip, RATE // 3)
    # Faint seeded noise, because no room is digitally silent.
    padded += np.random.default_rng(0).normal(0, 3e-4, len(padded))
    recogniser.AcceptWaveform((padded * 32767).astype(np.int16).tobytes())
    return json.loads(recogniser.FinalResult())["text"]


def essentials(text):
    """The letters and number words of a call or a transcript."""
    words = re.sub(r"\d+", lambda number: f" {NUMBERS[int(number[0])]} ", text.lower())
    return [word for word in re.findall("[a-z]+", words) if word in LETTERS + NUMBERS]
