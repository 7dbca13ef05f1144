"""Keeps one sound device connected through `stream_process.py`, and says why when it cannot."""

import pickle
import queue
import re
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from voicecaller.audio import RATE, stream_process

Role = Literal["microphone", "speaker"]

# Rate and channels, in the order tried. Every rate makes a block a whole number of frames.
FORMATS = [
    (rate, channels)
    for channels in (1, 2, 4, 6, 8)
    for rate in (RATE, 48_000, 44_100, 32_000, 96_000, 24_000, 22_050, 8_000)
]
OPEN_SECONDS = 8.0
STALL_SECONDS = 1.5
RETRY_SECONDS = 1.0
WATCH_SECONDS = 0.25
NAMES_SPOKEN = 6


class Report(NamedTuple):
    number: int
    content: Any


class Connection:
    """One child process, killed as soon as it falls silent."""

    rate: int
    channels: int
    origin: float  # When block 0 was in the air, on the clock of time.perf_counter().

    def __init__(self, role: str, name: str | None) -> None:
        self.reports: queue.Queue[Report | None] = queue.Queue()  # None ends them.
        self._orders: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._ended = threading.Event()
        self._patience = OPEN_SECONDS
        self._process = subprocess.Popen(
            [sys.executable, "-P", stream_process.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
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
        self._ended.set()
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
        while not self._ended.wait(WATCH_SECONDS):
            self._patience -= WATCH_SECONDS
            if self._patience < 0:
                self._process.kill()


class Link:
    """Connects to a device, and again whenever it is lost."""

    def __init__(self, role: Role, name: str | None) -> None:
        self._role = role
        self._name = (name or "").strip() or None
        self._closed = threading.Event()
        self._attempt: Connection | None = None
        self._trouble = _describe(role, self._name, "stalled", [])
        self.connection: Connection | None = None  # Set only while sound is flowing.
        self.tried = threading.Event()
        self._thread = threading.Thread(target=self._keep_connected, daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        return None if self.connection else self._trouble

    def close(self) -> None:
        self._closed.set()
        if self._attempt:
            self._attempt.close()
        self._thread.join(1)

    def _keep_connected(self) -> None:
        while not self._closed.is_set():
            with suppress(OSError):  # No process could be started this time.
                self._attempt = Connection(self._role, self._name)
                self._follow(self._attempt)
            self.tried.set()
            self._closed.wait(RETRY_SECONDS)

    def _follow(self, attempt: Connection) -> None:
        try:
            for message in attempt.messages():
                if self._closed.is_set():
                    break
                match message:
                    case "failed", cause, names:
                        self._trouble = _describe(self._role, self._name, cause, names)
                    case "opened", rate, channels:
                        attempt.rate, attempt.channels = rate, channels
                    case "block", number, origin, content:
                        attempt.origin = origin
                        attempt.reports.put(Report(number, content))
                        if attempt.reports.qsize() > stream_process.BACKLOG_BLOCKS:
                            with suppress(queue.Empty):
                                attempt.reports.get_nowait()
                        self.connection = attempt
                        self.tried.set()
        finally:
            if self.connection:
                self._trouble = _describe(self._role, self._name, "stalled", [])
            self.connection = None
            attempt.reports.put(None)
            attempt.close()


def device_names() -> tuple[list[str], list[str]]:
    """The microphones and the speakers that are there now."""
    connection = Connection("list", None)
    try:
        match list(connection.messages()):
            case [("names", microphones, speakers)]:
                return list(dict.fromkeys(microphones)), list(dict.fromkeys(speakers))
        return [], []
    finally:
        connection.close()


def _describe(role: Role, name: str | None, cause: str, names: list[str]) -> str:
    if cause == "library":
        remedy = (
            "Install the package libportaudio2."
            if sys.platform == "linux"
            else "Install voicecaller again."
        )
        return f"The {role} needs the PortAudio library, which is missing. {remedy}"
    if cause == "stalled":
        return f"The {role} is not responding. Check its cable, or plug it in again."
    if cause == "refused":
        return f"The {role} will not open. Close other programs that use it, or choose another."
    if name is None:
        return f"I cannot find a {role}. Plug one in, or check the sound settings."
    # ALSA ends a name with an address such as "(hw:1,0)", which is no use when spoken.
    spoken = list(dict.fromkeys(re.sub(r"\s*\(hw:.*\)", "", each) for each in names))
    choice = f", or choose from: {', '.join(spoken[:NAMES_SPOKEN])}" if spoken else ""
    return f"I cannot find a {role} named {name}. Plug it in{choice}."
