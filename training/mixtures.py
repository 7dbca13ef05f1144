"""Endless mixtures of voices and noises, for the voice network to learn from.

Sounds go through their rooms once, and are then mixed as band powers, which costs almost nothing.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
import soxr
from scipy.ndimage import maximum_filter1d, minimum_filter1d
from scipy.signal import butter, fftconvolve, sosfilt

from testkit import parts
from testkit.parts import Part
from testkit.rooms import MeasuredRoom, Room
from testkit.voices import TUNING_VOICES, read, say, trimmed
from training import noises
from training.talkers import revoiced, roughened
from voicecaller.audio import BLOCK, RATE
from voicecaller.hearing.voice import BANDS, FRAMES, SHARES, band_powers, features
from voicecaller.phrases.numbers import spell

BLOCKS = 100
SAMPLES = BLOCKS * BLOCK
CRIES = ("Bingo!", "Bingo, bingo!", "House!", "Line!", "Stop!", "Wait!", "Repeat.", "Correction!")
_WIDTHS = np.maximum(SHARES.sum(axis=1) / 1.5, 1)


class Pools(NamedTuple):
    voices: np.ndarray  # Band powers, as the microphone hears them.
    speaking: np.ndarray  # For each block.
    steady: np.ndarray
    sudden: np.ndarray


def pools(speech, seed, count):
    home = of_a_home(speech, np.random.default_rng(seed), count)
    kitchen = of_a_game(speech, np.random.default_rng([seed, 2]), count // 4)
    return Pools(*map(np.concatenate, zip(home, kitchen, strict=True)))


def of_a_game(speech, rng, count):
    """More of what matters most: brief cries, and a real kitchen's clatter."""
    responses = _responses(speech, rng)
    voices = []
    for sound in _dry_voices(speech, rng, count, revoicing=0):
        start = rng.integers(max(1, len(sound) - RATE))
        brief = sound[start : start + int(rng.uniform(0.35, 0.9) * RATE)]
        voices.append(_voice(revoiced(brief, rng, rng.choice([1, 1.5, 2.2, 3])), responses, rng))
    start, stop = parts.KITCHEN_SECONDS[Part.TRAINING]
    clatter = read(speech / "noise" / "kitchen.ogg")[start * RATE : stop * RATE]
    sudden = [_stretch_of(clatter, rng) for _ in range(count)]
    sudden = [fftconvolve(s, responses[rng.integers(len(responses))])[:SAMPLES] for s in sudden]
    steady = [noises.coloured(rng, SAMPLES) for _ in range(count // 12)]
    return Pools(*map(np.array, zip(*voices, strict=True)), _powers(steady), _powers(sudden))


def of_a_home(speech, rng, count):
    responses = _responses(speech, rng)
    voices = [_voice(sound, responses, rng) for sound in _dry_voices(speech, rng, count)]
    real = [read(speech / "noise" / f"{name}.ogg") for name in ("dishes", "dishes", "tap")]
    # A baby is too like a shout to be taught as no voice.
    homely = [read(p) for p in parts.household(speech, Part.TRAINING) if "baby" not in p.name]
    steady = [rng.choice(noises.STEADY)(rng, SAMPLES) for _ in range(count // 12)]
    sudden = [rng.choice(noises.SUDDEN)(rng, SAMPLES) for _ in range(count // 2)]
    sudden += [_stretch_of(real[at % len(real)], rng) for at in range(count // 8)]
    sudden += [_stretch_of(homely[at % len(homely)], rng) for at in range(count // 3)]
    sudden = [fftconvolve(s, responses[rng.integers(len(responses))])[:SAMPLES] for s in sudden]
    return Pools(*map(np.array, zip(*voices, strict=True)), _powers(steady), _powers(sudden))


def batch(pools, rng, size):
    """Features, and where someone speaks."""
    chosen = rng.integers(len(pools.voices), size=size)
    present = (rng.random((size, 1)) < 0.55).astype(np.float32)
    frames, bands = _warps(rng, size, 2)
    voices = (
        _warped(pools.voices, chosen, frames, bands) * _colour(rng, size, 5) * present[..., None]
    )
    noise = _some(pools.steady, rng, size, -45, -8)
    for chance in 0.9, 0.5, 0.25:
        noise += _some(pools.sudden, rng, size, -27, -4) * (rng.random((size, 1, 1)) < chance)
    # Someone else may be talking, well under the voice that is wanted.
    others = rng.choice(np.flatnonzero(pools.speaking.mean(axis=1) > 0.8), size)
    talking = present * (rng.random((size, 1)) < 0.12)
    under = talking * 10 ** rng.uniform(-1.8, -0.8, (size, 1))
    noise += pools.voices[others] * np.float32(under[:, :, None])
    speaking = pools.speaking[chosen[:, None], frames[:, ::FRAMES] // FRAMES] * present
    speaking = np.maximum(speaking, pools.speaking[others] * talking)
    # Real sounds add or cancel by chance. That must not depend on the voice, or it gives it away.
    spread = np.float32(rng.uniform(0, 0.5, (size, 1, 1)) / np.sqrt(_WIDTHS))
    chance = np.exp(rng.standard_normal(voices.shape, np.float32) * spread)
    heard = (voices + noise) * chance * _microphone(rng, size)
    return np.array([features(each) for each in heard], np.float32), speaking


def _dry_voices(speech, rng, count, revoicing=0.3):
    folders = [*sorted(speech.glob("words/*")), speech / "an4"]
    words = [path for folder in folders for path in parts.recordings(folder, Part.TRAINING)]
    folders = [speech / "exclaimed", speech / "children"]
    raised = [path for folder in folders for path in parts.recordings(folder, Part.TRAINING)]
    texts = [*CRIES * 3, *(f"{spell(number)}." for number in range(1, 91))]
    kinds = (
        [trimmed(read(path)) for path in words],
        [trimmed(read(path)) for path in raised],
        [read(path) for path in parts.recordings(speech / "talk", Part.TRAINING)],
        [say(voice, text) for voice, text in product(TUNING_VOICES, texts)],
    )
    for _ in range(count):
        kind = kinds[rng.choice(len(kinds), p=[0.42, 0.13, 0.33, 0.12])]
        sound = kind[rng.integers(len(kind))]
        start = rng.integers(max(1, len(sound) - SAMPLES))
        sound = sound[start : start + SAMPLES]
        if rng.random() < revoicing:
            sound = revoiced(sound[: int(1.3 * RATE)], rng, rng.choice([1, 1, 1.5, 2.2]))
        yield roughened(sound, rng)


def _voice(sound, responses, rng):
    start = rng.integers(max(1, SAMPLES - len(sound)))
    dry = np.pad(sound, (start, SAMPLES))[:SAMPLES]
    response = responses[rng.integers(len(responses))]
    heard = band_powers(fftconvolve(dry, response)[:SAMPLES])
    powers = np.square(dry).reshape(BLOCKS, BLOCK).mean(axis=1)
    speaking = minimum_filter1d(maximum_filter1d(powers > powers.max() / 200, 7), 7)
    return heard / _level(heard), speaking.astype(np.float32)


def _responses(speech, rng):
    """Simulated boxes, measured rooms of several sizes, decaying noise, and no room at all."""
    click = np.pad(np.ones(1, np.float32), (0, BLOCK))
    sizes = rng.uniform([3, 3, 2.3], [8, 6, 3], (12, 3))
    rooms = [Room(tuple(size), rng.uniform(0.2, 0.6), 100 + at) for at, size in enumerate(sizes)]
    responses = [room.talker(click, place) for room in rooms for place in (0, 3)]
    for path in parts.rooms(speech, Part.TRAINING):
        measured = MeasuredRoom(path).talker(click)
        responses += [soxr.resample(measured, RATE * s, RATE) for s in np.linspace(0.7, 1.3, 8)]
    for _ in range(60):
        seconds = np.arange(int(0.8 * RATE)) / RATE
        tail = np.zeros(len(seconds))
        for edges in (50, 500), (500, 2000), (2000, 7900):
            band = sosfilt(
                butter(2, edges, "band", fs=RATE, output="sos"), rng.normal(size=len(tail))
            )
            tail += band * np.exp(-6.9 * seconds / rng.uniform(0.2, 0.8)) * rng.lognormal(0, 0.3)
        tail *= 10 ** rng.uniform(-0.4, 0.5) / np.linalg.norm(tail)
        responses.append(np.concatenate([click[: rng.integers(20, 120)], tail]))
    responses = [each[max(0, np.abs(each).argmax() - 80) :] for each in responses]
    return [each.astype(np.float32)[: int(0.8 * RATE)] for each in responses] + [click] * 14


def _stretch_of(sound, rng):
    speed = 2 ** rng.uniform(-0.8, 0.5)
    length = int(SAMPLES * speed) + BLOCK
    sound = np.pad(sound, max(length // 4, length - len(sound)))
    start = rng.integers(len(sound) - length + 1)
    return soxr.resample(sound[start : start + length], RATE * speed, RATE, "LQ")[:SAMPLES]


def _level(powers):
    total = powers.sum(axis=1)
    return total[total >= total.max() / 100].mean()


def _powers(sounds):
    found = (band_powers(np.float32(sound)) for sound in sounds if np.abs(sound).max() > 1e-4)
    return np.array([powers / _level(powers) for powers in found])


def _colour(rng, size, decibels):
    knots = rng.normal(0, decibels, (size, 6))
    shapes = np.array([np.interp(np.linspace(0, 5, BANDS), range(6), row) for row in np.eye(6)])
    return (10 ** (knots @ shapes / 10)).astype(np.float32)[:, None]


def _some(pool, rng, size, softest, loudest):
    gains = 10 ** rng.uniform(softest / 10, loudest / 10, (size, 1, 1))
    frames, bands = _warps(rng, size, 5)
    found = _warped(pool, rng.integers(len(pool), size=size), frames, bands)
    return found * (_colour(rng, size, 5) * np.float32(gains))


def _warps(rng, size, most_bands):
    """Another pace, start and pitch each time, or the network learns the pools by heart."""
    count = BLOCKS * FRAMES
    paces, starts = rng.uniform(0.7, 1.25, (size, 1)), rng.integers(count, size=(size, 1))
    shifts = rng.integers(-most_bands, most_bands + 1, (size, 1))
    frames = (starts + paces * np.arange(count)).astype(int) % count
    return frames, np.clip(np.arange(BANDS) + shifts, 0, BANDS - 1)


def _warped(pool, chosen, frames, bands):
    paced = pool[chosen[:, None], frames]
    return np.array([each[:, shifted] for each, shifted in zip(paced, bands, strict=True)])


def _microphone(rng, size):
    """Some lose the treble, as a headset does."""
    top = np.where(rng.random((size, 1, 1)) < 0.15, rng.uniform(44, BANDS, (size, 1, 1)), BANDS)
    lost = np.clip(np.arange(BANDS) - top, 0, 4)
    return _colour(rng, size, 2) * (10**-lost).astype(np.float32)
