"""Turn the recogniser's guesses into a share of belief for each thing that may have been meant."""

import math
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from voicecaller.hearing.decoder import Guess
from voicecaller.phrases import numbers
from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.phrases.phrasebook import Phrasebook, phrasebook

TEMPERATURE = 1.5  # The model is surer of itself than it should be.
PAUSE_SECONDS = 0.15
ILLEGAL_BALL = 2.0  # The score lost for each ball that the card cannot hold.
HESITATIONS = {"uh", "um", "ah", "er", "hmm"}

Meaning = tuple[Intent, tuple[int, ...], str | None, bool]


class Ballot:
    def __init__(self, expectation: Expectation) -> None:
        self._legal = expectation.legal_balls
        self._phrasebook = phrasebook(expectation)
        self._votes: dict[Meaning, float] = defaultdict(float)
        self._commands: dict[Meaning, Command] = {}
        self.looks = 0
        self.text = ""  # The likeliest words of the first look that found any.

    def count(self, guesses: list[Guess], tempo: float) -> None:
        self.looks += 1
        texts = [_text(guess, tempo) for guess in guesses]
        self.text = self.text or next(iter(texts), "")
        commands = [_parse(self._phrasebook, text) for text in texts]
        scores = [g.score - self._penalty(c) for g, c in zip(guesses, commands, strict=True)]
        weights = [math.exp((score - max(scores)) / TEMPERATURE) for score in scores]
        for command, weight in zip(commands, weights, strict=True):
            if command:
                meaning = _meaning(command)
                self._commands.setdefault(meaning, command)
                self._votes[meaning] += weight / sum(weights)

    def share(self, intent: Intent) -> float:
        """From 0 to 1."""
        return sum(votes for key, votes in self._votes.items() if key[0] is intent) / self.looks

    def leader(self) -> tuple[Command, float] | None:
        """The likeliest command of the likeliest intent, and its own share."""
        if not self._votes:
            return None
        meaning = max(self._votes, key=lambda key: (self.share(key[0]), self._votes[key]))
        return self._commands[meaning], self._votes[meaning] / self.looks

    def _penalty(self, command: Command | None) -> float:
        if command is None or command.intent is not Intent.NUMBERS or self._legal is None:
            return 0.0
        return ILLEGAL_BALL * sum(ball not in self._legal for ball in command.numbers)


def _meaning(command: Command) -> Meaning:
    return command.intent, command.numbers, command.name, numbers.FREE in command.tokens


def _text(guess: Guess, tempo: float) -> str:
    words = [word for word in guess.words if word.text not in HESITATIONS]
    marks = [
        numbers.PAUSE if (after.start - word.end) * tempo >= PAUSE_SECONDS else ""
        for word, after in pairwise(words)
    ]
    return " ".join(word.text + mark for word, mark in zip(words, [*marks, ""], strict=False))


@lru_cache(maxsize=2048)
def _parse(book: Phrasebook, text: str) -> Command | None:
    return book.parse(text) if text else None
