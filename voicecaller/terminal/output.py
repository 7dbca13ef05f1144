"""Standard output and error that may be closed, full, or read by nobody."""

import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from queue import Full, Queue
from typing import Any, TextIO, cast

MOST_WAITING = 2_000  # Lines, or screens of the big view.
LEAVING_SECONDS = 3.0


class OutputError(Exception):
    """Not an OSError, so that it is never taken for the fault of some file."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(f"Standard output cannot be written: {cause.strerror}.")
        self.reader_left = isinstance(cause, BrokenPipeError)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Inside, failing to print raises OutputError, and failing to complain is ignored."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:  # Or the next file to be opened would take its number.
            _point_at_nothing(number)
            setattr(sys, name, os.fdopen(number, "w" if number else "r", closefd=False))
    with (
        redirect_stdout(cast(TextIO, _Guarded(sys.stdout, needed=True))),
        redirect_stderr(cast(TextIO, _Guarded(sys.stderr, needed=False))),
    ):
        yield


@contextmanager
def output_that_never_waits() -> Iterator[None]:
    """For live play, which matters more than its transcript."""
    try:
        sys.stdout.fileno()
    except io.UnsupportedOperation:  # A program's own buffer, which cannot block.
        yield
        return
    background = _Background(sys.stdout)
    try:
        with redirect_stdout(cast(TextIO, background)):
            yield
    finally:
        background.drain()


def _point_at_nothing(number: int) -> None:
    if (nothing := os.open(os.devnull, os.O_RDWR)) != number:
        os.dup2(nothing, number)
        os.close(nothing)


class _Guarded:
    def __init__(self, stream: TextIO, needed: bool) -> None:
        self._stream, self._needed = stream, needed
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._watched():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._watched():
            self._stream.flush()

    @contextmanager
    def _watched(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            _point_at_nothing(self._stream.fileno())  # Or the flush at exit would fail again.
            if self._needed:
                raise OutputError(error) from error


class _Background:
    """Hands what is flushed to a thread. If too much waits there, more is dropped whole."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._unflushed: list[str] = []
        self._waiting: Queue[str | None] = Queue(MOST_WAITING)
        self._thread = threading.Thread(target=self._pass_on, daemon=True)
        self._thread.start()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._unflushed.append(text)
        return len(text)

    def flush(self) -> None:
        text, self._unflushed = "".join(self._unflushed), []
        with suppress(Full):
            self._waiting.put_nowait(text)

    def drain(self) -> None:
        self.flush()
        with suppress(Full):
            self._waiting.put_nowait(None)
        self._thread.join(LEAVING_SECONDS)

    def _pass_on(self) -> None:
        # A file of its own: a thread that is blocked in sys.stdout would hang the exit.
        number, encoding = self._stream.fileno(), self._stream.encoding
        try:
            with open(number, "w", encoding=encoding, errors="replace", closefd=False) as file:
                while (text := self._waiting.get()) is not None:
                    file.write(text)
                    file.flush()
        except OSError as error:
            print(f"voicecaller: {OutputError(error)} Play goes on.", file=sys.stderr)
