"""Turn Vosk's guesses into transcripts, correcting for the habits of its model and grammars."""

import re
from itertools import pairwise

import numpy as np

from voicecaller.hearing.segmenter import blocks
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import Transcripts
from voicecaller.hearing.vosk.decoder import Guess, Word
from voicecaller.phrases import numbers
from voicecaller.phrases.english import ENGLISH

PAUSE = blocks(0.2)
SLACK = blocks(0.08)  # In a word's times.
UNEXPLAINED = 0.3  # Off a guess's log likelihood, for each loud block in which it has no word.
COMPOUND = 1.2  # Vosk's word pairs favour "sixty" and "one" over "sixty one". This evens them out.

_TENS, _UNITS = "|".join(numbers.TENS), "|".join(numbers.UNITS)
_PARTED = re.compile(rf"({_TENS}){numbers.PAUSE} ({_UNITS})\b")
_COMPOUND = re.compile(rf"({_TENS}) ({_UNITS})\b")


def transcripts(guesses: list[Guess], speech: Speech, tempo: float) -> Transcripts:
    scores: Transcripts = {}
    for guess in guesses:
        words = [Word(word.text, word.start * tempo, word.end * tempo) for word in guess.words]
        words = [word for word in words if _spoken(word, speech)]
        score = guess.score - UNEXPLAINED * _unexplained(words, speech)
        text = _text(words, speech.pauses.tolist())
        # A slow reader hesitates inside "thirty, one". Only a real silence surely parts them.
        parted = len(speech.pauses) >= text.count(numbers.PAUSE)
        for wording in (text if parted else _PARTED.sub(r"\1 \2", text)), text:
            evened = score + COMPOUND * len(_COMPOUND.findall(wording))
            scores[wording] = max(evened, scores.get(wording, evened))
    return scores


def _spoken(word: Word, speech: Speech) -> bool:
    """False for a word that the model made of the noise before a burst, or the ring after it."""
    if word.end <= speech.start or word.start >= speech.stop:
        return False
    if word.end < speech.strong[0] - SLACK / 2:
        return word.text not in ENGLISH.by_ear.mumbles
    return bool(word.start < speech.strong[-1] + 2 * SLACK) or word.text in numbers.VALUES


def _unexplained(words: list[Word], speech: Speech) -> int:
    covered = np.zeros(len(speech.strong), bool)
    for word in words:
        covered |= (speech.strong > word.start - SLACK) & (speech.strong < word.end + SLACK)
    return int(np.count_nonzero(~covered))


def _text(words: list[Word], pauses: list[int]) -> str:
    words = [word for word in words if word.text not in ENGLISH.lists.hesitations]
    marks = [numbers.PAUSE * _paused(word, after, pauses) for word, after in pairwise(words)]
    return " ".join(word.text + mark for word, mark in zip(words, [*marks, ""], strict=False))


def _paused(word: Word, after: Word, pauses: list[int]) -> bool:
    """The model may stretch a word's start back over a pause, so loudness has a say too."""
    silent = any(word.end - SLACK < pause < after.end - 2 * SLACK for pause in pauses)
    return silent or after.start - word.end >= PAUSE
