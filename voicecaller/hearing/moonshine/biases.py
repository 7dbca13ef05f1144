"""Turn Moonshine's transcripts into hypotheses, correcting for its habits of writing."""

import math
import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from voicecaller.hearing.acceptance.plausibility import implausibility
from voicecaller.hearing.evidence import Hypothesis, weighed
from voicecaller.hearing.moonshine.guides import shouts
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import interpret, reads_numbers
from voicecaller.phrases import numbers
from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.phrases.english import ENGLISH
from voicecaller.rules.layouts import LAYOUTS

# Log odds. The model expects any English at all; at the table a command is far likelier.
NUMBERS_BONUS = 3.0
MARKED_BONUS = 6.0  # For "B 7" or "card 12", which seldom come by chance.
COMMAND_BONUS, BONUS_A_LETTER, MOST_BONUS = 1.5, 0.4, 5.0  # A short word often does.
BONUS_A_WORD = 0.6
SHOUT_BONUS = 5.0  # For the claim word, in a claim or in talk.
# A transcript that is less likely than this is no better than a guess.
GUESS, GUESS_A_SECOND = -5.0, -1.5
HOPELESS = 7.5  # No bonus saves one this far below a guess.

SHORTEST_REPEAT_SECONDS = 0.45  # The model often says a lone word twice.

Searches = Sequence[dict[str, float]]


def hypotheses(
    searches: Searches, speech: Speech, expectation: Expectation, with_bonus: bool
) -> list[Hypothesis]:
    """With one of no words, which takes the belief that no transcript earned."""
    guess = GUESS + GUESS_A_SECOND * speech.seconds
    scored: list[tuple[float, str, Command | None]] = [(guess, "", None)]
    for text, score in _scores(searches, speech, reads_numbers(expectation)).items():
        command = interpret(text, expectation)
        if with_bonus and score > guess - HOPELESS:
            score += _shout_bonus(text, expectation) + _command_bonus(command, expectation)
        scored.append((score, text, command))
        if command and (other := _with_free_square(command, expectation)):
            scored.append((score, other.text, other))
    return weighed(scored)


def transcripts(searches: Searches, speech: Speech, expectation: Expectation) -> dict[str, float]:
    scores = _scores(searches, speech, among_numbers=False)
    return {text: score + _shout_bonus(text, expectation) for text, score in scores.items()}


def _scores(searches: Searches, speech: Speech, among_numbers: bool) -> dict[str, float]:
    """Spellings within a search add up. Two searches may have found the same ones."""
    scores: dict[str, float] = {}
    for found in searches:
        summed: dict[str, float] = {}
        for transcript, score in found.items():
            text = _as_spoken(transcript, speech, among_numbers)
            summed[text] = float(np.logaddexp(score, summed.get(text, -math.inf)))
        scores |= {text: max(score, scores.get(text, score)) for text, score in summed.items()}
    return scores


def _shout_bonus(text: str, expectation: Expectation) -> float:
    return SHOUT_BONUS * bool(shouts(expectation).intersection(text.split()))


def _command_bonus(command: Command | None, expectation: Expectation) -> float:
    if command is None:
        return 0.0
    if command.card or (command.intent is Intent.NUMBERS and not reads_numbers(expectation)):
        return MARKED_BONUS
    if command.all_numbers:
        return NUMBERS_BONUS
    words = command.text.split()
    bonus = BONUS_A_LETTER * max(map(len, words)) + BONUS_A_WORD * (len(words) - 1)
    return min(COMMAND_BONUS + bonus, MOST_BONUS)


def _with_free_square(command: Command, expectation: Expectation) -> Command | None:
    """The same words with "free" for a "three", if that makes them more like a line.

    The model nearly always writes the number, so it has no say between the two.
    """
    if command.intent is not Intent.NUMBERS or not LAYOUTS[expectation.game].free_squares:
        return None
    text, usual = command.text, implausibility(command, expectation)
    for three in re.finditer(numbers.spell(3), text):
        other = interpret(text[: three.start()] + numbers.FREE + text[three.end() :], expectation)
        if other and other.numbers and implausibility(other, expectation) < usual:
            return other
    return None


def _as_spoken(transcript: str, speech: Speech, among_numbers: bool) -> str:
    """Lower-case words. The model's commas are a habit of writing, so they count as pauses only
    where they part numerals, and the sound has a pause."""
    said = re.findall(r"[a-z']+|\d+", transcript.lower())
    respelled = [ENGLISH.homophones.get(word, word) for word in said]
    if among_numbers and all(numbers.has_value(w) or w == numbers.FREE for w in respelled):
        said = respelled
    if len(set(said)) == 1 and speech.seconds < SHORTEST_REPEAT_SECONDS * len(said):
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
