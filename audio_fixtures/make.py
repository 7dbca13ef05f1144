"""Make the recordings that fixtures.toml describes: python -m audio_fixtures.make [NAME ...]

The voices are synthetic (Piper and flite), and the kitchen and its noise are simulated.
"""

import sys
import tomllib
from pathlib import Path

import numpy as np
import soundfile

from testkit import rooms
from testkit.voices import say
from voicecaller.audio import RATE

FOLDER = Path(__file__).parent
PIPER = {
    "ljspeech": "en_US-ljspeech-medium",
    "john": "en_US-john-medium",
    "cori": "en_GB-cori-high",
}
ROOM = rooms.Room((4.0, 3.6, 2.4), 0.35, 11)
SPEECH_DECIBELS, NOISE_DECIBELS = -26, -52


def recording(lines):
    voices = sorted({voice for _, voice, _ in lines})
    parts = []
    for quiet, voice, text in lines:
        heard = ROOM.talker(say(PIPER.get(voice, voice), text), place=voices.index(voice))
        parts += [np.zeros(quiet * RATE), rooms.at_level(heard, SPEECH_DECIBELS)]
    sound = np.concatenate([*parts, np.zeros(2 * RATE)])
    noise = rooms.pink_noise(len(sound), np.random.default_rng(0))
    return sound + noise * 10 ** (NOISE_DECIBELS / 20)


def main():
    fixtures = tomllib.loads((FOLDER / "fixtures.toml").read_text(encoding="utf-8"))
    for name in sys.argv[1:] or fixtures:
        sound = recording(fixtures[name]["lines"])
        with soundfile.SoundFile(FOLDER / f"{name}.ogg", "w", RATE, 1) as file:
            for start in range(0, len(sound), RATE):  # The encoder crashes on one long write.
                file.write(sound[start : start + RATE])
        print(f"{name}.ogg: {len(sound) / RATE:.0f} s")


if __name__ == "__main__":
    main()
