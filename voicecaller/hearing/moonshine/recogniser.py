"""Moonshine's transcripts of a burst, both free and kept to what is expected."""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from voicecaller.hearing.moonshine.guides import Guides
from voicecaller.hearing.moonshine.search import Guide, search
from voicecaller.hearing.moonshine.wording import transcripts
from voicecaller.hearing.segmenter import blocks
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import Heard, Look, Transcripts, Work, shares
from voicecaller.models.memory import give_back_freed_memory
from voicecaller.phrases.phrasebook import Phrasebook

if TYPE_CHECKING:
    from voicecaller.hearing.moonshine.network import Network

PROPOSED = {Look.SENTENCE: 10, Look.PLAIN: 3, Look.BRISK: 1}  # Of Vosk's likeliest texts.
# The listener goes on for this long, and a part of the speech's length, before it waits.
WAIT, WAIT_PART, LONGEST_WAIT = blocks(0.04), 0.07, blocks(0.6)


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

    def glance(self, speech: Speech, book: Phrasebook) -> Work[Heard]:
        return self.transcribe(speech, book, {})

    def transcribe(self, speech: Speech, book: Phrasebook, earlier: Heard) -> Work[Heard]:
        """It runs on a thread, so that the sound is not kept waiting. Its result is taken after a
        fixed number of blocks, so that a replay hears at the same moment."""
        if Look.FREE in earlier:
            return {}
        result = self._worker.submit(self._search, speech, book, dict(earlier))
        for _ in range(min(WAIT + int(WAIT_PART * speech.length), LONGEST_WAIT)):
            yield
        return {Look.FREE: result.result()}

    def _search(self, speech: Speech, book: Phrasebook, earlier: Heard) -> Transcripts:
        sound = speech.sound / (2 * np.abs(speech.sound).max() + np.float32(1e-9))
        found = search(self._network, sound, speech.length, self._chosen(speech, book, earlier))
        give_back_freed_memory()
        return transcripts(found, speech, book)

    def _chosen(self, speech: Speech, book: Phrasebook, earlier: Heard) -> list[Guide]:
        guides = self._guides
        chosen = [guides.free, guides.read_back(book)] if book.reads_numbers else [guides.free]
        proposed = [t for look, n in PROPOSED.items() for t in [*shares(earlier.get(look, {}))][:n]]
        chosen += guides.proposed(proposed)
        if speech.is_short:
            chosen += guides.shouts(book) + guides.marked_numbers(book)
            chosen += [] if earlier else guides.wordings(book)
        return chosen

    @cached_property
    def _network(self) -> "Network":
        return self._load()

    @cached_property
    def _guides(self) -> Guides:
        return Guides(self._network.pieces)
