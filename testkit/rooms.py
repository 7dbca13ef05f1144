"""Simulated kitchens: rooms, talkers' places, noise and levels. Everything is seeded."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pyroomacoustics
import soundfile
from scipy.signal import fftconvolve

from voicecaller.audio import BLOCK, RATE

PLACES = 4  # Talkers' places in each room.


@dataclass(frozen=True)
class Room:
    size: tuple[float, float, float]  # Metres.
    reverberation: float  # Seconds for a sound to fall by 60 dB.
    seed: int

    def talker(self, sound, place=0):
        """The sound as the microphone hears it from a place 1 to 2 m away, as loud as before."""
        distance = np.linspace(1.0, 2.0, PLACES)[place % PLACES]
        return _through(sound, _response(self, float(distance)))

    def loudspeaker(self, sound):
        """The sound as heard from a loudspeaker 0.5 m away, as loud as before."""
        return _through(sound, _response(self, 0.5))


@dataclass(frozen=True)
class MeasuredRoom:
    """One impulse response, recorded in a real home. Everyone in it sits in the same place."""

    path: Path

    def talker(self, sound, place=0):
        return _through(sound, _measured_response(self.path))

    loudspeaker = talker


TUNING_ROOMS = (
    Room((3.2, 3.6, 2.4), 0.3, 1),
    Room((4.5, 3.8, 2.5), 0.45, 2),
    Room((6.0, 4.5, 2.7), 0.6, 3),
)
HELD_OUT_ROOMS = (
    Room((3.5, 4.0, 2.4), 0.3, 4),
    Room((4.2, 5.0, 2.6), 0.4, 5),
    Room((5.5, 4.0, 2.5), 0.5, 6),
    Room((6.5, 5.0, 2.8), 0.6, 7),
)


def level(sound):
    """RMS of the blocks within 20 dB of the loudest, so that pauses do not count."""
    power = np.square(sound[: len(sound) // BLOCK * BLOCK]).reshape(-1, BLOCK).mean(axis=1)
    return float(np.sqrt(power[power >= power.max() / 100].mean()))


def at_level(sound, decibels):
    """The sound scaled so that its level is this many dB from full scale."""
    return (sound * (10 ** (decibels / 20) / level(sound))).astype(np.float32)


def pink_noise(samples, rng):
    """Noise with an RMS of 1 and equal power in each octave above 50 Hz."""
    size = 1 << (samples - 1).bit_length()
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    spectrum = np.fft.rfft(rng.standard_normal(size)) / np.sqrt(np.maximum(hertz, 50))
    noise = np.fft.irfft(spectrum)[:samples]
    return (noise / noise.std()).astype(np.float32)


def knocks(count):
    """Made-up sounds of pans and cupboards: a few ringing tones, low enough to pass for vowels."""
    rng, seconds = np.random.default_rng(0), np.arange(RATE // 2) / RATE
    sounds = []
    for _ in range(count):
        hertz, decays = rng.uniform(200, 2500, (6, 1)), rng.uniform(6, 20, (6, 1))
        ring = (np.sin(2 * np.pi * hertz * seconds) * np.exp(-decays * seconds)).sum(axis=0)
        sounds.append(at_level(ring + pink_noise(len(ring), rng) * np.exp(-12 * seconds), -28))
    return sounds


def looped(recording, samples, rng):
    """A stretch of a noise recording, from a random point, with an RMS of 1 over the whole."""
    start = rng.integers(len(recording))
    stretch = np.take(recording, np.arange(start, start + samples), mode="wrap")
    return (stretch / recording.std()).astype(np.float32)


def _through(sound, response):
    heard = fftconvolve(sound, response)
    return (heard * (level(sound) / level(heard))).astype(np.float32)


@cache
def _measured_response(path):
    response = soundfile.read(path, dtype="float32")[0]
    return response[max(0, np.abs(response).argmax() - RATE // 200) :][:RATE]


@cache
def _response(room, distance):
    rng = np.random.default_rng([room.seed, round(distance * 100)])
    size = np.array(room.size)
    microphone = np.array([size[0] * 0.45, size[1] * 0.4, 0.8])
    rise = min(0.4, distance / 4)
    while True:
        angle = rng.uniform(0, 2 * np.pi)
        reach = np.sqrt(distance**2 - rise**2)
        source = microphone + np.array([reach * np.cos(angle), reach * np.sin(angle), rise])
        if np.all(source > 0.2) and np.all(source < size - 0.2):
            break
    absorption, order = pyroomacoustics.inverse_sabine(room.reverberation, size)
    box = pyroomacoustics.ShoeBox(
        size, fs=RATE, materials=pyroomacoustics.Material(absorption), max_order=order
    )
    box.add_source(source)
    box.add_microphone(microphone)
    box.compute_rir()
    return box.rir[0][0][: round(RATE * (room.reverberation + 0.05))].astype(np.float32)
