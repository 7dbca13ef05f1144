"""Render speech in the background and keep it, so that the real-time loop never waits."""

import threading
from collections import OrderedDict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voicecaller.audio import Samples
from voicecaller.speech.levelling import levelled_file
from voicecaller.speech.voice import SpeechError, Voice

CAPACITY = 25_000_000  # Bytes: 13 minutes of speech.
PREPARED_SHARE = 0.85  # Of the capacity. The rest is kept for one-off sentences.
FAILURES_KEPT = 64
FULL_SCALE = 32767
LEAVING_SECONDS = 2.0


class Source(NamedTuple):
    """What a clip is made from: text to speak, or a sound file."""

    content: str | Path
    rate: float = 1.0
    language: str | None = None


class Clips:
    """Owns the voice, and closes it."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._changed = threading.Condition()
        self._ready: OrderedDict[Source, NDArray[np.int16]] = OrderedDict()  # Oldest use first.
        self._failed: dict[Source, SpeechError] = {}
        self._wanted: list[Source] = []
        self._prepared: dict[Source, None] = {}  # An ordered set.
        self._broken = False  # Nothing is rendered ahead until a wanted phrase succeeds.
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="clips", daemon=True)
        self._thread.start()

    def get(self, content: str | Path, rate: float, language: str | None = None) -> Samples | None:
        """The clip, or None while it is made. A failure is raised once; asking again retries."""
        phrase = Source(content, rate, language)
        with self._changed:
            if phrase in self._ready:
                self._ready.move_to_end(phrase)
                return (self._ready[phrase] / FULL_SCALE).astype(np.float32)
            if phrase in self._failed:
                raise self._failed.pop(phrase)
            if self._closed:
                raise SpeechError("The voice has been closed.")
            if phrase not in self._wanted:
                self._wanted.append(phrase)
                self._changed.notify_all()
            return None

    def wait(self, content: str | Path, rate: float, language: str | None = None) -> Samples:
        with self._changed:
            while (clip := self.get(content, rate, language)) is None:
                self._changed.wait()
            return clip

    def prepare(self, texts: Iterable[str], rate: float) -> None:
        """Render ahead in this order, as far as there is room, in place of the previous list."""
        prepared = dict.fromkeys(Source(text, rate) for text in texts)
        with self._changed:
            self._prepared = prepared
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._voice.close()
        self._thread.join(LEAVING_SECONDS)  # Python aborts if it ends during a resampling.

    def _work(self) -> None:
        while phrase := self._next_phrase():
            try:
                clip = np.round(self._render(*phrase) * FULL_SCALE).astype(np.int16)
            except SpeechError as error:
                self._fail(phrase, error)
            except Exception as error:  # If this thread died, the caller would wait for ever.
                self._fail(phrase, SpeechError(f"Speech failed: {error!r}. Choose another voice."))
            else:
                self._keep(phrase, clip)

    def _render(self, content: str | Path, rate: float, language: str | None) -> Samples:
        if isinstance(content, Path):
            return levelled_file(content)
        return self._voice.render(content, rate, language)

    def _next_phrase(self) -> Source | None:
        with self._changed:
            while not self._closed:
                if self._wanted:
                    return self._wanted[0]
                if not self._broken and self._prepared_bytes() < PREPARED_SHARE * CAPACITY:
                    for phrase in self._prepared:
                        if phrase not in self._ready:
                            return phrase
                self._changed.wait()
            return None

    def _prepared_bytes(self) -> int:
        return sum(clip.nbytes for phrase, clip in self._ready.items() if phrase in self._prepared)

    def _fail(self, phrase: Source, error: SpeechError) -> None:
        with self._changed:
            self._broken = True
            if phrase in self._wanted:
                self._wanted.remove(phrase)
                self._failed[phrase] = error
                if len(self._failed) > FAILURES_KEPT:
                    del self._failed[next(iter(self._failed))]
            self._changed.notify_all()

    def _keep(self, phrase: Source, clip: NDArray[np.int16]) -> None:
        with self._changed:
            self._broken = False
            self._failed.pop(phrase, None)
            if phrase in self._wanted:
                self._wanted.remove(phrase)
            excess = clip.nbytes + sum(kept.nbytes for kept in self._ready.values()) - CAPACITY
            # The sort is stable: one-off sentences go first, the longest unused before the rest.
            for old in sorted(self._ready, key=self._prepared.__contains__):
                if excess <= 0:
                    break
                excess -= self._ready.pop(old).nbytes
            self._ready[phrase] = clip
            self._changed.notify_all()
