"""The way from speaker to microphone, learnt by weighted least squares.

A take is a few seconds in which the caller speaks. Each fit uses all of the take so far, which
learns far more from one call than a filter that sees each block once. Earlier takes count as a
prior. Cells that the echo does not explain get little weight, so a player does no harm.
"""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicecaller.audio import BLOCK, Samples
from voicecaller.hearing.echo.signal import (
    BINS,
    TINY,
    Powers,
    Tape,
    blur,
    power,
    restore,
    spectra,
    transform,
    waveform,
    weigh,
)

TAPS = 19 * BLOCK  # 380 ms of reverberation.
LAGS = TAPS // BLOCK + 1  # Frames in the spectra of a response.
LEAD = BLOCK // 2  # Taps before the strongest arrival, which need not be the first.

_ROWS = 4  # numpy transforms four rows in little more time than one.
_FFT_SIZES = [1024 * size for size in (8, 10, 12, 15, 16, 18, 20, 24)]
_USUAL_DECAY = (0.6 ** np.arange(LAGS, dtype=np.float32))[:, None]  # Reverberation of 0.54 s.
_USUAL_DRIFT = 150e-6
_MEMORY = 0.7  # The share of its evidence that one take hands to the next.


class _Convolution:
    """Filtering of one signal by many responses. The first TAPS samples are only history."""

    def __init__(self, signal: Samples) -> None:
        self._length = len(signal) - TAPS
        self._size = next(size for size in _FFT_SIZES if _ROWS * (size - TAPS) >= self._length)
        self._padding = np.zeros(_ROWS * (self._size - TAPS) - self._length, np.float32)
        rows = sliding_window_view(np.concatenate([signal, self._padding]), self._size)
        self._rows = transform(rows[:: self._size - TAPS]) * self._size**0.5

    def apply(self, response: Samples) -> Samples:
        rows = restore(self._rows * transform(response, self._size))
        return rows[:, TAPS:].ravel()[: self._length]

    def correlate(self, output: Samples) -> Samples:
        """The transpose of `apply`."""
        rows = np.zeros((_ROWS, self._size), np.float32)
        rows[:, TAPS:] = np.concatenate([output, self._padding]).reshape(_ROWS, -1)
        return restore((transform(rows) * self._rows.conj()).sum(axis=0))[:TAPS]


def _solve(
    multiply: Callable[[Samples], Samples],
    precondition: Callable[[Samples], Samples],
    target: Samples,
    steps: int,
) -> Samples:
    """A few steps of preconditioned conjugate gradients."""
    solution = np.zeros_like(target)
    direction = np.zeros_like(target)
    previous = 1.0
    for _ in range(steps):
        guess = precondition(target)
        progress = float(guess @ target)
        if progress < 1:  # Less than chance would explain.
            break
        direction = guess + np.float32(progress / previous) * direction
        image = multiply(direction)
        length = np.float32(progress / float(direction @ image))
        solution += length * direction
        target = target - length * image
        previous = progress
    return solution


def _unexplained(residual: Powers, heard: Powers) -> Powers:
    """The power, cell by cell, of whatever is not echo."""
    cells = blur(residual + np.float32(1e-4) * heard, 2)
    wide = np.concatenate([cells[:1], cells, cells[-1:]])
    smooth: Powers = (wide[:-2] + wide[1:-1] + wide[2:]) / np.float32(3)
    return smooth + np.float32(1e-5 * heard.mean() + TINY)


class EchoPath:
    """An impulse response behind a delay that grows or shrinks steadily."""

    def __init__(self, heard: Tape, played: Tape, delay: float) -> None:
        self._heard, self._played = heard, played
        self._delay, self._delay_time = delay, heard.end
        self.drift = 0.0  # Samples of delay gained per sample.
        self.takes = 0
        self.response: Samples = np.zeros(TAPS, np.float32)
        self.envelope: Powers = np.zeros((LAGS, BINS), np.float32)  # The response's power.
        self.doubt: Powers = np.zeros((LAGS, BINS), np.float32)  # The power of its error.
        self._settled_response = self.response
        self._settled_drift, self._drift_spread = 0.0, _USUAL_DRIFT
        self._settled_evidence: Powers = np.zeros((LAGS, BINS), np.float32)
        self._evidence = self._settled_evidence
        self._filter = transform(self.response, TAPS + BLOCK)
        self._lined_up, self._lined_up_until = self.response, -1

    def delay_at(self, time: float) -> float:
        return self._delay + self.drift * (time - self._delay_time)

    def move(self, delay: float, time: int) -> None:
        self._delay, self._delay_time = delay, time
        self._lined_up_until = -1

    def reference(self, start: int, stop: int) -> Samples:
        """What was played, lined up with what was heard from `start` to `stop`."""
        since = np.arange(start + BLOCK / 2 - self._delay_time, stop - self._delay_time, BLOCK)
        return self._played.read_delayed(start, self._delay + self.drift * since)

    def predict(self) -> tuple[Samples, Samples]:
        """The reference and its echo for the latest two blocks."""
        now = self._heard.end
        if self._lined_up_until == now - BLOCK:
            newest = self.reference(now - BLOCK, now)
            self._lined_up = np.concatenate([self._lined_up[BLOCK:], newest])
        elif self._lined_up_until != now:
            self._lined_up = self.reference(now - TAPS - BLOCK, now)
        self._lined_up_until = now
        echo = restore(transform(self._lined_up) * self._filter)
        return self._lined_up[-2 * BLOCK :], echo[-2 * BLOCK :]

    def colour(self, played: Samples) -> Samples:
        """The echo without its delay. The first TAPS samples are only history."""
        return _Convolution(played).apply(self.response)

    def residual(self, start: int, stop: int) -> Samples:
        return self._heard.read(start, stop) - self.colour(self.reference(start - TAPS, stop))

    def settle(self) -> None:
        """End a take: what it taught becomes the prior of the next."""
        self.takes += 1
        self._settled_response = self.response
        self._settled_evidence = np.float32(_MEMORY) * self._evidence
        self._settled_drift = self.drift
        self._drift_spread = max(self._drift_spread / 3, 10e-6)

    def fit(self, start: int, stop: int, steps: int, mismatch: float) -> None:
        """Improve response, delay, drift and volume together on the take from `start` to `stop`.

        `mismatch` is the share of the echo's power that the path has lately failed to predict.
        """
        heard = self._heard.read(start, stop)
        reference = self.reference(start - TAPS, stop)
        convolution = _Convolution(reference)
        echo = convolution.apply(self.response)
        heard_power = power(spectra(heard))
        reference_power = power(spectra(reference))
        residual = spectra(heard - echo)
        weights = np.reciprocal(_unexplained(power(residual), heard_power))

        lagged = sliding_window_view(reference_power, len(weights), axis=0)[::-1]
        evidence = np.float32(BLOCK) * np.einsum("lbt,tb->lb", lagged, weights)
        gain = heard_power.sum() / (reference_power.sum() + TINY) / BLOCK
        spread = self.envelope + np.float32(0.1 * gain + TINY) * _USUAL_DECAY
        # Old evidence may not claim more precision than the path has lately shown.
        changed = self.response - self._settled_response
        unsure = spread * np.float32(mismatch) + blur(power(spectra(changed)), 6)
        remembered = self._settled_evidence / (1 + self._settled_evidence * unsure)
        prior = remembered + 1 / spread
        self._evidence = remembered + evidence
        self.doubt = doubt = 1 / (prior + evidence)

        # How the echo would change with drift, delay and volume, each by its usual amount.
        middle = (start + stop) // 2
        slope = _slope(echo)
        time = np.arange(start - middle, stop - middle, dtype=np.float32)
        changes = [-slope * time * np.float32(self._drift_spread)]
        if self.takes:
            changes += [-slope, echo]
        columns = np.array(changes)
        weighted = np.array([weigh(column, weights) for column in columns])
        column_doubt = np.linalg.inv(weighted @ columns.T + np.eye(len(columns))).astype(np.float32)

        def transposed(output: Samples) -> Samples:
            return np.concatenate([convolution.correlate(output), columns @ output])

        def held_back(step: Samples) -> Samples:
            return np.concatenate([weigh(step[:TAPS], prior), step[TAPS:]])

        def multiply(step: Samples) -> Samples:
            output = convolution.apply(step[:TAPS]) + step[TAPS:] @ columns
            return transposed(weigh(output, weights)) + held_back(step)

        def precondition(step: Samples) -> Samples:
            return np.concatenate([weigh(step[:TAPS], doubt), column_doubt @ step[TAPS:]])

        moved = np.zeros(TAPS + len(columns), np.float32)
        moved[:TAPS] = changed
        moved[TAPS] = (self.drift - self._settled_drift) / self._drift_spread
        target = transposed(waveform(residual * weights)) - held_back(moved)
        step = _solve(multiply, precondition, target, steps)

        drift, delay, volume = [*step[TAPS:].tolist(), 0.0, 0.0][:3]
        self.move(self.delay_at(middle) + delay, middle)
        self.drift += drift * self._drift_spread
        self.response = self.response * np.float32(1 + volume) + step[:TAPS]
        self._settled_response = self._settled_response * np.float32(1 + volume)
        self._filter = transform(self.response, TAPS + BLOCK) * (TAPS + BLOCK) ** 0.5
        self.envelope = blur(power(spectra(self.response)), 6)


def _slope(signal: Samples) -> Samples:
    """The change per sample, true up to about 5 kHz."""
    slope = np.zeros_like(signal)
    slope[2:-2] = 0.8 * (signal[3:-1] - signal[1:-3]) - 0.16 * (signal[4:] - signal[:-4])
    return slope
