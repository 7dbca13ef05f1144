"""Standard input: typed lines and single keys from a terminal, or lines from a pipe or a file."""

import os
import signal
import stat
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING

from voicecaller.game.expectation import expectation
from voicecaller.game.inputs import Pressed, Table
from voicecaller.game.state import State
from voicecaller.terminal.keys import Key, command_for

if TYPE_CHECKING:  # Slow to import, and only a terminal needs it.
    from prompt_toolkit.input import Input

LONGEST_LINE = 2_000
HELD_KEY_SECONDS = 0.7  # A key or pedal that is held down repeats sooner than this.
STALE_SECONDS = 2.0  # After this long without a key, nobody is plainly typing.
DOUBT_SECONDS = 1.5  # A space that may be part of a line claims, if no more of the line comes.
ESCAPE_SECONDS = 0.2  # Escape also begins the codes of other keys, so it is known only later.
_NEVER_TYPED = (Key.PAGE_UP, Key.PAGE_DOWN)
_KEYS = {key.value: key for key in Key}


class Keyboard:
    def __init__(self, echo: Callable[[str], None] | None = None) -> None:
        """`echo` shows the line being typed. By default it goes to standard error."""
        self._queue: SimpleQueue[str | Key | None] = SimpleQueue()
        self._echo = echo
        self._line = ""
        self._last_key = ("", 0.0)
        self._typed_at = self._flushed_at = 0.0
        self._claim_at: float | None = None
        self._terminal: Input | None = None
        self._restore = ExitStack()
        self.present = _has_input()
        """False when standard input is the null device, as it is for a service."""
        self.ended = not self.present
        if self.present and sys.stdin.isatty():
            from prompt_toolkit.input import create_input

            self._terminal = create_input()
            self._restore.enter_context(self._terminal.raw_mode())
        elif self.present:
            threading.Thread(target=self._read_lines, name="keyboard", daemon=True).start()

    def given(self, state: State, table: Table) -> str | Pressed | None:
        taken = self.take()
        if isinstance(taken, Key):
            return Pressed(command_for(taken, expectation(state, table).phase, state.in_round))
        return taken

    def take(self) -> str | Key | None:
        """The next line or key, if any. One at a time, so that each meets the game's answer."""
        if terminal := self._terminal:
            presses, now = terminal.read_keys(), time.monotonic()
            if self._line and not presses and now - self._flushed_at > ESCAPE_SECONDS:
                presses, self._flushed_at = terminal.flush_keys(), now
            for press in presses:
                self._press(terminal, getattr(press.key, "value", press.key), press.data)
            if self._claim_at is not None and now >= self._claim_at:
                self._clear()
                self._queue.put(Key.SPACE)
            if terminal.closed:
                self._end()
        if self._queue.empty():
            return None
        taken = self._queue.get()
        self.ended |= taken is None
        return taken

    def close(self) -> None:
        self._terminal = None
        self._restore.close()

    def _read_lines(self) -> None:
        # Not sys.stdin: a thread that is blocked in it would abort the interpreter at exit.
        with (
            suppress(OSError),
            open(0, encoding="utf-8-sig", errors="replace", closefd=False) as lines,
        ):
            overlong = False
            while line := lines.readline(LONGEST_LINE):
                if not overlong:
                    self._enter(line)
                overlong = not line.endswith("\n")
        self._queue.put(None)

    def _press(self, terminal: "Input", name: str, text: str) -> None:
        (last, when), now = self._last_key, time.monotonic()
        self._last_key = (name, now)
        match name:
            case "c-c":  # In raw mode, this and the next are mere keys.
                signal.raise_signal(signal.SIGINT)
            case "c-z" if sys.platform != "win32":
                with terminal.cooked_mode():
                    os.kill(0, signal.SIGTSTP)
            case "c-d":
                self._end()
            case "c-j" if last == "c-m":
                pass  # One Enter, sent as two characters.
            case "c-m" | "c-j" if self._line:
                self._enter(self._line)
                self._show("", "\n")
                self._last_key = (name, 0.0)
            case "escape" | "c-u":
                self._clear()
            case _ if (key := _KEYS.get("c-m" if name == "c-j" else name)) and self._acts(key, now):
                if key not in _NEVER_TYPED:
                    self._clear()
                if name != last or now - when > HELD_KEY_SECONDS:
                    self._queue.put(key)
            case " ":
                self._space(now)
            case "c-h" if self._line:
                self._show(self._line[:-1], "\b \b")
            case "<bracketed-paste>":  # Windows gives quick typing this way, too.
                for character in text:
                    self._press(terminal, "c-m" if character == "\n" else character, character)
            case _ if name == "c-i" or (len(name) == 1 and name.isprintable()):
                if len(self._line) < LONGEST_LINE:
                    self._show(self._line + text, text)

    def _acts(self, key: Key, now: float) -> bool:
        """A key acts at once, unless it may belong to a line. One old character is no line."""
        stray = len(self._line) == 1 and now - self._typed_at > STALE_SECONDS
        return not self._line or stray or key in _NEVER_TYPED

    def _space(self, now: float) -> None:
        """It may be a player's only way to claim, so it does unless the typing is plain."""
        line, claim_at = self._line, self._claim_at
        word_begun = (len(line) > 1 or line.isdigit()) and not line.endswith(" ")
        plainly_typing = word_begun and now - self._typed_at <= STALE_SECONDS
        if not line.endswith(" "):
            self._show(line + " ", " ")
        if not plainly_typing:
            self._claim_at = claim_at or now + DOUBT_SECONDS

    def _clear(self) -> None:
        if self._line:
            self._show("", "\b \b" * len(self._line))

    def _enter(self, line: str) -> None:
        kept = "".join(each for each in line if each.isprintable() or each == "\t")
        if text := kept.partition("#")[0].strip():
            self._queue.put(text)

    def _end(self) -> None:
        self._enter(self._line)
        self._queue.put(None)
        self.close()

    def _show(self, line: str, change: str) -> None:
        self._line, self._typed_at, self._claim_at = line, time.monotonic(), None
        if self._echo:
            self._echo(line)
        else:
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
