"""A real sound device with no hardware: a private PulseAudio whose microphone hears its speaker."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import soundfile

# Ends the command when the tests end, even if they are killed.
WITH_PARENT = ["setpriv", "--pdeathsig", "KILL"]


class Room:
    """Use as `with Room() as room`, and run the product with `env=room.env`.

    Without `noise` the microphone gives exact zeros between sounds. Without `echo` it hears
    the players but not the speaker, as with headphones.
    """

    def __init__(self, noise=True, echo=True):
        # Not pytest's tmp_path: a socket's path must be short.
        self.folder = Path(tempfile.mkdtemp(prefix="room-"))
        self._noise = noise
        self._speaker = "room" if echo else "headphones"
        self._server = None
        self._players = []
        (self.folder / "client.conf").write_text("autospawn = no\n")
        self.variables = {
            "PULSE_SERVER": f"unix:{self.folder}/native",
            "PULSE_RUNTIME_PATH": str(self.folder),
            "PULSE_STATE_PATH": str(self.folder),
            "PULSE_COOKIE": str(self.folder / "cookie"),
            "PULSE_CLIENTCONFIG": str(self.folder / "client.conf"),
            "PULSE_SINK": self._speaker,
            "PULSE_SOURCE": "room.monitor",
        }

    @property
    def env(self):
        return os.environ | self.variables

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)

    def start(self):
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1"]
        command += ["--disable-shm=yes", "--use-pid-file=no", "--realtime=no", "--high-priority=no"]
        for sink in sorted({"room", self._speaker}):
            command += [
                "-L",
                f"module-null-sink sink_name={sink} rate=48000 channels=1 norewinds=1",
            ]
        command += [
            "-L",
            f"module-native-protocol-unix socket={self.folder}/native auth-anonymous=1",
        ]
        self._server = self._spawn(command)
        deadline = time.monotonic() + 30
        while subprocess.run(["pactl", "info"], env=self.env, capture_output=True).returncode:
            assert self._server.poll() is None, "PulseAudio stopped at once"
            assert time.monotonic() < deadline, "PulseAudio did not start"
            time.sleep(0.05)
        if self._noise:
            hiss = self.folder / "hiss.wav"
            soundfile.write(hiss, np.random.default_rng(0).normal(0, 0.0005, 48000 * 20), 48000)
            loop = 'while paplay --device=room "$0"; do :; done'
            self._players.append(self._spawn(["sh", "-c", loop, str(hiss)]))

    def kill(self):
        """Take the microphone and the speaker away without warning."""
        for process in filter(None, [self._server, *self._players]):
            process.kill()
            process.wait()
        self._server, self._players = None, []

    def restart(self):
        self.kill()
        self.start()

    def freeze(self):
        """Leave the devices in place, but answering nothing."""
        self._server.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._server.send_signal(signal.SIGCONT)

    def mute(self):
        self._set_mute("1")

    def unmute(self):
        self._set_mute("0")

    def say(self, recording, wait=True):
        """Play a sound file into the room, as a player speaking."""
        player = self._spawn(["paplay", "--device=room", "--latency-msec=200", str(recording)])
        self._players.append(player)
        if wait:
            assert player.wait(timeout=120) == 0, f"could not play {recording}"

    def _set_mute(self, value):
        subprocess.run(
            ["pactl", "set-source-mute", "room.monitor", value], env=self.env, check=True
        )

    def _spawn(self, command):
        quiet = subprocess.DEVNULL
        return subprocess.Popen(
            WITH_PARENT + command, env=self.env, stdin=quiet, stdout=quiet, stderr=quiet
        )
