"""Dry speech for the benchmark: real recordings, synthetic voices and made-up shouts."""

import hashlib
import io
import json
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicecaller.audio import BLOCK, RATE
from voicecaller.phrases.numbers import spell
from voicecaller.speech import piper_files

CACHE = Path(__file__).parents[1] / ".cache"
ALLISON = Path("/usr/share/asterisk/sounds/en_US_f_Allison/digits")  # asterisk-core-sounds-en-g722
STUDIO = "studio"  # Hers. She says only numbers.

TUNING_VOICES = ("awb", "slt", "en_US-john-medium")
HELD_OUT_VOICES = ("rms", "kal16", "en_US-ljspeech-medium", "en_GB-cori-high")

# Times the length of the word's first and second half, and semitones up.
SHOUTS = {
    "plain": (1, 1, 0),
    "slow": (1.6, 1.6, 0),
    "biiingo": (2.5, 1, 2),
    "bingooo": (1, 3, 2),
    "high": (1, 1, 5),
    "long and high": (2, 2, 4),
}
STRAINS = {
    "old tape": "sinc 350-2600 overdrive 14 tremolo 3 25",
    "announcer": "pitch -250 tempo -s 0.7 overdrive 22",
    "frail": "pitch 250 tempo -s 0.8 tremolo 6.5 70 lowpass 2200",
    "child": "pitch 550",
}


def read(path):
    sound, rate = soundfile.read(path, dtype="float32")
    return sound if rate == RATE else soxr.resample(sound, rate, RATE)


def trimmed(sound):
    """The sound without the quiet before and after it."""
    power = np.square(sound[: len(sound) // BLOCK * BLOCK]).reshape(-1, BLOCK).mean(axis=1)
    loud = np.flatnonzero(power > power.max() / 1000)
    return sound[max(0, loud[0] - 2) * BLOCK : (loud[-1] + 1) * BLOCK]


@cache
def say(voice, text):
    """The text in a flite voice or, for a name such as en_US-john-medium, a Piper voice."""
    if "-" not in voice:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "said.wav"
            subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
            return trimmed(read(path))
    # Piper is slow and never says a thing the same way twice, so its first take is kept.
    path = CACHE / "said" / voice / f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.flac"
    if not path.exists():
        chunks = list(_piper(voice).synthesize(text))
        sound = np.concatenate([chunk.audio_float_array for chunk in chunks])
        path.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(path, soxr.resample(sound, chunks[0].sample_rate, RATE) * 0.8, RATE)
    return trimmed(read(path))


def real_number(number):
    """Allison Smith's recordings of the tens and the units, joined."""
    parts = [number] if number <= 20 or number % 10 == 0 else [number // 10 * 10, number % 10]
    return np.concatenate([_allison(part) for part in parts])


def read_out(voice, parts, rng, wordy=None):
    """Numbers in one breath, with short pauses of chance lengths. `wordy` says any words."""
    clips = []
    for part in parts:
        if isinstance(part, str):
            clips.append(say(wordy or voice, part))
        else:
            clips.append(real_number(part) if voice == STUDIO else say(voice, f"{spell(part)}."))
        clips.append(np.zeros(int(rng.uniform(0.0, 0.3) * RATE), np.float32))
    return np.concatenate(clips[:-1])


def shouted(sound, first=1.0, second=1.0, semitones=0):
    """The sound with its halves stretched and its pitch raised, by sox."""
    halves = np.array_split(sound, 2)
    stretched = [
        half if times == 1 else _sox(half, "tempo", "-s", 1 / times)
        for half, times in zip(halves, (first, second), strict=True)
    ]
    whole = np.concatenate(stretched)
    return _sox(whole, "pitch", semitones * 100) if semitones else whole


def strained(sound, how):
    """A clear voice made hard to hear, by sox. `how` is a key of STRAINS."""
    return _sox(sound / np.abs(sound).max() / 2, *STRAINS[how].split())


def _sox(sound, *effect):
    raw = ["-t", "f32", "-r", str(RATE), "-c", "1", "-"]
    command = ["sox", "-V1", "-R", *raw, *raw, *map(str, effect)]
    done = subprocess.run(command, input=sound.tobytes(), capture_output=True, check=True)
    return np.frombuffer(done.stdout, np.float32)


@cache
def _allison(number):
    command = ["ffmpeg", "-v", "error", "-i", ALLISON / f"{number}.g722", "-f", "au", "-"]
    return trimmed(read(io.BytesIO(subprocess.check_output(command, stdin=subprocess.DEVNULL))))


@cache
def _piper(voice):
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    name = f"piper:{voice}"
    path = piper_files.installed_voice(name) or piper_files.download_voice(name)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    config = PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_text(encoding="utf-8")))
    return PiperVoice(onnxruntime.InferenceSession(path, options), config)
