"""Turn what Moonshine writes into transcripts, correcting for its habits."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from voicecaller.hearing.expected import shout_words
from voicecaller.hearing.segmenter import blocks
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import Transcripts
from voicecaller.phrases import numbers
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.phrasebook import Phrasebook
from voicecaller.rules.layouts import LAYOUTS

# Log likelihoods.
GUESS, GUESS_A_BLOCK = -5.0, -0.03  # A transcript below this is no better than a guess.
SHOUT = 5.0  # The model expects any English at all. Here, the claim word is far likelier.
FREE_FOR_THREE = -1.0  # The model nearly always writes the number.
SHORTEST_REPEAT = blocks(0.45)  # It often says a lone word twice.


def transcripts(searches: Sequence[Transcripts], speech: Speech, book: Phrasebook) -> Transcripts:
    """The empty one takes the belief that no other earned."""
    scores = {"": GUESS + GUESS_A_BLOCK * speech.length}
    for found in searches:
        # Spellings within a search add up. Two searches may have found the same ones.
        summed: Transcripts = {}
        for written, score in found.items():
            text = _as_spoken(written, speech, book.reads_numbers)
            summed[text] = float(np.logaddexp(score, summed.get(text, -math.inf)))
        if book.reads_numbers and LAYOUTS[book.expectation.game].free_squares:
            summed = dict(_with_free_squares(summed)) | summed
        scores |= {text: max(score, scores.get(text, score)) for text, score in summed.items()}
    shouts = set(shout_words(book))
    return {text: s + SHOUT * bool(shouts & set(text.split())) for text, s in scores.items()}


def _with_free_squares(scores: Transcripts) -> Iterator[tuple[str, float]]:
    for text, score in scores.items():
        for three in re.finditer(numbers.spell(3), text if text.count(" ") > 1 else ""):
            yield text[: three.start()] + numbers.FREE + text[three.end() :], score + FREE_FOR_THREE


def _as_spoken(transcript: str, speech: Speech, among_numbers: bool) -> str:
    """Lower-case words. The model's commas are a habit of writing, so they count as pauses only
    where they part numerals, and the sound has a pause."""
    said = re.findall(r"[a-z']+|\d+", transcript.lower())
    respelled = [ENGLISH.homophones.get(word, word) for word in said]
    if among_numbers and all(numbers.has_value(w) or w == numbers.FREE for w in respelled):
        said = respelled
    if len(set(said)) == 1 and speech.length < SHORTEST_REPEAT * len(said):
        said = said[:1]
    words: list[str] = []
    for numeric, run in groupby(said, str.isdigit):
        if not numeric:
            words += run
            continue
        numerals = list(run)
        for numeral, after in zip(numerals, [*numerals[1:], ""], strict=True):
            joins = len(after) == 1 and numeral.endswith("0") and not len(speech.pauses)
            apart = len(numeral) == len(after) == 1 and not len(speech.pauses)
            words.append(_spelled(numeral) + numbers.PAUSE * bool(after and not (joins or apart)))
    return " ".join(words)


def _spelled(numeral: str) -> str:
    """The model runs numbers together, so "1631" is taken as "sixteen thirty one"."""
    if len(numeral) <= 2 and not numeral.startswith("0"):
        return numbers.spell(int(numeral))
    return " ".join(numbers.spell(int(digit)) for digit in numeral)
