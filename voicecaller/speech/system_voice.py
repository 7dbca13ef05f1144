"""The system's voices through pyttsx3, inside the child process.

pyttsx3 is dependable for one phrase a process. On Linux each phrase gets a fork, which costs
little and makes eSpeak repeat itself exactly. Elsewhere the parent starts a new process.
"""

import importlib
import json
import locale
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from voicecaller.errors import UserError

ESPEAK = sys.platform not in ("darwin", "win32")
FORKS = sys.platform == "linux"
WORDS_A_MINUTE = 155
# On eSpeak, macOS and Windows.
CLEAREST = ("english (america)", "samantha", "microsoft zira")
# Engines differ in the codes that they give these.
SAME_LANGUAGE = {"cmn": "zh", "nb": "no", "fil": "tl", "iw": "he"}


def warm_up(name: str) -> None:
    """Import before the first request. That request reports whatever goes wrong."""
    with suppress(Exception):
        importlib.import_module("pyttsx3.drivers.espeak" if FORKS else "pyttsx3")


def list_voices() -> bytes:
    """A JSON list of each voice's name and languages."""
    voices = _start().getProperty("voices")
    return json.dumps([(voice.name, _languages(voice)) for voice in voices]).encode()


def speaks(languages: list[str], wanted: str) -> bool:
    """Any region's voice will do: a Mexican one says "es", and one from Spain says "es-mx"."""
    return any(_base(language) == _base(wanted) for language in languages)


def render(name: str, text: str, rate: float, language: str | None = None) -> bytes:
    """A WAV file, or on macOS an AIFF file."""
    engine = _start()
    errors: list[Exception] = []
    engine.connect("error", lambda exception, **_: errors.append(exception))
    engine.setProperty(
        "voice", _speaker_of(engine, language) if language else _choose(engine, name)
    )
    engine.setProperty("rate", round(WORDS_A_MINUTE * rate))
    sound = _through_pipe(engine, text) if FORKS else _through_file(engine, text)
    if errors:
        raise errors[0]
    return sound


def _start() -> Any:
    try:
        import pyttsx3

        if sys.platform == "win32":
            _mend_windows_driver()
        return pyttsx3.init()
    except Exception as error:
        remedy = "Install the package espeak-ng" if FORKS else "Check the system's speech settings"
        raise UserError(f"No speech engine is installed, or it cannot start. {remedy}.") from error


def _mend_windows_driver() -> None:
    """Its listing fails whole if one voice has a language such as "409;9", or no age."""
    from pyttsx3.drivers.sapi5 import SAPI5Driver
    from pyttsx3.voice import Voice

    def described(token: Any) -> Any:
        languages = []
        with suppress(Exception):  # A COM error, where there is no such attribute.
            for code in token.GetAttribute("Language").split(";"):
                known = locale.windows_locale.get(int(code, 16), "en" if code == "9" else code)
                languages.append(known.replace("_", "-"))
        return Voice(id=token.Id, name=token.GetDescription(), languages=languages)

    SAPI5Driver._toVoice = staticmethod(described)


def _speaks_english(voice: Any) -> bool:
    return speaks(_languages(voice), "en")


def _languages(voice: Any) -> list[str]:
    return [str(language).lower().replace("_", "-") for language in voice.languages]


def _base(language: str) -> str:
    code = language.partition("-")[0]
    return SAME_LANGUAGE.get(code, code)


def _speaker_of(engine: Any, language: str) -> str:
    voices = [v for v in engine.getProperty("voices") if speaks(_languages(v), language)]
    if not voices:
        raise UserError(f"There is no voice for the language {language}.")
    # For "fr", France's voice: Belgium's has other words for 70 and 90.
    for wanted in (language, _base(language), f"{_base(language)}-{_base(language)}"):
        voices = [voice for voice in voices if wanted in _languages(voice)][:1] or voices
    return str(voices[0].id)


def _choose(engine: Any, name: str) -> str:
    """pyttsx3 may ignore an unknown voice, so find it first."""
    voices = sorted(engine.getProperty("voices"), key=lambda voice: not _speaks_english(voice))
    for wanted in [name.casefold()] if name else CLEAREST:
        whole = [v for v in voices if wanted in _labels(v)]
        part = [v for v in voices if wanted in v.name.casefold()]
        if whole or part:
            return str((whole or part)[0].id)
    if name:
        raise UserError(f"There is no voice called {name}. Choose another, or leave it unset.")
    if not voices:
        raise UserError("The speech engine has no voices. Install an English one.")
    default = engine.getProperty("voice")
    return str(next((v for v in voices if v.id == default and _speaks_english(v)), voices[0]).id)


def _labels(voice: Any) -> set[str]:
    labels = (voice.id, voice.id.rpartition("/")[2], voice.name, *voice.languages)
    return {str(label).casefold() for label in labels}


def _through_pipe(engine: Any, text: str) -> bytes:
    """A pipe works on a full disk."""
    reading, writing = os.pipe()
    with open(reading, "rb") as pipe, ThreadPoolExecutor(1) as reader:
        sound = reader.submit(pipe.read)
        try:
            engine.save_to_file(text, f"/proc/self/fd/{writing}")
            # eSpeak's driver ends this loop once it has saved. runAndWait returns too early.
            engine.startLoop()
        finally:
            os.close(writing)
        return sound.result()


def _through_file(engine: Any, text: str) -> bytes:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file = Path(folder, "speech.aiff" if sys.platform == "darwin" else "speech.wav")
        engine.save_to_file(text, str(file))
        engine.runAndWait()
        return file.read_bytes()
