"""Vosk as a function: a stretch of sound and a grammar give the likeliest transcripts."""

import json
import os
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import vosk

from voicecaller.audio import RATE, Samples
from voicecaller.errors import UserError
from voicecaller.hearing.recogniser import Work
from voicecaller.models.memory import give_back_freed_memory

# Added to the model's own settings, whose narrow lattice keeps no runners-up. Long chunks are
# cheaper, and dither would make two runs differ.
SETTINGS = {
    "model.conf": "--beam=12\n--lattice-beam=7\n--max-active=1500\n--frames-per-chunk=120\n",
    "mfcc.conf": "--dither=0\n",
}
GUESSES = 24
KEPT_GRAMMARS = 3  # Those of one moment: commands, sentences and numbers.
PIECE = 2 * RATE  # As much as is decoded without a breather.
RENEW_AFTER = 90 * RATE  # A recogniser's graph grows as it is explored.


class Word(NamedTuple):
    text: str
    start: float  # Seconds into the sound.
    end: float


class Guess(NamedTuple):
    words: tuple[Word, ...]
    score: float  # A log likelihood, comparable only within one decoding.


@dataclass
class _Recogniser:
    vosk: Any
    samples: int = 0  # Vosk counts time from the first sound that it was ever given.


class Decoder:
    def __init__(self, model_folder: Path) -> None:
        vosk.SetLogLevel(-2)
        self._model = _load(model_folder)
        self._idle: dict[str, _Recogniser] = {}

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def decode(self, sound: Samples, grammar: str) -> Work[list[Guess]]:
        """Best first. Nothing carries over from one sound to the next."""
        recogniser = self._borrow(grammar)
        offset = recogniser.samples / RATE
        recogniser.samples += len(sound)
        whole = (sound.clip(-1, 1) * 32767).astype("<i2")
        for start in range(0, len(whole), PIECE):
            if start:
                yield
            recogniser.vosk.AcceptWaveform(whole[start : start + PIECE].tobytes())
        result = json.loads(recogniser.vosk.FinalResult())
        self._idle[grammar] = recogniser
        if len(self._idle) > KEPT_GRAMMARS:
            del self._idle[next(iter(self._idle))]
        if not offset:
            give_back_freed_memory()  # Building a grammar leaves much.
        return [
            Guess(
                tuple(
                    Word(word["word"], word["start"] - offset, word["end"] - offset)
                    for word in guess.get("result", ())
                ),
                guess["confidence"],
            )
            for guess in result.get("alternatives", ())
        ]

    def _borrow(self, grammar: str) -> _Recogniser:
        recogniser = self._idle.pop(grammar, None)
        if recogniser is None or recogniser.samples > RENEW_AFTER:
            recogniser = _Recogniser(vosk.KaldiRecognizer(self._model, RATE, grammar))
            recogniser.vosk.SetMaxAlternatives(GUESSES)
            recogniser.vosk.SetWords(True)
        return recogniser


def _load(folder: Path) -> Any:
    """Vosk takes settings only from the model's folder, so it is shown a stand-in."""
    try:
        with tempfile.TemporaryDirectory(dir=_plain_place(), ignore_cleanup_errors=True) as scratch:
            for part in "am", "graph", "ivector":
                shutil.copytree(folder.absolute() / part, Path(scratch, part), copy_function=_link)
            Path(scratch, "conf").mkdir()
            for name, settings in SETTINGS.items():
                own = (folder / "conf" / name).read_bytes()
                Path(scratch, "conf", name).write_bytes(own + b"\n" + settings.encode())
            return _model(Path(scratch), folder)
    except OSError:  # With a full disk, hearing less well is better than not hearing.
        return _model(folder, folder)


def _plain_place() -> str | None:
    """On Windows, Vosk opens only ASCII paths, and the temporary folder bears the user's name."""
    places = [
        tempfile.gettempdir(),
        os.environ.get("PUBLIC"),
        os.environ.get("PROGRAMDATA"),
        "/tmp",
    ]
    usable = (each for each in places if each and each.isascii() and os.access(each, os.W_OK))
    return next(usable, None)


def _link(source: str, link: str) -> None:
    try:
        os.symlink(source, link)
    except OSError:  # Windows allows links only to some users.
        shutil.copyfile(source, link)


def _model(folder: Path, shown: Path) -> Any:
    try:
        return vosk.Model(str(folder))
    except Exception as error:  # Vosk raises nothing narrower.
        if sys.platform == "win32" and not str(folder).isascii():
            raise UserError(
                f"Vosk cannot open {folder}, whose path has accented or other special letters. "
                "Set the variable TMP to a folder with a plain name."
            ) from error
        raise UserError(f"The model in {shown} is damaged. Unzip or download it again.") from error
