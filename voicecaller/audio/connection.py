"""The parent's end of one `stream_process.py`."""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from voicecaller.audio import RATE, stream_process

# Rate and channels, in the order tried. Every rate makes a block a whole number of frames.
FORMATS = [
    (rate, channels)
    for channels in (1, 2, 4, 6, 8)
    for rate in (RATE, 48_000, 44_100, 32_000, 96_000, 24_000, 22_050, 8_000)
]
OPEN_SECONDS = 8.0
STALL_SECONDS = 1.5
WATCH_SECONDS = 0.25


class Report(NamedTuple):
    number: int
    content: Any


class Connection:
    """One child process, killed as soon as it falls silent."""

    rate: int
    channels: int
    title: str  # The device, as PortAudio knows it.
    origin: float  # When block 0 was in the air, on the clock of time.perf_counter().

    def __init__(self, role: str, name: str | None, variables: Mapping[str, str] = {}) -> None:
        self.reports: queue.Queue[Report | None] = queue.Queue()  # None ends them.
        self._orders: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.ended = threading.Event()
        self._patience = OPEN_SECONDS
        self._process = subprocess.Popen(
            [sys.executable, "-P", stream_process.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            env={**os.environ, **variables},
        )
        self.pid = self._process.pid
        self.send((role, name, FORMATS))
        threading.Thread(target=self._feed, daemon=True).start()
        threading.Thread(target=self._watch, daemon=True).start()

    def send(self, order: object) -> None:
        self._orders.put(pickle.dumps(order))

    def messages(self) -> Iterator[tuple[Any, ...]]:
        assert self._process.stdout
        with self._process.stdout as pipe, suppress(EOFError, pickle.UnpicklingError):
            while True:
                message = pickle.load(pipe)
                self._patience = STALL_SECONDS if message[0] == "block" else OPEN_SECONDS
                yield message

    def close(self) -> None:
        self.ended.set()
        self._orders.put(b"")
        self._process.kill()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)

    def _feed(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while order := self._orders.get():
                pipe.write(order)
                pipe.flush()

    def _watch(self) -> None:
        # Counted in steps, so that a pause of this whole process is not blamed on the device.
        while not self.ended.wait(WATCH_SECONDS):
            self._patience -= WATCH_SECONDS
            if self._patience < 0:
                self._process.kill()
