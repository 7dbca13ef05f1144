"""A speech engine's child process, seen from the parent. Engines hang, crash and print."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from voicecaller.errors import UserError


class SpeechError(UserError):
    """The voice could not speak. The message gives the cause and the remedy."""


class Engine:
    """Takes one request at a time. After a SpeechError, stop it and start another."""

    def __init__(self, *arguments: str) -> None:
        # In a process group of its own, the child never sees the terminal's Ctrl-C.
        apart: dict[str, Any]
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
        else:
            apart = {"process_group": 0}
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "voicecaller.speech.worker", *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                **apart,
            )
        except OSError as error:
            raise SpeechError(
                f"The speech engine could not start: {error.strerror}. Close other programs."
            ) from error
        self._stopping = threading.Lock()

    def ask(self, request: dict[str, object], time_limit_s: float) -> bytes:
        replies: list[tuple[bytes, bytes]] = []
        # Pipes have no portable time limit, but a thread has.
        exchange = threading.Thread(target=self._exchange, args=(request, replies), daemon=True)
        exchange.start()
        exchange.join(time_limit_s)
        remedy = "It will be restarted. If this keeps happening, choose another voice."
        if exchange.is_alive():
            raise SpeechError(f"The speech engine stopped answering. {remedy}")
        if not replies:
            raise SpeechError(f"The speech engine crashed. {remedy}")
        status, body = replies[0]
        if status != b"ok":
            raise SpeechError(body.decode())
        return body

    def stop(self) -> None:
        """Safe to call twice, and from another thread during `ask`."""
        with self._stopping:
            if self._process.returncode is not None:
                return
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
            for pipe in (self._process.stdin, self._process.stdout):
                assert pipe
                with suppress(OSError):
                    pipe.close()
            self._process.wait()

    def _exchange(self, request: dict[str, object], replies: list[tuple[bytes, bytes]]) -> None:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        with suppress(OSError, ValueError):
            requests.write(json.dumps(request).encode() + b"\n")
            requests.flush()
            status, size = answers.readline().split()
            body = answers.read(int(size))
            if len(body) == int(size):
                replies.append((status, body))
