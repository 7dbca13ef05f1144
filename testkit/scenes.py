"""Put dry speech into a simulated kitchen. Everything is seeded."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import soxr

from testkit import parts, voices
from testkit.parts import Part
from testkit.rooms import (
    HELD_OUT_ROOMS,
    PLACES,
    TUNING_ROOMS,
    MeasuredRoom,
    at_level,
    looped,
    pink_noise,
)
from voicecaller.audio import BLOCK, RATE

SOFT, LOUD = -45, -20  # A talker's level, in dB from full scale.
CLATTER_SPEEDS = (0.7, 0.85, 1.0, 1.15, 1.3)


@dataclass(frozen=True)
class Scene:
    heard: np.ndarray
    played: np.ndarray
    end: float = 0.0  # When the talker stops, in seconds.
    spans: tuple[tuple[float, float], ...] = ()  # Of each utterance in a stream.

    def blocks(self):
        return zip(self.heard.reshape(-1, BLOCK), self.played.reshape(-1, BLOCK), strict=True)

    @property
    def seconds(self):
        return len(self.heard) / RATE


@dataclass(frozen=True)
class Kitchens:
    """The held-out rooms, speakers and noises, or the others. With no `speech` folder the only
    noise is pink."""

    speech: Path | None = None
    held_out: bool = True
    measured: bool = False  # Rooms measured in real homes, in place of simulated ones.
    clatter: bool = False  # Sharp clatter, in place of steadier noise.
    household: bool = False  # Dogs, doors, sneezes and music, in place of either.
    shouts: Path | None = None  # Real ones, which are only ever measured with.

    @property
    def voices(self):
        return voices.HELD_OUT_VOICES if self.held_out else voices.TUNING_VOICES

    def recordings(self, folder):
        chosen = [Part.HELD_OUT] if self.held_out else [Part.TRAINING, Part.TUNING]
        return parts.recordings(self.speech / folder, *chosen)

    def said(self, sound, seed, noise_down=15, after=1.6, take=0):
        """One talker, starting within a second of a cold start."""
        rng = self._rng(seed)
        before = int(rng.uniform(0.1, 1.0) * RATE)
        level = rng.uniform(SOFT, LOUD)
        voice = at_level(self._room(seed).talker(sound, rng.integers(PLACES)), level)
        heard = self._noise(
            before + len(sound) + round(after * RATE), seed, level - noise_down, take
        )
        _add(heard, voice, before)
        return Scene(_recorded(heard), np.zeros_like(heard), (before + len(sound)) / RATE)

    def stream(self, sounds, seed, noise_down=15, gaps=(2.0, 3.5)):
        """One talker says each sound in turn. The noise runs on between them."""
        rng, room = self._rng(seed), self._room(seed)
        level, place = rng.uniform(SOFT, LOUD), rng.integers(PLACES)
        lengths = [len(sound) + round(rng.uniform(*gaps) * RATE) for sound in sounds]
        starts = np.cumsum([2 * RATE, *lengths])
        heard = self._noise(int(starts[-1]), seed, level - noise_down)
        spans = []
        for sound, start in zip(sounds, starts, strict=False):
            _add(heard, at_level(room.talker(sound, place), level + rng.uniform(-2, 2)), start)
            spans.append((start / RATE, (start + len(sound)) / RATE))
        return Scene(_recorded(heard), np.zeros_like(heard), spans[-1][1], tuple(spans))

    def empty(self, seconds, seed):
        heard = _recorded(
            self._noise(seconds * RATE, seed, self._rng(seed).uniform(SOFT - 15, LOUD - 15))
        )
        return Scene(heard, np.zeros_like(heard))

    def called(self, speeches, seed, louder, shout=None, drift_ppm=0, gap=1.5, noise_down=15):
        """The caller speaks, `louder` dB over a player who may shout during the last speech.

        With `louder` None, the microphone does not hear the caller at all.
        """
        rng, room = self._rng(seed), self._room(seed)
        level = rng.uniform(SOFT, LOUD - 15)
        delay = round(rng.uniform(0.02, 0.5) * RATE)
        starts = np.cumsum([RATE // 2] + [len(clip) + round(gap * RATE) for clip in speeches])
        heard = self._noise(int(starts[-1]) + RATE, seed, level - noise_down)
        played = np.zeros_like(heard)
        for clip, start in zip(speeches, starts, strict=False):
            _add(played, clip, start)
        if louder is not None:
            echo = at_level(room.loudspeaker(played), level + louder)
            if drift_ppm:
                echo = soxr.resample(echo, RATE, RATE * (1 + drift_ppm / 1e6), "VHQ")
            _add(heard, echo, delay)
        if shout is None:
            return Scene(_recorded(heard), played)
        start = starts[-2] + delay + rng.integers(max(1, len(speeches[-1]) - len(shout)))
        _add(heard, at_level(room.talker(shout, rng.integers(PLACES)), level), start)
        return Scene(_recorded(heard), played, (start + len(shout)) / RATE)

    def _rng(self, seed):
        return np.random.default_rng([self.held_out, seed])

    def _room(self, seed):
        rooms = HELD_OUT_ROOMS if self.held_out else TUNING_ROOMS
        if self.measured:
            chosen = [Part.HELD_OUT] if self.held_out else [Part.TRAINING, Part.TUNING]
            rooms = list(map(MeasuredRoom, parts.rooms(self.speech, *chosen)))
        return rooms[np.random.default_rng([seed, 1]).integers(len(rooms))]

    def _noise(self, samples, seed, level, take=0):
        """Pink noise, washing up or a running tap, by turns."""
        rng = np.random.default_rng([self.held_out, seed, 2 + take])
        samples -= samples % BLOCK
        kind = ("pink", "dishes", "tap")[seed % 3] if self.speech else "pink"
        if self.household:
            sounds = _household(self.speech, self.held_out, self._room(seed))
            noise = looped(sounds, samples, rng) + pink_noise(samples, rng) / 6
        elif self.clatter:
            speed = CLATTER_SPEEDS[rng.integers(len(CLATTER_SPEEDS))]
            sounds = _clatter(self.speech, self.held_out, speed, self._room(seed))
            noise = looped(sounds, samples, rng)
        elif kind == "pink":
            noise = pink_noise(samples, rng)
        else:
            noise = looped(_recording(self.speech / "noise" / f"{kind}.ogg"), samples, rng)
        return noise * np.float32(10 ** (level / 20))


_recording = cache(voices.read)


@lru_cache(maxsize=64)
def _clatter(speech, held_out, speed, room):
    start, stop = parts.KITCHEN_SECONDS[Part.HELD_OUT if held_out else Part.TUNING]
    sound = _recording(speech / "noise" / "kitchen.ogg")[start * RATE : stop * RATE]
    return room.talker(soxr.resample(sound, RATE * speed, RATE))


@lru_cache(maxsize=16)
def _household(speech, held_out, room):
    """One sound after another, equally loud, with a rest between them."""
    paths = parts.household(speech, Part.HELD_OUT if held_out else Part.TUNING)
    sounds = [np.pad(at_level(_recording(path)[: 10 * RATE], -26), RATE // 2) for path in paths]
    return room.talker(np.concatenate(sounds))


def _add(track, sound, start):
    track[start : start + len(sound)] += sound[: len(track) - start]


def _recorded(sound):
    """As a 16-bit converter gives it."""
    return np.round(sound.clip(-1, 1) * 32767) / np.float32(32767)
