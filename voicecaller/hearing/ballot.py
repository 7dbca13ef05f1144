"""Turn the recogniser's guesses into a share of belief for each thing that may have been meant."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from voicecaller.hearing.decoder import Guess, Word
from voicecaller.hearing.looks import Look, Speech
from voicecaller.hearing.word_weights import MINOR_CLAIMS, Grammar
from voicecaller.phrases import numbers
from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.phrases.phrasebook import Phrasebook, phrasebook
from voicecaller.rules.cards import letter_column
from voicecaller.rules.games import GAMES, Game

TEMPERATURE = 1.0
TRACE = 0.1
PLAINLY = 0.75
HURRIED = 1.45  # A tempo.
PAUSE_SECONDS = 0.2
HOMOPHONES = {"won": "one", "to": "two", "too": "two", "for": "four"}
HESITATIONS = {"uh", "um", "ah", "er", "hmm"}
# What the model makes of a cry before a claim.
CRIES = {"wow", "ooh", "ha", "yeah", "hi", "well", "who", "help", "go", "got", "the", "a", "and"}

# What is taken off a guess's log likelihood.
UNEXPLAINED = 15.0  # A second of loud sound in which it has no word.
ILLEGAL_BALL = 2.0  # Each ball that the card cannot hold.
UNNATURAL = 1.0  # Each unit of a reading's cost.
EXTRA_BALL = 0.5
# Vosk's word pairs favour "sixty" and "one" over "sixty one". These even the balls out.
BALL_BIAS = {"unit": 0.0, "teen": -0.5, "tens": 0.0, "compound": -1.2}
FREE_FIRST = 1.5  # It was more likely "three".
FRAGMENT = 0.5
MUMBLE = 2.0  # Nobody says these alone, but the model offers them for any unclear word.
MUMBLES = {"that", "the", "a", "he", "they", "there", "to", "it", "and", "be", "as", "of", "i"}
UNLIKE_A_LINE = 2.5  # Each ball that is out of place among a line's.

Meaning = tuple[Intent, tuple[int, ...], str | None, bool]


@dataclass(frozen=True)
class Vote:
    text: str
    command: Command | None
    weight: float  # Those of one look add up to 1.
    hurried: bool  # Its look was so fast or deep that only a drawn-out shout could survive it.


class Ballot:
    def __init__(self, expectation: Expectation) -> None:
        self._legal = expectation.legal_balls
        self._game = GAMES[expectation.game]
        self._phrasebook = phrasebook(expectation)
        self._votes: list[Vote] = []
        self._cards = expectation.cards
        self._looks = self._unhurried_looks = 0
        self.text = ""  # The likeliest words of the latest look at ordinary speed.

    def count(
        self, guesses: list[Guess], grammar: Grammar, look: Look, tempo: float, speech: Speech
    ) -> None:
        """Add one look."""
        hurried = tempo > HURRIED or look.semitones > 0
        self._looks += 1
        self._unhurried_looks += not hurried
        found = []
        for guess in guesses:
            words = [Word(w.text, w.start * tempo, w.end * tempo) for w in guess.words]
            near = [word for word in words if _spoken(word, speech)]
            text = _text(near, speech.pauses.tolist())
            command = _parse(self._phrasebook, text)
            score = (
                guess.score
                - UNEXPLAINED * _unexplained(near, speech.strong)
                - self._penalty(command)
            )
            if command is None:
                score -= _implausibility(text, grammar)
            found.append((score, text, command))
        if not found:
            return
        best, text, _ = max(found, key=lambda guess: guess[0])
        if tempo == 1 or not self.text:
            self.text = text
        weights = [math.exp((score - best) / TEMPERATURE) for score, _, _ in found]
        self._votes += [
            Vote(text, command, weight / sum(weights), hurried)
            for (_, text, command), weight in zip(found, weights, strict=True)
            if not (hurried and command) or command.intent is Intent.CLAIM
        ]

    def share(self, intent: Intent) -> float:
        """From 0 to 1."""
        votes = [v for v in self._votes if v.command and v.command.intent is intent]
        return sum(v.weight for v in votes) / self._voters(intent)

    def leaders(self) -> dict[Intent, Command]:
        """The likeliest command of each intent."""
        weights: dict[Meaning, float] = defaultdict(float)
        commands: dict[Meaning, Command] = {}
        for vote in sorted(self._votes, key=lambda vote: -vote.weight):
            if vote.command:
                weights[_meaning(vote.command)] += vote.weight
                commands.setdefault(_meaning(vote.command), vote.command)
        return {key[0]: commands[key] for key in sorted(weights, key=weights.__getitem__)}

    def quoted(self, command: Command) -> bool:
        """Whether the command's last word more likely belongs to other talk: "I love bingo"."""
        word = command.text.split()[-1]
        votes = [vote for vote in self._votes if word in vote.text.replace(",", "").split()]
        if self._share(votes) >= TRACE:  # Hurried looks garble the words around it.
            votes = [vote for vote in votes if not vote.hurried]
        talk: dict[str, float] = defaultdict(float)
        for vote in votes:
            if not vote.command:
                talk[vote.text] += vote.weight
        return max(talk.values(), default=0.0) > sum(v.weight for v in votes if v.command)

    def mostly_numbers(self) -> float:
        """The share of guesses that are numbers, but for a stray word in a long run."""
        return self._share(vote for vote in self._votes if _mostly_numbers(vote))

    def lone_letter(self) -> float:
        """The share of guesses that are a column's letter, whose number is yet to come."""
        letters = numbers.LETTER_TOKENS
        return self._share(
            v for v in self._votes if numbers.SOUND_ALIKES.get(v.text, v.text) in letters
        )

    def plainly_talk(self) -> bool:
        """Whether the words are clear or many at their own speed, and no claim."""
        votes = [vote for vote in self._votes if not vote.hurried]
        if not self.text or any(v.command and v.command.intent is Intent.CLAIM for v in votes):
            return False
        clear = self._share(vote for vote in votes if vote.text == self.text) >= PLAINLY
        return clear or len(self.text.split()) >= 3

    def agreement(self, command: Command) -> float:
        """The command's part of the votes for its intent."""
        meaning = _meaning(command)
        same = sum(v.weight for v in self._votes if v.command and _meaning(v.command) == meaning)
        return same / self._voters(command.intent) / self.share(command.intent)

    def certainty(self, command: Command) -> float:
        """How far the command's numbers lead others that could win in their place."""
        rivals = [
            (vote.command.numbers, vote.weight)
            for vote in self._votes
            if vote.command and vote.command.intent is command.intent
        ]
        own = sum(weight for balls, weight in rivals if balls == command.numbers)
        shape = self._shape(command, command.numbers)
        alike = sum(weight for balls, weight in rivals if self._shape(command, balls) == shape)
        return own / alike

    def _shape(self, command: Command, balls: tuple[int, ...]) -> list[int]:
        """A 75-ball pattern fixes the columns, so the game itself notices a wrong one."""
        if command.intent is Intent.NUMBERS and self._game.lettered:
            return sorted(map(letter_column, balls))
        return []

    def _share(self, votes: Iterable[Vote]) -> float:
        return sum(v.weight for v in votes if not v.hurried) / max(1, self._unhurried_looks)

    def _voters(self, intent: Intent) -> int:
        return max(1, self._looks if intent is Intent.CLAIM else self._unhurried_looks)

    def _penalty(self, command: Command | None) -> float:
        if command is None:
            return 0.0
        balls = command.numbers
        if balls and command.name:
            return ILLEGAL_BALL * (command.name not in self._cards)
        if command.intent is not Intent.NUMBERS:
            return sum(BALL_BIAS[_kind(ball)] - BALL_BIAS["compound"] for ball in balls)
        penalty = _reading_penalty(command.tokens, balls, self._game.name)
        if self._legal is not None:
            penalty += ILLEGAL_BALL * (len(balls) < 4) * sum(b not in self._legal for b in balls)
        return penalty


@lru_cache(maxsize=1024)
def _reading_penalty(tokens: tuple[str, ...], balls: tuple[int, ...], game: str) -> float:
    penalty = UNNATURAL * numbers.readings(tokens, GAMES[game])[0].cost
    penalty += EXTRA_BALL * (len(balls) == 2) + ILLEGAL_BALL * (len(balls) - len(set(balls)))
    penalty += sum(BALL_BIAS[_kind(ball)] for ball in balls) + FREE_FIRST * (
        tokens[0] == numbers.FREE
    )
    return penalty + UNLIKE_A_LINE * _strays(balls, GAMES[game])


def _strays(balls: tuple[int, ...], game: Game) -> int:
    """How many of up to five balls must change to give a row, a column or the corners."""
    if not 3 <= len(balls) <= 5:
        return 0
    columns = [letter_column(ball) if game.lettered else min(ball // 10, 8) for ball in balls]
    strays = [len(columns) - len(set(columns))]
    if game.lettered:
        strays.append(len(columns) - max(map(columns.count, columns)))
        strays.append(len(columns) - min(columns.count(0), 2) - min(columns.count(4), 2))
    return min(strays)


def _kind(ball: int) -> str:
    if ball < 20:
        return "unit" if ball < 10 else "teen"
    return "compound" if ball % 10 else "tens"


def _meaning(command: Command) -> Meaning:
    return command.intent, command.numbers, command.name, numbers.FREE in command.tokens


def _mostly_numbers(vote: Vote) -> bool:
    if vote.command:
        return vote.command.intent is Intent.NUMBERS
    words = vote.text.replace(numbers.PAUSE, "").split()
    count = sum(word in numbers.VALUES for word in words)
    return count >= max(3, 0.6 * sum(len(word) > 1 for word in words))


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


@lru_cache(maxsize=2048)
def _parse(book: Phrasebook, text: str) -> Command | None:
    if not text:
        return None
    return book.parse(text) or _garbled_shouts(book, text) or _misspelled_numbers(book, text)


def _misspelled_numbers(book: Phrasebook, text: str) -> Command | None:
    """Among numbers "won" means "one", and before one "called" means "card"."""
    count = sum(word.rstrip(",") in numbers.VALUES for word in text.split())
    respelled = re.sub(r"^(call|called|cards|car) ", "card ", text) if count else text
    if count >= 2:
        respelled = re.sub(r"[a-z']+", lambda word: HOMOPHONES.get(word[0], word[0]), respelled)
    return book.parse(respelled) if respelled != text else None


def _garbled_shouts(book: Phrasebook, text: str) -> Command | None:
    """The claim in "whoa, bingo", or in "bingo, they go, bingo", where one shout was misheard."""
    words = text.replace(numbers.PAUSE, "").split()
    word = max(reversed(words), key=words.count)
    repeated = 2 <= words.count(word) >= len(words) - 2
    if not (repeated or (len(words) == 2 and words[0] in CRIES)) or word in MINOR_CLAIMS:
        return None
    command = book.parse(word)
    return command if command and command.intent is Intent.CLAIM else None
