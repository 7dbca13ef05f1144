"""Moonshine's transcripts of a burst, both free and kept to what is expected."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from voicecaller.hearing.effects import at_tempo, tilted
from voicecaller.hearing.evidence import Evidence, Hypothesis
from voicecaller.hearing.moonshine import biases
from voicecaller.hearing.moonshine.guides import Guides
from voicecaller.hearing.moonshine.search import Guide, search
from voicecaller.hearing.recogniser import Work
from voicecaller.hearing.segmenter import blocks
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import reads_numbers
from voicecaller.models.memory import give_back_freed_memory
from voicecaller.phrases.commands import Expectation

if TYPE_CHECKING:
    from voicecaller.hearing.moonshine.network import Network

LONGEST_GUIDED_SECONDS = 2.5
SETTLED = 0.85  # With this share, no second pass is made.
# A ringing room smears short words. They come through better slower and brighter.
SLOWER_TEMPO, BRIGHTER_DECIBELS = 0.85, 6.0

# The listener goes on for this long before it waits for a search.
WAIT_SECONDS, WAIT_A_SECOND, LONGEST_WAIT_SECONDS = 0.04, 0.07, 0.6


class MoonshineRecogniser:
    name = "Moonshine"
    rank = 1
    hears_any_words = True

    def __init__(self, load: Callable[[], "Network"]) -> None:
        """`load` is called when the network is first needed."""
        self._load = load
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="moonshine")

    def knows(self, word: str) -> bool:
        """It spells words from pieces."""
        return re.fullmatch(r"[a-z']+", word) is not None

    def glance(self, speech: Speech, evidence: Evidence) -> Work[None]:
        yield from self._pass(speech, evidence, slower=False)

    def examine(self, speech: Speech, evidence: Evidence) -> Work[None]:
        yield from self._pass(speech, evidence, slower=False)
        if speech.seconds <= LONGEST_GUIDED_SECONDS and evidence.lead() < SETTLED:
            yield from self._pass(speech, evidence, slower=True)

    def read_numbers(self, speech: Speech, evidence: Evidence) -> Work[list[Hypothesis]]:
        if (self.name, False) in evidence.passes:
            return evidence.hypotheses
        expectation = evidence.expectation
        found = yield from self._search(
            speech, lambda guides: [guides.numbers, *guides.marked_numbers(expectation)]
        )
        return biases.hypotheses(found, speech, expectation, with_bonus=False)

    def transcribe(
        self, speech: Speech, expectation: Expectation, proposed: Sequence[str]
    ) -> Work[dict[str, float]]:
        found = yield from self._search(speech, lambda guides: guides.proposed(proposed))
        return biases.transcripts(found, speech, expectation)

    def _pass(self, speech: Speech, evidence: Evidence, slower: bool) -> Work[None]:
        if (self.name, slower) in evidence.passes:
            return
        expectation = evidence.expectation

        def expected(guides: Guides) -> list[Guide]:
            chosen: list[Guide] = [guides.numbers] * reads_numbers(expectation)
            if speech.seconds <= LONGEST_GUIDED_SECONDS:
                chosen += guides.wordings(expectation) + guides.marked_numbers(expectation)
            return chosen

        if slower:
            sound = at_tempo(tilted(speech.sound, BRIGHTER_DECIBELS), SLOWER_TEMPO)
            speech = speech._replace(sound=sound)
        found = yield from self._search(speech, expected)
        evidence.add((self.name, slower), biases.hypotheses(found, speech, expectation, True))
        evidence.text = max(evidence.hypotheses, key=lambda h: h.weight * bool(h.text)).text

    def _search(
        self, speech: Speech, choose: Callable[[Guides], list[Guide]]
    ) -> Work[biases.Searches]:
        """It runs on a thread, so that the sound is not kept waiting. Its result is taken after a
        fixed number of blocks, so that a replay hears at the same moment."""

        def run() -> biases.Searches:
            sound = speech.sound / (2 * np.abs(speech.sound).max() + np.float32(1e-9))
            guides = [self._guides.free, *choose(self._guides)]
            found = search(self._network, sound, speech.seconds, guides)
            give_back_freed_memory()
            return found

        result = self._worker.submit(run)
        wait = min(WAIT_SECONDS + WAIT_A_SECOND * speech.seconds, LONGEST_WAIT_SECONDS)
        for _ in range(blocks(wait)):
            yield
        return result.result()

    @cached_property
    def _network(self) -> "Network":
        return self._load()

    @cached_property
    def _guides(self) -> Guides:
        return Guides(self._network.pieces)
