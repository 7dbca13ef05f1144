"""Moonshine's transcripts of a burst, both free and kept to what is expected, as hypotheses."""

import math
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from voicecaller.hearing.acceptance.plausibility import implausibility
from voicecaller.hearing.evidence import Evidence, Hypothesis, weighed
from voicecaller.hearing.moonshine.search import Guide, Listed, Spellings, search
from voicecaller.hearing.recogniser import Work
from voicecaller.hearing.segmenter import blocks
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import AROUND_NUMBERS, MINOR_CLAIMS, interpret, reads_numbers
from voicecaller.phrases import numbers
from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.phrasebook import NUMBER_SLOTS, phrasebook
from voicecaller.rules.layouts import LAYOUTS

if TYPE_CHECKING:
    from voicecaller.hearing.moonshine.network import Network

# How many transcripts each kind of search keeps.
FREE_WIDTH, NUMBERS_WIDTH, PROPOSED_WIDTH = 2, 5, 4
SHOUTS_WIDTH, WORDS_WIDTH, PHRASES_WIDTH = 3, 5, 3
LONGEST_WORDING = 4  # Words. The model needs no help with a whole sentence.
LONGEST_GUIDED_SECONDS = 2.5

# Log odds. The model expects any English at all; at the table a command is far likelier.
NUMBERS_BONUS = 3.0
COMMAND_BONUS, BONUS_A_LETTER, MOST_BONUS = 1.5, 0.4, 5.0  # A short word is often met by chance.
SHOUT_BONUS = 5.0  # For the claim word, in a claim or in talk.
THREE_FOR_FREE = 0.5  # Against. The model nearly always writes the number.
# A transcript that is less likely than this is no better than a guess.
GUESS, GUESS_A_SECOND = -5.0, -1.5

# The listener goes on for this long before it waits for a search.
WAIT_SECONDS, WAIT_A_SECOND = 0.04, 0.07
LONGEST_WAIT_SECONDS = 0.6
SHORTEST_REPEAT_SECONDS = 0.45  # The model often says a lone word twice.


class MoonshineRecogniser:
    name = "Moonshine"
    rank = 1

    def __init__(self, load: Callable[[], "Network"]) -> None:
        """`load` is called when the network is first needed."""
        self._load = load
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="moonshine")

    def knows(self, word: str) -> bool:
        """It spells words from pieces."""
        return re.fullmatch(r"[a-z']+", word) is not None

    def glance(self, speech: Speech, evidence: Evidence) -> Work[None]:
        yield from self.examine(speech, evidence)

    def examine(self, speech: Speech, evidence: Evidence) -> Work[None]:
        if self.name in evidence.passes:
            return
        expectation = replace(evidence.expectation, claim_possible=True, legal_balls=None)
        with_numbers = reads_numbers(expectation) or expectation.cage or bool(expectation.cards)
        short = speech.seconds <= LONGEST_GUIDED_SECONDS
        texts = yield from self._transcribe(speech, expectation if short else None, with_numbers)
        found = _hypotheses(texts, speech, expectation, partial(_bonus, _shouts(expectation)))
        evidence.add(self.name, found)
        evidence.text = next((each.text for each in found if each.text), "")

    def read_numbers(self, speech: Speech, evidence: Evidence) -> Work[list[Hypothesis]]:
        if self.name in evidence.passes:
            return evidence.hypotheses
        texts = yield from self._transcribe(speech, None, with_numbers=True)
        return _hypotheses(texts, speech, evidence.expectation, lambda *_: 0.0)

    def transcribe(
        self, speech: Speech, expectation: Expectation, proposed: Sequence[str]
    ) -> Work[dict[str, float]]:
        shouts = _shouts(replace(expectation, claim_possible=True, legal_balls=None))
        scores: dict[str, float] = {}
        for transcripts in (yield from self._transcribe(speech, None, False, proposed)):
            for transcript, score in transcripts.items():
                text = as_spoken(transcript, speech)
                score += SHOUT_BONUS * any(word in shouts for word in text.split())
                scores[text] = max(score, scores.get(text, score))
        return scores

    def _transcribe(
        self,
        speech: Speech,
        wordings_of: Expectation | None,
        with_numbers: bool,
        proposed: Sequence[str] = (),
    ) -> Work[list[dict[str, float]]]:
        """The search runs on a thread, so that the sound is not kept waiting. Its result is taken
        after a fixed number of blocks, so that a replay hears at the same moment."""

        def run() -> list[dict[str, float]]:
            guides = [self._free, *[self._numbers] * with_numbers]
            if wordings_of:
                guides += _wordings(self._spellings, wordings_of)
            if texts := [f" {text}" for text in proposed if text]:
                guides.append(Listed(self._spellings, PROPOSED_WIDTH, texts))
            sound = speech.sound / (2 * np.abs(speech.sound).max() + np.float32(1e-9))
            return search(self._network, sound, speech.seconds, guides)

        result = self._worker.submit(run)
        for _ in range(
            blocks(min(WAIT_SECONDS + WAIT_A_SECOND * speech.seconds, LONGEST_WAIT_SECONDS))
        ):
            yield
        return result.result()

    @cached_property
    def _network(self) -> "Network":
        return self._load()

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self._network.pieces)

    @cached_property
    def _free(self) -> Guide:
        return Guide(self._spellings, FREE_WIDTH)

    @cached_property
    def _numbers(self) -> Guide:
        words = [*numbers.VALUES, *numbers.ZEROS, *numbers.LETTER_TOKENS, *numbers.SOUND_ALIKES]
        words += [numbers.FREE, numbers.WORDS.double, *AROUND_NUMBERS]
        digits = [space + str(digit) for space in ("", " ") for digit in range(10)]
        texts = [f" {word}" for word in words] + digits
        return Listed(self._spellings, NUMBERS_WIDTH, texts, repeated=True)


@lru_cache(maxsize=6)
def _wordings(spellings: Spellings, expectation: Expectation) -> list[Guide]:
    """Apart, since a rare word such as "bingo" begins too poorly to stay in a beam with others."""
    shouts, singles, phrases = [], [], []
    for _, words in phrasebook(expectation).sentences():
        text = "".join(f" {word}" for word in words)
        if len(words) > LONGEST_WORDING or set(words) & set(NUMBER_SLOTS):
            continue
        if len(words) > 1:
            phrases.append(text)
        elif words[0] in _shouts(expectation):
            shouts += [text * times for times in (1, 2, 3)]
            shouts += [f" {opening}{text}" for opening in ENGLISH.by_ear.shout_openings]
        else:
            singles.append(text)
    groups = ((SHOUTS_WIDTH, shouts), (WORDS_WIDTH, singles), (PHRASES_WIDTH, phrases))
    return [Listed(spellings, width, texts) for width, texts in groups if texts]


def _hypotheses(
    searches: Sequence[dict[str, float]],
    speech: Speech,
    expectation: Expectation,
    bonus: Callable[[str, Command | None], float],
) -> list[Hypothesis]:
    """With one of no words, which takes the belief that no transcript earned."""
    scores: dict[str, float] = {}
    for transcripts in searches:
        summed: dict[str, float] = {}
        for transcript, score in transcripts.items():
            text = as_spoken(transcript, speech)
            summed[text] = float(np.logaddexp(score, summed.get(text, -math.inf)))
        scores |= {text: max(score, scores.get(text, score)) for text, score in summed.items()}
    scored: list[tuple[float, str, Command | None]] = []
    for text, score in scores.items():
        command = interpret(text, expectation)
        scored.append((score + bonus(text, command), text, command))
        if command and (other := _with_free_square(command, expectation)):
            scored.append((scored[-1][0] - THREE_FOR_FREE, other.text, other))
    return weighed([*scored, (GUESS + GUESS_A_SECOND * speech.seconds, "", None)])


def _with_free_square(command: Command, expectation: Expectation) -> Command | None:
    """The same words with "free" for a "three", if that makes them more like a line."""
    if command.intent is not Intent.NUMBERS or not LAYOUTS[expectation.game].free_squares:
        return None
    text, usual = command.text, implausibility(command, expectation)
    for three in re.finditer(numbers.spell(3), text):
        other = interpret(text[: three.start()] + numbers.FREE + text[three.end() :], expectation)
        if other and other.numbers and implausibility(other, expectation) < usual:
            return other
    return None


@lru_cache(maxsize=16)
def _shouts(expectation: Expectation) -> frozenset[str]:
    """The words that claim by themselves, and mean nothing else."""
    sentences = phrasebook(expectation).sentences()
    alone = {words[0] for intent, words in sentences if intent is Intent.CLAIM and len(words) == 1}
    return frozenset(alone.difference(MINOR_CLAIMS))


def _bonus(shouts: frozenset[str], text: str, command: Command | None) -> float:
    words = text.split()
    bonus = SHOUT_BONUS * bool(shouts.intersection(words))
    if command is None:
        return bonus
    if command.all_numbers:
        return bonus + NUMBERS_BONUS
    return bonus + min(COMMAND_BONUS + BONUS_A_LETTER * max(map(len, words)), MOST_BONUS)


def as_spoken(transcript: str, speech: Speech) -> str:
    """Lower-case words. The model's commas are a habit of writing, so they count as pauses only
    where they part numerals, and the sound has a pause."""
    said = re.findall(r"[a-z']+|\d+", transcript.lower())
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
