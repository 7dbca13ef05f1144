"""Is every call recognised back as the right ball? `python -m benchmarks.voices [VOICE ...]`

Vosk listens for the game's words, with every letter and every number to 99 equally likely.
A call passes only if each of its letters, numbers and digits comes back, in order, with no others.
A nickname may hold numbers of its own, so those calls must end in the right ones.
"""

import argparse
import hashlib
import json
import os
import re
from functools import cache
from pathlib import Path

import numpy as np
import vosk

from tests.model import CACHE, model_folder
from voicecaller import speech
from voicecaller.audio import RATE
from voicecaller.speech.calls import DIGITS, call_text
from voicecaller.speech.piper_files import VOICES, is_piper
from voicecaller.speech.pronounce import pronounceable
from voicecaller.speech.voice import Voice

TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = [*DIGITS, *TEENS.split()] + [
    f"{ten} {DIGITS[unit]}" if unit else ten for ten in TENS.split() for unit in range(10)
]
LETTERS = list("bingo")
NICKNAMED = [call_text(ball, "90", True, True) for ball in range(1, 91)]
NICKNAMES = [" ".join(re.findall("[a-z']+", text.lower().split(".")[0])) for text in NICKNAMED]
GRAMMARS = {"75": NUMBERS + LETTERS, "90": [*NUMBERS, "and", "number", "on its own"]}
GRAMMARS["nicknames"] = [*GRAMMARS["90"], *NICKNAMES, "[unk]"]

WORDINGS = {
    "75 baseline": [f"{'BINGO'[(ball - 1) // 15]}{ball}" for ball in range(1, 76)],
    "75 single": [call_text(ball, "75", False, False) for ball in range(1, 76)],
    "75 double": [call_text(ball, "75", True, False) for ball in range(1, 76)],
    "90 baseline": [str(ball) for ball in range(1, 91)],
    "90 single": [call_text(ball, "90", False, False) for ball in range(1, 91)],
    "90 double": [call_text(ball, "90", True, False) for ball in range(1, 91)],
    "nicknames": NICKNAMED,
}


@cache
def known_words(model, game):
    def known(phrase):
        return all(model.vosk_model_find_word(word) >= 0 for word in phrase.split())

    return json.dumps(list(filter(known, GRAMMARS[game])))


def recognise(model, clip, game):
    recogniser = vosk.KaldiRecognizer(model, RATE, known_words(model, game))
    padded = np.pad(clip, RATE // 3)
    # Faint seeded noise, because no room is digitally silent.
    padded += np.random.default_rng(0).normal(0, 3e-4, len(padded))
    recogniser.AcceptWaveform((padded * 32767).astype(np.int16).tobytes())
    return json.loads(recogniser.FinalResult())["text"]


def essentials(text):
    """The letters and number words of a call or a transcript."""
    words = re.sub(r"\d+", lambda number: f" {NUMBERS[int(number[0])]} ", text.lower())
    return [word for word in re.findall("[a-z]+", words) if word in LETTERS + NUMBERS]


def is_right(heard, text):
    if text not in NICKNAMED:
        return essentials(heard) == essentials(text)
    call = essentials(text.split(".", 1)[1])
    return essentials(heard)[-len(call) :] == call


def rendered(voice, name, text):
    """Piper is slow, so its clips are kept for as long as the code that shapes them is the same."""
    if not is_piper(name):
        return voice.render(text)
    code = [Path(speech.__file__).with_name(f).read_text() for f in ("piper_voice.py", "finish.py")]
    key = hashlib.sha256(repr((name, pronounceable(text, True), code)).encode()).hexdigest()
    file = CACHE / "calls" / f"{key}.npy"
    if not file.exists():
        file.parent.mkdir(exist_ok=True)
        np.save(file, voice.render(text))
    return np.load(file)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voices", nargs="*", default=["default", *(f"piper:{v}" for v in VOICES)])
    names = parser.parse_args().voices
    os.environ["VOICECALLER_CACHE"] = str(CACHE)
    vosk.SetLogLevel(-1)
    model = vosk.Model(str(model_folder()))
    misses = []
    print("| Voice |", " | ".join(WORDINGS), "|\n|---|" + "---|" * len(WORDINGS))
    for name in names:
        voice = Voice(None if name == "default" else name)
        scores = []
        for wording, texts in WORDINGS.items():
            game = wording.split()[0]
            heard = {text: recognise(model, rendered(voice, name, text), game) for text in texts}
            wrong = [text for text in texts if not is_right(heard[text], text)]
            scores.append(str(len(texts) - len(wrong)))
            if "baseline" not in wording:
                misses += [f"{name}: {text!r} was heard as {heard[text]!r}" for text in wrong]
        voice.close()
        print(f"| {name} |", " | ".join(scores), "|", flush=True)
    print("", *misses, sep="\n")


if __name__ == "__main__":
    main()
