"""Turn Vosk's guesses into hypotheses, correcting for the habits of its model and grammar."""

import re
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from voicecaller.hearing.evidence import Hypothesis, weighed
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import HESITATIONS, MUMBLES, interpret
from voicecaller.hearing.vosk.decoder import Guess, Word
from voicecaller.hearing.vosk.grammar import Grammar
from voicecaller.phrases import numbers
from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.rules.layouts import LAYOUTS

PAUSE_SECONDS = 0.2
_PARTED = re.compile(rf"({'|'.join(numbers.TENS)}){numbers.PAUSE} ({'|'.join(numbers.UNITS)})\b")

# What is taken off a guess's log likelihood.
UNEXPLAINED = 15.0  # A second of loud sound in which it has no word.
UNNATURAL = 1.0  # Each unit of a reading's cost.
EXTRA_BALL = 0.5
# Vosk's word pairs favour "sixty" and "one" over "sixty one". These even the balls out.
BALL_BIAS = {"unit": 0.0, "teen": -0.5, "tens": 0.0, "compound": -1.2}
FREE_FIRST = 1.5  # It was more likely "three".
FRAGMENT = 0.5
MUMBLE = 2.0


def hypotheses(
    guesses: list[Guess],
    grammar: Grammar,
    speech: Speech,
    expectation: Expectation,
    tempo: float = 1.0,
    hurried: bool = False,
) -> list[Hypothesis]:
    scored = []
    for guess in guesses:
        words = [Word(word.text, word.start * tempo, word.end * tempo) for word in guess.words]
        near = [word for word in words if _spoken(word, speech)]
        text = _text(near, speech.pauses.tolist())
        score = guess.score - UNEXPLAINED * _unexplained(near, speech.strong)
        for wording in _with_and_without_hesitation(text, speech):
            command = interpret(wording, expectation)
            penalty = _penalty(command, expectation) if command else _implausibility(text, grammar)
            scored.append((score - penalty, wording, command))
    return weighed(scored, hurried)


def transcripts(guesses: list[Guess], speech: Speech) -> dict[str, float]:
    """Their log likelihoods, whatever they mean."""
    scores: dict[str, float] = {}
    for guess in guesses:
        near = [word for word in guess.words if _spoken(word, speech)]
        text = _text(near, speech.pauses.tolist())
        score = guess.score - UNEXPLAINED * _unexplained(near, speech.strong)
        scores[text] = max(score, scores.get(text, score))
    return scores


def _with_and_without_hesitation(text: str, speech: Speech) -> list[str]:
    """A slow reader hesitates inside "thirty, one". Only a real silence surely parts them."""
    joined = _PARTED.sub(r"\1 \2", text)
    parted = len(speech.pauses) >= text.count(numbers.PAUSE)
    return [text] if joined == text or parted else [joined, text]


def _penalty(command: Command, expectation: Expectation) -> float:
    balls = command.numbers
    if command.intent is not Intent.NUMBERS:
        return sum(BALL_BIAS[_kind(ball)] - BALL_BIAS["compound"] for ball in balls)
    return _reading_penalty(command.tokens, balls, expectation.game)


@lru_cache(maxsize=1024)
def _reading_penalty(tokens: tuple[str, ...], balls: tuple[int, ...], game: str) -> float:
    penalty = UNNATURAL * numbers.readings(tokens, LAYOUTS[game])[0].cost
    penalty += EXTRA_BALL * (len(balls) == 2)
    penalty += sum(BALL_BIAS[_kind(ball)] for ball in balls) + FREE_FIRST * (
        tokens[0] == numbers.FREE
    )
    return penalty


def _kind(ball: int) -> str:
    if ball < 20:
        return "unit" if ball < 10 else "teen"
    return "compound" if ball % 10 else "tens"


def _implausibility(text: str, grammar: Grammar) -> float:
    """Of a lone word that is no command. "Calls" is likely only for the sake of "recent calls"."""
    if text in MUMBLES:
        return MUMBLE
    if text in numbers.VALUES or text in numbers.LETTER_TOKENS:
        return 0.0
    return min(FRAGMENT * grammar.surplus.get(text, 0.0), MUMBLE)


def _spoken(word: Word, speech: Speech) -> bool:
    """False for a word that the model made of the noise before a burst, or the ring after it."""
    if word.end <= speech.start or word.start >= speech.stop:
        return False
    if word.end < speech.strong[0] - 0.05:
        return word.text not in MUMBLES
    return word.start < speech.strong[-1] + 0.15 or word.text in numbers.VALUES


def _unexplained(words: list[Word], loud: NDArray[np.float64]) -> float:
    covered = np.zeros(len(loud), bool)
    for word in words:
        covered |= (loud > word.start - 0.06) & (loud < word.end + 0.08)
    return 0.02 * int(np.count_nonzero(~covered))


def _text(words: list[Word], pauses: list[float]) -> str:
    words = [word for word in words if word.text not in HESITATIONS]
    marks = [
        numbers.PAUSE if _paused(word, after, pauses) else "" for word, after in pairwise(words)
    ]
    return " ".join(word.text + mark for word, mark in zip(words, [*marks, ""], strict=False))


def _paused(word: Word, after: Word, pauses: list[float]) -> bool:
    """The model may stretch a word's start back over a pause, so loudness has a say too."""
    return after.start - word.end >= PAUSE_SECONDS or any(
        word.end - 0.1 < pause < after.end - 0.15 for pause in pauses
    )
