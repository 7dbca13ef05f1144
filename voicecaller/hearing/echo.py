"""Remove the caller's own voice from the microphone, and keep whoever talks over it."""

import math

import numpy as np

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.hearing.echo_delay import LONGEST_DELAY, find_delay, whiten
from voicecaller.hearing.echo_leftover import LeftoverMeter
from voicecaller.hearing.echo_path import LEAD, TAPS, EchoPath
from voicecaller.hearing.echo_signal import Tape, restore, transform

LONGEST_RECLEAN = 6 * RATE

_SILENT = 1e-4  # RMS under which nothing counts as played.
_RING = 25 * BLOCK  # How long a room stays audible after the sound has arrived.
_LONGEST_TAKE = 4 * RATE
_SEARCHED = RATE  # How much of what was heard a search looks at.
_FOUND = 8.0  # Match strength that chance does not reach.
_SOUND_TO_RULE_OUT = 12  # Blocks of sound whose echo must fail to come.


def _rms(block: Samples) -> float:
    return math.sqrt(float(block @ block) / len(block))


class EchoRemover:
    """Subtracts the predicted echo block by block, adding no latency."""

    def __init__(self) -> None:
        self.echo_present = False
        """The caller's sound, with its delay and reverberation, may be in the latest block."""
        self.leftover = 0.0
        """The estimated RMS of the echo still in the latest block."""
        self._heard, self._played, self._cleaned = (Tape(LONGEST_RECLEAN) for _ in range(3))
        self._meter = LeftoverMeter()
        self._path: EchoPath | None = None
        self._unheard = False  # The microphone was found not to hear the speaker.
        self._locked = False  # The path's delay is confirmed for this take.
        self._take: int | None = None  # When the present take began.
        self._sounds: list[int] = []  # When each block of sound in a search was played.
        self._last_sound = -LONGEST_RECLEAN
        self._due = self._fitted = self._referenced = 0
        self._reference = np.zeros(TAPS + BLOCK, np.float32)
        self._filter = transform(self._reference)
        self._heard_power = self._cleaned_power = 0.0

    def process(self, heard: Samples, played: Samples) -> Samples:
        """Clean one block, given the block sent to the speaker at the same time."""
        for tape, block in (self._heard, heard), (self._played, played), (self._cleaned, heard):
            tape.append(block)
        now = self._heard.end
        if _rms(played) > _SILENT:
            self._last_sound = now
            if self._take is None:
                self._begin_search(now - BLOCK)
            if not self._locked:
                self._sounds.append(now)
        if self._take is None:
            self.echo_present, self.leftover = False, 0.0
            return heard

        if not self._locked and now >= self._due:
            self._search(self._take)
        delay = LONGEST_DELAY
        if self._path and self._locked:
            delay = round(self._path.delay_at(now))
            heard = self._subtract(self._path, self._take, heard)
        else:
            self.echo_present = not self._unheard
            self.leftover = 0.0 if self._unheard else _rms(heard)
        if now > self._last_sound + delay + _RING:
            self._end_take()
            self._take, self._locked = None, False
        elif self._locked and now - self._take >= _LONGEST_TAKE:
            self._end_take()
            self._take = now
        return heard

    def reclean(self, samples: int) -> Samples:
        """The latest `samples`, at most six seconds, cleaned with all that is known by now."""
        now = self._heard.end
        if self._fitted < now:
            self._polish()
        return self._cleaned.read(now - min(samples, now, LONGEST_RECLEAN), now)

    def _begin_search(self, start: int) -> None:
        self._take, self._locked, self._sounds = start, False, []
        self._due = start + 4 * BLOCK

    def _search(self, take: int) -> None:
        now = self._heard.end
        self._due = now + (12 if self._unheard else 4) * BLOCK
        start = max(take, now - _SEARCHED)
        heard = whiten(self._heard.read(start, now))
        played = self._played.read(start - LONGEST_DELAY - TAPS, now)
        plain = find_delay(heard, whiten(played[TAPS:]))
        if self._path:
            known = find_delay(heard, whiten(self._path.colour(played)))
            if known.strength > max(_FOUND, plain.strength):
                self._path.move(known.delay, (start + now) // 2)
                return self._lock(self._path, take)
        if plain.strength > _FOUND + (4 if self._path else 0):
            self._path = EchoPath(self._heard, self._played, max(0, round(plain.delay) - LEAD))
            return self._lock(self._path, take)
        self._sounds = self._sounds[-_SEARCHED // BLOCK :]
        overdue = sum(time + LONGEST_DELAY <= now for time in self._sounds)
        if overdue >= _SOUND_TO_RULE_OUT:
            self._unheard = True
        return None

    def _lock(self, path: EchoPath, take: int) -> None:
        now = self._heard.end
        self._take = max(take, now - 2 * _SEARCHED)
        self._locked, self._unheard = True, False
        self._heard_power = self._cleaned_power = 0.0
        self._meter.restart(path.reference(now - TAPS - 2 * BLOCK, now - BLOCK))
        self._fit(path, self._take, rounds=2, steps=3)

    def _fit(self, path: EchoPath, take: int, rounds: int, steps: int) -> None:
        now = self._heard.end
        for _ in range(rounds):
            path.fit(take, now, steps, self._meter.mismatch)
        self._due = now + BLOCK * (max(6, (now - take) // BLOCK // 2) if path.takes else 8)
        self._filter = transform(path.response, TAPS + BLOCK) * (TAPS + BLOCK) ** 0.5
        self._reference = path.reference(now - TAPS - BLOCK, now)
        self._referenced = now

    def _subtract(self, path: EchoPath, take: int, heard: Samples) -> Samples:
        now = self._heard.end
        if self._referenced < now:
            newest = path.reference(now - BLOCK, now)
            self._reference = np.concatenate([self._reference[BLOCK:], newest])
        echo = restore(transform(self._reference) * self._filter)[-2 * BLOCK :]
        both = self._heard.read(now - 2 * BLOCK, now) - echo
        cleaned = both[BLOCK:]
        self._cleaned.rewrite(now - BLOCK, cleaned)
        left = self._meter.measure(path, self._reference[-2 * BLOCK :], echo, both)
        self.echo_present, self.leftover = True, min(math.sqrt(left), _rms(cleaned))
        self._heard_power = 0.8 * self._heard_power + _rms(heard) ** 2
        self._cleaned_power = 0.8 * self._cleaned_power + _rms(cleaned) ** 2
        if now >= self._due:
            self._fit(path, take, rounds=1, steps=3)
        return cleaned

    def _polish(self) -> None:
        now = self._fitted = self._heard.end
        if self._path and self._locked and self._take is not None and self._take < now:
            self._fit(self._path, self._take, rounds=1 if self._path.takes else 3, steps=5)
            self._cleaned.rewrite(self._take, self._path.residual(self._take, now))

    def _end_take(self) -> None:
        self._polish()
        if self._path and self._locked:
            self._path.settle()
