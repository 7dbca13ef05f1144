"""Seeded scenes for echo removal: calls from a loudspeaker, with players shouting over them."""

import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

from testkit.rooms import at_level, pink_noise
from voicecaller.audio import BLOCK, RATE

PLAYER_LEVEL = -36  # dB from full scale, which leaves room for an echo 20 dB louder.
PLAYERS = ("awb", "rms", "slt")
CALLS = (
    "I, 22. I, two two.",
    "G, 57. G, five seven.",
    "O, 68. O, six eight.",
    "B, 14. B, one four.",
    "N, 39. N, three nine.",
    "I, 26. I, two six.",
    "O, 71. O, seven one.",
    "N, 43. N, four three.",
)


@dataclass(frozen=True)
class Scene:
    played: np.ndarray
    echo: np.ndarray
    player: np.ndarray
    noise: np.ndarray
    calls: list[slice]  # When each call reaches the microphone.
    shouts: dict[int, slice]  # By the number of the call that they cover.

    @property
    def heard(self):
        return self.echo + self.player + self.noise


def _render(command):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        subprocess.run([*command, str(path)], check=True, capture_output=True)
        sound, rate = soundfile.read(path, dtype="float32")
    audible = np.flatnonzero(np.abs(sound) > 0.02 * np.abs(sound).max())
    return soxr.resample(sound[audible[0] : audible[-1]], rate, RATE)


@cache
def espeak(text):
    return _render(["espeak-ng", "-v", "en-us", "-s", "160", text, "-w"])


@cache
def flite(text, voice):
    return _render(["flite", "-voice", voice, "-t", text, "-o"])


def _add(track, sound, start):
    track[start : start + len(sound)] += sound[: len(track) - start]


def make_scene(
    room,
    seed,
    *,
    voice=espeak,
    calls=3,
    shouted=(),
    echo_db=10,
    noise_db=-15,
    delays=None,
    drift_ppm=0,
    gap=2.0,
    moved=False,
    distorted=False,
):
    """Levels are relative to the player, and `delays` has seconds for each call.

    `moved` puts the loudspeaker elsewhere after the first call, `distorted` overdrives it, and
    a `room` of None is a digital loopback.
    """
    rng = np.random.default_rng(seed)
    delays = delays or [rng.uniform(0.02, 0.5)] * calls
    clips = [at_level(voice(str(text)), -20) for text in rng.permutation(CALLS)[:calls]]
    starts = np.cumsum([RATE // 2] + [len(clip) + round(gap * RATE) for clip in clips])
    length = starts[-1] // BLOCK * BLOCK
    played, echo, player = np.zeros((3, length), np.float32)
    spans, shouts = [], {}
    for number, (clip, start, delay) in enumerate(zip(clips, starts, delays, strict=False)):
        _add(played, clip, start)
        arrival = start + round(delay * RATE)
        sound = at_level(np.tanh(1.5 * clip / np.abs(clip).max()), -20) if distorted else clip
        if room:
            sound = room.talker(sound) if moved and number else room.loudspeaker(sound)
        _add(echo, sound * np.float32(10 ** ((PLAYER_LEVEL + echo_db + 20) / 20)), arrival)
        spans.append(slice(arrival, arrival + len(clip)))
        if number in shouted:
            word = flite("Bingo!", PLAYERS[rng.integers(len(PLAYERS))])
            begin = arrival + int(rng.integers(len(clip) - len(word)))
            shout = room.talker(word, int(rng.integers(4))) if room else word
            _add(player, at_level(shout, PLAYER_LEVEL), begin)
            shouts[number] = slice(begin, begin + len(word))
    if drift_ppm:
        drifted = soxr.resample(np.pad(echo, (0, RATE)), RATE, RATE * (1 + drift_ppm / 1e6), "VHQ")
        echo = drifted[:length]
    noise = pink_noise(int(length), rng) * np.float32(10 ** ((PLAYER_LEVEL + noise_db) / 20))
    return Scene(played, echo, player, noise, spans, shouts)
