"""The child process that holds one PortAudio stream. `connection.py` is its other end.

PortAudio can hang or abort when a device goes, and lists devices only once, so it lives in a
process that is cheap to replace. This file runs as a script and leaves out numpy to start fast.

In, pickled:  (role, name, formats), then (serial, blocks) to queue sound, or None to drop it.
Out, pickled: ("failed", cause, names), or ("opened", rate, channels, title) and for each block
              ("block", number, origin, content). Role "list" answers ("names", inputs, outputs).
"""

import os
import pickle
import queue
import re
import signal
import threading
import time
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

BLOCK_SECONDS = 0.02
BUFFER_SECONDS = 0.1  # More rides out a busier machine; less stops speech sooner.
WARM_UP_SECONDS = 0.08  # A stream fills its buffer in a burst, whether or not the device works.
CLOCK_WINDOW_BLOCKS = 750  # Long enough to see past the wander in a sound server's timing.
BACKLOG_BLOCKS = 500


class Stream:
    """Serves one device. Its content is the sound heard, or the serial of the last block played."""

    def __init__(self) -> None:
        self.reports: queue.Queue[tuple[Any, ...]] = queue.Queue(BACKLOG_BLOCKS)
        self.waiting: deque[tuple[int, bytes]] = deque()
        self._origins: deque[float] = deque(maxlen=CLOCK_WINDOW_BLOCKS)
        self._number = 0
        self._serial = 0
        self._warm_at: float | None = None

    def open(self, sounddevice: Any, role: str, device: int, rate: int, channels: int) -> Any:
        listens = role == "microphone"
        stream = (sounddevice.RawInputStream if listens else sounddevice.RawOutputStream)(
            samplerate=rate,
            blocksize=round(rate * BLOCK_SECONDS),
            device=device,
            channels=channels,
            dtype="float32",
            latency=BUFFER_SECONDS,
            callback=self._capture if listens else self._play,
        )
        self._lead = -BLOCK_SECONDS if listens else min(stream.latency, BUFFER_SECONDS)
        stream.start()
        return stream

    def _capture(self, buffer: Any, _frames: int, _time: Any, slipped: Any) -> None:
        self._report(bytes(buffer), bool(slipped))

    def _play(self, buffer: Any, _frames: int, _time: Any, slipped: Any) -> None:
        try:
            self._serial, buffer[:] = self.waiting.popleft()
        except IndexError:
            buffer[:] = bytes(len(buffer))
        self._report(self._serial, bool(slipped))

    def _report(self, content: bytes | int, slipped: bool) -> None:
        # The origin is when block 0 was in the air, by the device's present timing. A callback
        # can be late but never early, so the lowest recent estimate is the true one.
        now = time.perf_counter()
        if slipped:
            self._origins.clear()
        self._origins.append(now + self._lead - self._number * BLOCK_SECONDS)
        self._warm_at = self._warm_at or now + WARM_UP_SECONDS
        if now >= self._warm_at:
            with suppress(queue.Full):
                self.reports.put_nowait(("block", self._number, min(self._origins), content))
        self._number += 1


def names(sounddevice: Any, role: str) -> dict[int, str]:
    channels = "max_input_channels" if role == "microphone" else "max_output_channels"
    return {each["index"]: each["name"] for each in sounddevice.query_devices() if each[channels]}


def candidates(sounddevice: Any, role: str, name: str | None) -> list[int]:
    known = names(sounddevice, role)
    if name is None:
        default = sounddevice.default.device[role == "speaker"]
        return [default] if default in known else []
    wanted = name.casefold()
    exact = [index for index in known if known[index].casefold() == wanted]
    return exact or [index for index in known if wanted in known[index].casefold()]


def title(known: dict[int, str], device: int, open_files: Iterable[str]) -> str:
    """ALSA's "default" tells nothing, but the file that was opened shows the card behind it."""
    for file in open_files:
        if found := re.fullmatch(r"/dev/snd/pcmC(\d+)D(\d+)[pc]", file):
            address = "(hw:{},{})".format(*found.groups())
            return next((name for name in known.values() if address in name), known[device])
    return known[device]


def obey_parent(orders: BinaryIO, waiting: deque[tuple[int, bytes]]) -> None:
    try:
        while True:
            match pickle.load(orders):
                case serial, blocks:
                    waiting.extend(enumerate(blocks, serial))
                case None:
                    waiting.clear()
    finally:
        os._exit(0)  # The pipe closes however the parent ends.


def serve(
    orders: BinaryIO, role: str, name: str | None, formats: Sequence[tuple[int, int]]
) -> None:
    parent = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Drivers print.

    def tell(*message: Any) -> None:
        pickle.dump(message, parent)
        parent.flush()

    try:
        import sounddevice
    except OSError:
        return tell("failed", "library", [])
    except Exception:  # Its PortAudioError, which cannot be named when the import fails.
        return tell("failed", "system", [])
    # Only now: on Windows, a thread that waits on a pipe can hang the loading of a library.
    stream = Stream()
    threading.Thread(target=obey_parent, args=[orders, stream.waiting], daemon=True).start()
    if role == "list":
        lists = [list(names(sounddevice, kind).values()) for kind in ("microphone", "speaker")]
        return tell("names", *lists)
    devices = candidates(sounddevice, role, name)
    for device in devices:
        for rate, channels in formats:
            try:
                _kept_open = stream.open(sounddevice, role, device, rate, channels)
            except sounddevice.PortAudioError:
                continue
            open_files = map(os.path.realpath, Path("/proc/self/fd").glob("*"))
            tell("opened", rate, channels, title(names(sounddevice, role), device, open_files))
            while True:
                tell(*stream.reports.get())
    return tell("failed", "refused" if devices else "missing", [*names(sounddevice, role).values()])


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        # The pipe moves aside, since any library that is loaded later inspects standard input.
        orders = os.fdopen(os.dup(0), "rb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        serve(orders, *pickle.load(orders))
    finally:
        os._exit(0)  # PortAudio's own clean-up can hang.


if __name__ == "__main__":
    main()
