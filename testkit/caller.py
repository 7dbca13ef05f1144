"""Run the installed command from outside, as a user or another program would."""

import json
import os
import queue
import subprocess
import sys
import threading
import time

from testkit.model import meaning_folder, model_folder, moonshine_folder, warm_cache
from voicecaller.models.catalogue import MODELS

COMMAND = [sys.executable, "-m", "voicecaller"]
NO_SOUND = {"PULSE_SERVER": "unix:/nonexistent", "ALSA_CONFIG_PATH": os.devnull}
# For a quick start, where only typing matters.
NO_MODELS = tuple(word for model in MODELS for word in (model.flag, "none"))


def environment(home, variables=NO_SOUND):
    own = {
        "VOICECALLER_HOME": str(home),
        "VOICECALLER_CACHE": str(warm_cache()),
        "VOICECALLER_MODEL": str(model_folder()),
        "VOICECALLER_MOONSHINE_MODEL": str(moonshine_folder()),
        "VOICECALLER_MEANING_MODEL": str(meaning_folder()),
    }
    return os.environ | own | variables


def run(home, *arguments, typed=""):
    """Run to the end, with no sound device."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, input=typed, env=environment(home), capture_output=True, text=True, timeout=500
    )


def json_lines(home, *arguments, typed=""):
    result = run(home, *arguments, "--json", typed=typed)
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def only(events, name):
    return [event for event in events if event["event"] == name]


def speech(events):
    return " ".join(event["text"] for event in only(events, "say"))


class Caller:
    """A running `voicecaller play --json`."""

    def __init__(self, home, *arguments, variables=NO_SOUND, stdin=subprocess.PIPE):
        self.process = subprocess.Popen(
            [*COMMAND, "play", "--json", *map(str, arguments)],
            env=environment(home, variables),
            stdin=stdin,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.events = []
        self._lines = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put(None)

    def type(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def expect(self, name, text="", seconds=60):
        """Wait for the next such event."""
        deadline = time.monotonic() + seconds
        while True:
            try:
                line = self._lines.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                line = None
            assert line, f"no {name} {text!r} after {self.events[-8:]}"
            self.events.append(event := json.loads(line))
            if event["event"] == name and text in event.get("text", ""):
                return event

    def kill(self):
        """Kill it without warning, and collect all that it had printed."""
        self.process.kill()
        self.process.wait()
        self._reader.join()
        while not self._lines.empty():
            if line := self._lines.get():
                self.events.append(json.loads(line))
