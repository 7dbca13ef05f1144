"""A speech engine's child process: `worker system [VOICE]` or `worker piper MODEL`.

A request is a line of JSON: `text`, `rate` and perhaps `language` for a sound file, or nothing
for the list of voices.
A reply is a line, `ok SIZE` or `error SIZE`, and then that many bytes.
"""

import json
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import BinaryIO

from voicecaller.errors import UserError
from voicecaller.speech import piper_voice, system_voice


def main(kind: str, voice: str = "") -> None:
    # The pipes move aside, out of reach of whatever an engine prints.
    source, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(source, requests), daemon=True).start()

    engine = piper_voice if kind == "piper" else system_voice
    engine.warm_up(voice)
    while True:
        request = json.loads(requests.get())
        job = partial(engine.render, voice, **request) if request else system_voice.list_voices
        if engine is system_voice and system_voice.FORKS:
            _answer_in_fork(job, replies)
        else:
            _answer(job, replies)


def _listen(source: BinaryIO, requests: queue.SimpleQueue[bytes]) -> None:
    """However the parent dies, the pipe closes, and that ends even a hung engine."""
    for line in source:
        requests.put(line)
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def _answer(job: Callable[[], bytes], replies: BinaryIO) -> None:
    try:
        status, body = b"ok", job()
    except Exception as error:
        unforeseen = f"The speech engine failed: {error}. Choose another voice."
        message = str(error) if isinstance(error, UserError) else unforeseen
        status, body = b"error", message.encode(errors="replace")
    replies.write(b"%s %d\n%s" % (status, len(body), body))
    replies.flush()


def _answer_in_fork(job: Callable[[], bytes], replies: BinaryIO) -> None:
    if not (fork := os.fork()):
        _answer(job, replies)
        os._exit(0)
    if os.waitpid(fork, 0)[1]:
        os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
