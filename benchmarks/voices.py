"""Is every call recognised back as the right ball? `python -m benchmarks.voices [VOICE ...]`

Vosk listens for the game's words, with every letter and every number to 99 equally likely.
A cell counts the calls that gave the right ball. If fewer were exact, that count follows in
brackets: each letter, number and digit came back, in order, with no others. A nickname may hold
numbers of its own, so those calls must end in the right ones.
"""

import argparse
import hashlib
import os
import re
from pathlib import Path

import numpy as np
import vosk

from testkit.hearing_back import LETTERS, NICKNAMED, NUMBERS, essentials, recognise
from testkit.model import CACHE, model_folder
from voicecaller import speech
from voicecaller.speech.calls import call_text
from voicecaller.speech.piper_files import VOICES, is_piper
from voicecaller.speech.pronounce import pronounceable
from voicecaller.speech.voice import Voice

WORDINGS = {
    "75 baseline": [f"{'BINGO'[(ball - 1) // 15]}{ball}" for ball in range(1, 76)],
    "75 single": [call_text(ball, "75", False, False) for ball in range(1, 76)],
    "75 double": [call_text(ball, "75", True, False) for ball in range(1, 76)],
    "90 baseline": [str(ball) for ball in range(1, 91)],
    "90 single": [call_text(ball, "90", False, False) for ball in range(1, 91)],
    "90 double": [call_text(ball, "90", True, False) for ball in range(1, 91)],
    "nicknames": NICKNAMED,
}


def is_exact(heard, text):
    if text not in NICKNAMED:
        return essentials(heard) == essentials(text)
    call = essentials(text.split(".", 1)[1])
    return essentials(heard)[-len(call) :] == call


def ball_heard(heard, game):
    """The first letter and number in 75-ball, if they agree. In 90-ball, the last number."""
    words = " ".join(essentials(heard))
    longest_first = "|".join(sorted(NUMBERS, key=len, reverse=True))
    numbers = [NUMBERS.index(each) for each in re.findall(rf"\b(?:{longest_first})\b", words)]
    if not numbers:
        return None
    if game != "75":
        return numbers[-1]
    ball = numbers[0]
    agrees = 1 <= ball <= 75 and words.startswith(f"{LETTERS[(ball - 1) // 15]} ")
    return ball if agrees else None


def rendered(voice, name, text):
    """Piper is slow, so its clips are kept for as long as the code that shapes them is the same."""
    if not is_piper(name):
        return voice.render(text)
    code = [
        Path(speech.__file__).with_name(f).read_text() for f in ("piper_voice.py", "levelling.py")
    ]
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
            right = sum(ball_heard(heard[text], game) == n for n, text in enumerate(texts, 1))
            wrong = [text for text in texts if not is_exact(heard[text], text)]
            exact = len(texts) - len(wrong)
            scores.append(str(right) if exact == right else f"{right} ({exact})")
            if "baseline" not in wording:
                misses += [f"{name}: {text!r} was heard as {heard[text]!r}" for text in wrong]
        voice.close()
        print(f"| {name} |", " | ".join(scores), "|", flush=True)
    print("", *misses, sep="\n")


if __name__ == "__main__":
    main()
