"""Typed lines and single keys, read on a thread.

Single keys count only at the start of a line, and none is a letter or digit, so both can be used.
"""

import codecs
import os
import re
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from queue import SimpleQueue

from voicecaller.game.state import Mode, State

LONGEST_LINE = 2_000
HELD_KEY_SECONDS = 0.7  # A key or pedal that is held down repeats sooner than this.
ENTER, TAB = "\n", "\t"
KEYS = {
    " ": "bingo",
    "\x1b[D": "repeat",
    "\x1b[C": "next",
    "\x1b[A": "faster",
    "\x1b[B": "slower",
    "+": "yes",
    "-": "no",
    ".": "status",
    "?": "help",
}
_WINDOWS_ARROWS = {"K": "\x1b[D", "M": "\x1b[C", "H": "\x1b[A", "P": "\x1b[B"}
_STOPPED = (Mode.PAUSED, Mode.STALLED, Mode.BREAK, Mode.OFFER)


class Keyboard:
    def __init__(self, echo: Callable[[str], None] | None = None) -> None:
        """`echo` shows the line being typed. By default it goes to standard error."""
        self._queue: SimpleQueue[str | None] = SimpleQueue()
        self._echo = echo
        self._line = ""
        self._last_key = ("", 0.0)
        self._restore = ExitStack()
        self.ended = False
        self.present = _has_input()
        """False when standard input is the null device, as it is for a service."""
        if not self.present:
            self.ended = True
            return
        self._terminal = sys.stdin.isatty()
        if self._terminal:
            self._read_single_keys()
        threading.Thread(target=self._read, name="keyboard", daemon=True).start()

    def take(self, state: State) -> list[str]:
        """The next line or key, as words. One at a time, so that each meets the game's answer."""
        if self._queue.empty():
            return []
        text = self._queue.get()
        if text is None:
            self.ended = True
            return []
        if text in (ENTER, TAB) and state.mode in _STOPPED:
            return ["resume game"]
        if text == ENTER:
            return ["next" if state.in_round else "start"]
        return ["pause" if text == TAB else KEYS.get(text, text)]

    def close(self) -> None:
        self._restore.close()

    def _read_single_keys(self) -> None:
        if sys.platform != "win32":
            import termios
            import tty

            before = termios.tcgetattr(0)
            tty.setcbreak(0, termios.TCSANOW)

            def restore() -> None:
                with suppress(termios.error):  # The terminal may be gone.
                    termios.tcsetattr(0, termios.TCSANOW, before)

            self._restore.callback(restore)

    def _read(self) -> None:
        with suppress(OSError):
            for key in _keys(self._terminal):
                if self._terminal and key == "\x04":
                    break
                self._press(ENTER if key in ("\r", "\r\n") else key)
        if self._line.strip():
            self._queue.put(self._line.strip())
        self._queue.put(None)

    def _press(self, key: str) -> None:
        if self._terminal and not self._line and key in (*KEYS, ENTER, TAB):
            (last, when), now = self._last_key, time.monotonic()
            self._last_key = (key, now)
            if key != last or now - when > HELD_KEY_SECONDS:
                self._queue.put(key)
        elif key == ENTER:
            if text := self._line.partition("#")[0].strip():
                self._queue.put(text)
            self._show("", "\n")
        elif key in ("\x7f", "\b") and self._line:
            self._show(self._line[:-1], "\b \b")
        elif (key.isprintable() or key == TAB) and len(self._line) < LONGEST_LINE:
            self._show(self._line + key, key)

    def _show(self, line: str, change: str) -> None:
        self._line = line
        if self._echo:
            self._echo(line)
        elif self._terminal:
            print(change, end="", file=sys.stderr, flush=True)


def _has_input() -> bool:
    try:
        if not sys.stdin.isatty():
            return not stat.S_ISCHR(os.fstat(0).st_mode)
    except (AttributeError, OSError, ValueError):
        return False
    # A background job would be stopped for touching the terminal.
    with suppress(AttributeError, OSError):
        return os.tcgetpgrp(0) == os.getpgrp()
    return True


def _keys(terminal: bool) -> Iterator[str]:
    if sys.platform == "win32" and terminal:
        import msvcrt

        while key := msvcrt.getwch():
            yield _WINDOWS_ARROWS.get(msvcrt.getwch(), "\0") if key in "\0\xe0" else key
    decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")
    # Not sys.stdin: a thread that is blocked in it would abort the interpreter at exit.
    while data := os.read(0, 4096):
        text = decoder.decode(data).replace("\x1bO", "\x1b[")
        yield from re.findall(r"(?s)\x1b\[[\d;]*[@-~]|\r\n|.", text)
