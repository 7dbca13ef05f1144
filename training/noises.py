"""Made-up noises of a home. Each function gives so many samples, at any level."""

import numpy as np
from scipy.signal import butter, fftconvolve, sosfilt

from voicecaller.audio import RATE


def _between(rng, low, high, size=None):
    return np.exp(rng.uniform(np.log(low), np.log(high), size))


def _wander(rng, samples, hertz):
    """A smooth random curve that turns about this often."""
    points = rng.standard_normal(int(samples / RATE * hertz) + 3)
    return np.interp(np.arange(samples) * hertz / RATE, np.arange(len(points)), points)


def coloured(rng, samples):
    """Fans, taps, kettles and traffic."""
    hertz = np.fft.rfftfreq(samples, 1 / RATE)
    knots = np.geomspace(40, 8000, rng.integers(4, 16))
    decibels = rng.normal(0, rng.uniform(1, 8), len(knots)) - rng.uniform(-1, 7) * np.log2(knots)
    shape = 10 ** (np.interp(hertz, knots, decibels) / 20)
    return np.fft.irfft(np.fft.rfft(rng.standard_normal(samples)) * shape, samples)


def _ring(rng, lowest, longest):
    """The sound of one struck object."""
    seconds = np.arange(int(RATE * min(0.8, 5 * longest)), dtype=np.float32) / RATE
    modes = rng.integers(1, 16)
    hertz = _between(rng, lowest, 7500, (modes, 1)).astype(np.float32)
    lives = _between(rng, longest / 8, longest, (modes, 1)).astype(np.float32)
    tones = np.sin(2 * np.pi * hertz * seconds) * np.exp(-seconds / lives)
    ring = rng.lognormal(0, 1, modes) @ tones
    thud = coloured(rng, len(seconds)) * np.exp(-seconds / _between(rng, 0.002, 0.06))
    return ring / np.abs(ring).max() + _between(rng, 0.05, 3) * thud / np.abs(thud).max()


def _struck(rng, samples, times, ring):
    blows = np.zeros(samples)
    places = (np.asarray(times) * RATE).astype(int) % samples
    blows[places] = rng.lognormal(0, 0.8, len(places)) * rng.choice([-1, 1], len(places))
    return fftconvolve(blows, ring)[:samples]


def clatter(rng, samples):
    """Plates, pans and cutlery, which bounce."""
    sound = np.zeros(samples)
    for _ in range(rng.integers(1, 6)):
        ring = _ring(rng, _between(rng, 120, 2000), _between(rng, 0.015, 0.35))
        gaps = _between(rng, 0.02, 0.3) * rng.uniform(0.6, 1.1) ** np.arange(rng.integers(1, 9))
        times = rng.uniform(0, samples / RATE) + np.cumsum(gaps * rng.uniform(0.6, 1.4, len(gaps)))
        sound += _struck(rng, samples, times, ring)
    return sound


def rattle(rng, samples):
    """A cage of balls, dice, rain, applause and paper."""
    count = int(_between(rng, 4, 300) * samples / RATE)
    rings = (_ring(rng, _between(rng, 150, 1500), _between(rng, 0.003, 0.04)) for _ in range(3))
    sound = sum(_struck(rng, samples, rng.uniform(0, samples / RATE, count), r) for r in rings)
    return sound * np.exp(rng.uniform(0, 1.5) * _wander(rng, samples, rng.uniform(1, 6)))


def scrape(rng, samples):
    """Chairs, drawers and hinges: something sticks and slips, quickly enough to have a pitch."""
    hertz = _between(rng, 15, 500) * np.exp(rng.uniform(0.1, 0.5) * _wander(rng, samples, 25))
    slips = np.flatnonzero(np.diff(np.floor(np.cumsum(hertz) / RATE))) / RATE
    ring = _ring(rng, _between(rng, 150, 1200), _between(rng, 0.005, 0.08))
    return _struck(rng, samples, slips, ring) * _gusts(rng, samples)


def swish(rng, samples):
    """Cloth, breath, pouring and sweeping."""
    low = _between(rng, 80, 3000)
    band = butter(2, [low, min(7800, low * rng.uniform(1.3, 8))], "band", fs=RATE, output="sos")
    return sosfilt(band, coloured(rng, samples)) * _gusts(rng, samples)


def _gusts(rng, samples):
    curve = _wander(rng, samples, rng.uniform(1.5, 9))
    return np.maximum(curve - np.quantile(curve, rng.uniform(0.3, 0.8)), 0) ** rng.uniform(0.5, 2)


def _tone(hertz, samples, strengths):
    phase = (2 * np.pi * hertz / RATE * np.arange(samples)).astype(np.float32)
    audible = [(n, each) for n, each in enumerate(strengths, 1) if n * hertz < RATE / 2]
    return sum(each * np.sin(n * phase) for n, each in audible)


def hum(rng, samples):
    """Fridges, mixers and microwaves."""
    sound = _tone(_between(rng, 45, 300), samples, rng.lognormal(0, 1.2, 20) / np.arange(1, 21))
    hiss = coloured(rng, samples)
    return sound / sound.std() + _between(rng, 0.1, 2) * hiss / hiss.std()


def music(rng, samples):
    """Bells, beeps, telephones and a radio's tunes."""
    sound, beat = np.zeros(samples), int(RATE * _between(rng, 0.1, 0.7))
    for _ in range(rng.integers(1, 4)):
        count = rng.integers(1, 12)
        strengths = rng.lognormal(0, 0.7, count) / np.arange(1, count + 1) ** rng.uniform(0.5, 2)
        root, life = _between(rng, 80, 1500), _between(rng, 0.08, 3) * RATE
        for start in range(rng.integers(beat), samples, beat):
            length = min(int(beat * rng.choice([0.5, 1, 2])), samples - start)
            note = _tone(root * 2 ** (rng.integers(13) / 12), length, strengths)
            fade = np.exp(-np.arange(length) / life)
            sound[start : start + length] += note * fade * (rng.random() < 0.8)
    return sound


STEADY = (coloured, coloured, hum)
SUDDEN = (clatter, clatter, clatter, clatter, rattle, scrape, swish, swish, music)
