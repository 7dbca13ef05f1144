"""Remove the caller's own voice from the microphone, and keep whoever talks over it."""

import math

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.hearing.echo.delay import LONGEST_DELAY, find_delay, is_tone, whiten
from voicecaller.hearing.echo.leftover import LeftoverMeter
from voicecaller.hearing.echo.path import LEAD, TAPS, EchoPath
from voicecaller.hearing.echo.signal import Tape

LONGEST_RECLEAN = 6 * RATE

_SILENT = 1e-4  # RMS under which nothing counts as played.
_RING = 24 * BLOCK  # How long a room stays audible after the sound has arrived.
_LONGEST_TAKE = 4 * RATE
_SEARCHED = RATE  # How much of what was heard a search looks at.
_FOUND = 8.0  # Match strength that chance does not reach.
_POOR_MISMATCH = 0.03
_SOUND_TO_RULE_OUT = 12  # Blocks of sound whose echo must fail to come.


def _power(block: Samples) -> float:
    return float(block @ block) / len(block)


class EchoRemover:
    """Subtracts the predicted echo block by block, adding no latency."""

    def __init__(self) -> None:
        self.echo_present = False
        """The caller's sound, with its delay and reverberation, may be in the latest block."""
        self.leftover = 0.0
        """The estimated RMS of the echo still in the latest block."""
        self._heard, self._played, self._cleaned = (Tape(LONGEST_RECLEAN) for _ in range(3))
        self._meter = LeftoverMeter(self._played.read(-TAPS - BLOCK, 0))
        self._path: EchoPath | None = None
        self._locked: EchoPath | None = None  # The path, once its delay is confirmed.
        self._unheard = False  # The microphone was found not to hear the speaker.
        self._active = False
        self._take = 0  # When the present take began.
        self._sounds: list[int] = []  # When each block of sound in a search was played.
        self._last_sound = 0
        self._due = 0  # When to search next.
        self._locked_at = self._fitted = self._polished = 0
        self._heard_power = self._cleaned_power = 0.0

    def process(self, heard: Samples, played: Samples) -> Samples:
        """Clean one block, given the block sent to the speaker at the same time."""
        for tape, block in (self._heard, heard), (self._played, played), (self._cleaned, heard):
            tape.append(block)
        now = self._heard.end
        if _power(played) > _SILENT**2:
            self._last_sound = now
            if not self._active:
                self._begin_search(now - BLOCK)
            if not self._locked and not is_tone(self._played.read(now - 2 * BLOCK, now)):
                self._sounds.append(now)
        if self._active and not self._locked:
            self._search(heard)
        if self._locked:
            heard = self._subtract(self._locked, heard)
        else:
            self.echo_present = self._active and not self._unheard
            self.leftover = math.sqrt(_power(heard)) if self.echo_present else 0.0

        delay = self._locked.delay_at(now) if self._locked else LONGEST_DELAY
        if self._active and now > self._last_sound + delay + _RING:
            self._end_take(now)
            self._active, self._locked = False, None
        elif self._locked and now - self._take >= _LONGEST_TAKE:
            self._end_take(now)
        return heard

    def reclean(self, samples: int) -> Samples:
        """The latest `samples`, at most six seconds, cleaned with all that is known by now."""
        now = self._heard.end
        self._polish(now)
        return self._cleaned.read(now - min(samples, now, LONGEST_RECLEAN), now)

    def _begin_search(self, start: int) -> None:
        self._active, self._locked = True, None
        self._take, self._due, self._sounds = start, start + 4 * BLOCK, []

    def _search(self, block: Samples) -> None:
        """Lock on as soon as the echo shows where it is, or learn that there is none."""
        now = self._heard.end
        if self._path and not self._unheard:
            _, echo = self._path.predict()
            if _power(block - echo[BLOCK:]) < 0.2 * _power(block):
                self._lock(self._path)
                return
        if now < self._due:
            return
        self._due = now + (12 if self._unheard else 4) * BLOCK
        if path := self._find_path():
            self._lock(path)
            self._fit(path, now, rounds=2, steps=3)
            return
        self._sounds = self._sounds[-_SEARCHED // BLOCK :]
        overdue = sum(time + LONGEST_DELAY <= now for time in self._sounds)
        if overdue >= _SOUND_TO_RULE_OUT:
            self._unheard = True

    def _find_path(self) -> EchoPath | None:
        now = self._heard.end
        start = max(self._take, now - _SEARCHED)
        heard = whiten(self._heard.read(start, now))
        played = self._played.read(start - LONGEST_DELAY - TAPS, now)
        plain = find_delay(heard, whiten(played[TAPS:]))
        if self._path:
            known = find_delay(heard, whiten(self._path.colour(played)))
            if known.strength > max(_FOUND, 0.7 * plain.strength):
                self._path.move(known.delay, (start + now) // 2)
                return self._path
        if plain.strength > (1.5 * _FOUND if self._path else _FOUND):
            return EchoPath(self._heard, self._played, max(0, round(plain.delay) - LEAD))
        return None

    def _lock(self, path: EchoPath) -> None:
        now = self._heard.end
        self._path = self._locked = path
        # What was played while the speaker went unheard would teach that it has no echo.
        self._take = max(self._take, now - (_SEARCHED if self._unheard else 2 * _SEARCHED))
        self._locked_at = self._fitted = now
        self._heard_power = self._cleaned_power = 0.0
        self._meter = LeftoverMeter(path.reference(now - TAPS - 2 * BLOCK, now - BLOCK))

    def _subtract(self, path: EchoPath, heard: Samples) -> Samples:
        now = self._heard.end
        reference, echo = path.predict()
        residual = self._heard.read(now - 2 * BLOCK, now) - echo
        cleaned = residual[BLOCK:]
        heard_power, cleaned_power = _power(heard), _power(cleaned)
        self._heard_power = 0.85 * self._heard_power + heard_power
        self._cleaned_power = 0.85 * self._cleaned_power + cleaned_power
        self.echo_present = True
        if self._cleaned_power > 1.3 * self._heard_power:  # The echo is not where it was.
            lost = max(self._take, now - 8 * BLOCK)
            self._end_take(lost)
            self._begin_search(lost)
            self.leftover = math.sqrt(heard_power)
            return heard
        if self._cleaned_power < 0.5 * self._heard_power:
            self._unheard = False
        self._cleaned.rewrite(now - BLOCK, cleaned)
        self.leftover = math.sqrt(
            min(self._meter.measure(path, reference, residual), cleaned_power)
        )
        if self._fit_is_due(path):
            self._fit(path, now, rounds=1, steps=3)
        return cleaned

    def _fit_is_due(self, path: EchoPath) -> bool:
        """Fits cost more and teach less as a take grows, so they thin out."""
        waited, age = self._heard.end - self._fitted, self._fitted - self._locked_at
        if not path.takes or self._meter.lasting_mismatch > _POOR_MISMATCH:
            return waited >= max(5 * BLOCK, age // 4)
        return waited >= max(4 * BLOCK, 5 * age)

    def _fit(self, path: EchoPath, stop: int, rounds: int, steps: int) -> None:
        self._fitted = self._heard.end
        for _ in range(rounds):
            path.fit(self._take, stop, steps, self._meter.lasting_mismatch)

    def _polish(self, stop: int) -> None:
        """Fit the take up to `stop` closely, and clean it again."""
        if self._locked and max(self._take, self._polished) < stop:
            self._polished = stop
            self._fit(self._locked, stop, rounds=1 if self._locked.takes else 2, steps=4)
            self._cleaned.rewrite(self._take, self._locked.residual(self._take, stop))

    def _end_take(self, stop: int) -> None:
        self._polish(stop)
        if self._locked:
            self._locked.settle()
        self._take = stop
