"""Text in, audio out, whichever engine speaks."""

import json
import threading
from contextlib import suppress
from functools import cache

import numpy as np

from voicecaller.audio import BLOCK, Samples
from voicecaller.speech import piper_files, system_voice
from voicecaller.speech.engine import Engine, SpeechError
from voicecaller.speech.levelling import levelled_clip
from voicecaller.speech.pronounce import pronounceable

__all__ = ["SpeechError", "Voice", "has_voice", "voice_names"]

SLOWEST, FASTEST = 0.5, 2.0
LONGEST_TEXT = 2_000  # Characters.
# For a short phrase, with room to start the engine on a busy Raspberry Pi.
SYSTEM_TIME_LIMIT_S = 10.0
PIPER_TIME_LIMIT_S = 40.0


class Voice:
    """A pyttsx3 voice by id or part of its name, "piper", "piper:NAME" or an .onnx file.

    Making one neither blocks nor fails. The first `render` reports a wrong name, and downloads
    a Piper voice if need be.
    """

    def __init__(self, name: str | None = None) -> None:
        self._name = (name or "").replace("\0", "").strip()
        self._piper = piper_files.is_piper(self._name)
        self._rendering = threading.Lock()
        self._closed = False
        self._engine: Engine | None = None
        self._system: Voice | None = None  # For other languages, when this one is Piper.
        self._start_ahead()

    def render(self, text: str, rate: float = 1.0, language: str | None = None) -> Samples:
        """Blocks. `rate` is relative to a comfortable speed, and is held between 0.5 and 2.

        With a `language`, the system's voice for that language speaks.
        """
        if language and self._piper and not self._closed:
            self._system = self._system or Voice()
            return self._system.render(text, rate, language)
        if len(text) > LONGEST_TEXT:
            raise SpeechError(f"A text of over {LONGEST_TEXT} characters is too long to speak.")
        if not language:
            text = pronounceable(text, espeak=self._piper or system_voice.ESPEAK)
        if not any(map(str.isalnum, text)):
            return np.zeros(BLOCK, dtype=np.float32)
        rate = min(max(rate, SLOWEST), FASTEST)
        limit_s = PIPER_TIME_LIMIT_S if self._piper else SYSTEM_TIME_LIMIT_S
        limit_s *= max(1, len(text) / rate / 200)
        request: dict[str, object] = {"text": text, "rate": rate}
        request |= {"language": language} if language else {}
        with self._rendering:
            try:
                sound_file = self._running().ask(request, limit_s)
            except BaseException:
                self._stop()  # Also on Ctrl-C: a late reply would answer the next request.
                raise
            if not (self._piper or system_voice.FORKS):
                self._stop()
                self._start_ahead()
        return levelled_clip(sound_file)

    def close(self) -> None:
        """Also cuts short a `render` on another thread."""
        self._closed = True
        if self._system:
            self._system.close()
        self._stop()

    def _start_ahead(self) -> None:
        with suppress(SpeechError):
            if not self._piper or piper_files.installed_voice(self._name):
                self._running()

    def _running(self) -> Engine:
        engine = self._engine
        if not (engine or self._closed):
            engine = self._engine = self._start()
        if not engine or self._closed:
            self._stop()
            raise SpeechError("The voice has been closed.")
        return engine

    def _start(self) -> Engine:
        if not self._piper:
            return Engine("system", self._name)
        model = piper_files.installed_voice(self._name)
        return Engine("piper", str(model or piper_files.download_voice(self._name)))

    def _stop(self) -> None:
        engine, self._engine = self._engine, None
        if engine:
            engine.stop()


def voice_names() -> list[str]:
    """The English voices that `Voice` accepts here. An engine that is missing adds none."""
    names = [name for name, languages in _system_voices() if system_voice.speaks(languages, "en")]
    if piper_files.piper_installed():
        names += [f"piper:{name}" for name in piper_files.VOICES]
    return names


@cache
def has_voice(language: str) -> bool:
    """Whether an installed voice speaks this language. The first answer takes a moment."""
    return any(system_voice.speaks(languages, language) for _, languages in _system_voices())


def _system_voices() -> list[tuple[str, list[str]]]:
    """Each one's name and languages."""
    with suppress(SpeechError):
        engine = Engine("system")
        try:
            return list(json.loads(engine.ask({}, SYSTEM_TIME_LIMIT_S)))
        finally:
            engine.stop()
    return []
