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
    the players but not the speaker, as with headphones. The microphone is a device of its own, so
    that it can be unplugged; without `microphone` there is only the speaker's monitor.
    """

    def __init__(self, noise=True, echo=True, microphone=True):
        # Not pytest's tmp_path: a socket's path must be short.
        self.folder = Path(tempfile.mkdtemp(prefix="room-"))
        self._noise = noise
        self._speaker = "room" if echo else "headphones"
        self._microphone = microphone
        self._modules = {}
        self._server = None
        self._players = []
        (self.folder / "client.conf").write_text("autospawn = no\n")
        self.variables = {
            "PULSE_SERVER": f"unix:{self.folder}/native",
            "PULSE_RUNTIME_PATH": str(self.folder),
            "PULSE_STATE_PATH": str(self.folder),
            "PULSE_COOKIE": str(self.folder / "cookie"),
            "PULSE_CLIENTCONFIG": str(self.folder / "client.conf"),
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
        # Clients are let in only when the devices are there.
        command += ["-L", f"module-native-protocol-unix socket={self.folder}/own auth-anonymous=1"]
        self._server = self._spawn(command)
        deadline = time.monotonic() + 30
        while self.pactl("info", check=False).returncode:
            assert self._server.poll() is None, "PulseAudio stopped at once"
            assert time.monotonic() < deadline, "PulseAudio did not start"
            time.sleep(0.05)
        for sink in sorted({"room", self._speaker}):
            self._add_sink(sink)
        self.pactl("set-default-sink", self._speaker)
        if self._microphone:
            self.plug_in("microphone")
        self.pactl("load-module", "module-always-sink")
        door = f"socket={self.folder}/native"
        self.pactl("load-module", "module-native-protocol-unix", door, "auth-anonymous=1")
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

    def plug_in(self, device):
        """A "speaker", or a microphone of any name, which becomes the default."""
        if device == "speaker":
            self._add_sink(self._speaker)
            if "microphone" in self.pactl("list", "short", "sources").stdout:
                return
            device = "microphone"  # It went with the room's sink, as in a speakerphone.
        options = [f"source_name={device}", "master=room.monitor"]
        options += [f"source_properties=device.description={device.title()}"]
        self._modules[device] = self.pactl("load-module", "module-remap-source", *options).stdout
        self.pactl("set-default-source", device)

    def unplug(self, device):
        """As with real hardware, the server raises no error, and moves the stream elsewhere."""
        module = self._modules.pop(self._speaker if device == "speaker" else device)
        self.pactl("unload-module", module.strip())

    def pactl(self, *arguments, check=True):
        command = ["pactl", f"--server=unix:{self.folder}/own", *arguments]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=check)

    def freeze(self):
        """Leave the devices in place, but answering nothing."""
        self._server.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._server.send_signal(signal.SIGCONT)

    def mute(self):
        self.pactl("set-source-mute", "microphone", "1")

    def unmute(self):
        self.pactl("set-source-mute", "microphone", "0")

    def say(self, recording, wait=True):
        """Play a sound file into the room, as a player speaking."""
        player = self._spawn(["paplay", "--device=room", "--latency-msec=200", str(recording)])
        self._players.append(player)
        if wait:
            assert player.wait(timeout=120) == 0, f"could not play {recording}"

    def _add_sink(self, name):
        options = [f"sink_name={name}", "rate=48000", "channels=1", "norewinds=1"]
        options += [f"sink_properties=device.description={name.title()}"]
        self._modules[name] = self.pactl("load-module", "module-null-sink", *options).stdout

    def _spawn(self, command):
        quiet = subprocess.DEVNULL
        return subprocess.Popen(
            WITH_PARENT + command, env=self.env, stdin=quiet, stdout=quiet, stderr=quiet
        )
