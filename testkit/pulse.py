"""A real sound device with no hardware: a private server whose microphone hears its speaker."""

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

# script/setup unpacks here the packages that Debian will not install beside each other.
UNPACKED = Path(__file__).resolve().parent.parent / ".cache/debs"


class Room:
    """PulseAudio. Use as `with Room() as room`, and run the product with `env=room.env`.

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
        self._servers = []
        self._players = []
        # ALSA's own settings could lead to the computer's real devices.
        (self.folder / "alsa.conf").write_text("pcm.pulse.type pulse\npcm.default.type pulse\n")
        (self.folder / "client.conf").write_text("autospawn = no\n")
        self.variables = {
            "ALSA_CONFIG_PATH": str(self.folder / "alsa.conf"),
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
        self._start_servers()
        for sink in sorted({"room", self._speaker}):
            self._add_sink(sink)
        self._choose("sink", self._speaker)
        if self._microphone:
            self.plug_in("microphone")
        self._let_clients_in()
        if self._noise:
            hiss = self.folder / "hiss.wav"
            soundfile.write(hiss, np.random.default_rng(0).normal(0, 0.0005, 48000 * 20), 48000)
            loop = 'while paplay --device=room "$0"; do :; done'
            self._players.append(self._spawn(["sh", "-c", loop, str(hiss)]))

    def kill(self):
        """Take the microphone and the speaker away without warning."""
        for process in [*self._servers, *self._players]:
            process.kill()
            process.wait()
        self._servers, self._players = [], []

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
        self._choose("source", device)

    def add_speaker(self, name, default=False):
        """One that passes for hardware, as a null sink does not."""
        options = [f"sink_name={name}", "master=room"]
        # Its form makes the server fall back on it, rather than on a null sink.
        properties = f"device.description={name.title()} device.form_factor=speaker"
        options += [f'sink_properties="{properties}"']
        self._modules[name] = self.pactl("load-module", "module-remap-sink", *options).stdout
        if default:
            self._choose("sink", name)

    def unplug(self, device):
        """As with real hardware, the server raises no error, and moves the stream elsewhere."""
        module = self._modules.pop(self._speaker if device == "speaker" else device)
        self.pactl("unload-module", module.strip())

    def pactl(self, *arguments, check=True):
        command = ["pactl", f"--server=unix:{self.folder}/own", *arguments]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=check)

    def freeze(self):
        """Leave the devices in place, but answering nothing."""
        for server in self._servers:
            server.send_signal(signal.SIGSTOP)

    def thaw(self):
        for server in self._servers:
            server.send_signal(signal.SIGCONT)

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

    def _start_servers(self):
        command = ["pulseaudio"]
        if not shutil.which("pulseaudio"):
            (modules,) = UNPACKED.glob("usr/lib/pulse-*/modules")
            (core,) = UNPACKED.glob("usr/lib/*/pulseaudio")
            command = ["env", f"LD_LIBRARY_PATH={core}:{modules}", UNPACKED / "usr/bin/pulseaudio"]
            command += ["--dl-search-path", modules]
        command += ["-n", "--daemonize=no", "--exit-idle-time=-1"]
        command += ["--disable-shm=yes", "--use-pid-file=no", "--realtime=no", "--high-priority=no"]
        # Clients are let in only when the devices are there.
        command += ["-L", f"module-native-protocol-unix socket={self.folder}/own auth-anonymous=1"]
        self._servers.append(self._spawn(command))
        self._wait_for(lambda: not self.pactl("info", check=False).returncode)

    def _let_clients_in(self):
        self.pactl("load-module", "module-always-sink")
        door = f"socket={self.folder}/native"
        self.pactl("load-module", "module-native-protocol-unix", door, "auth-anonymous=1")

    def _choose(self, kind, name):
        self.pactl(f"set-default-{kind}", name)

    def _wait_for(self, ready):
        deadline = time.monotonic() + 30
        while not ready():
            assert all(each.poll() is None for each in self._servers), "the sound server stopped"
            assert time.monotonic() < deadline, "the sound server is not ready"
            time.sleep(0.05)

    def _add_sink(self, name):
        options = [f"sink_name={name}", "rate=48000", "channels=1", "norewinds=1"]
        options += [f"sink_properties=device.description={name.title()}"]
        self._modules[name] = self.pactl("load-module", "module-null-sink", *options).stdout

    def _spawn(self, command, **variables):
        quiet = subprocess.DEVNULL
        return subprocess.Popen(
            WITH_PARENT + command, env=self.env | variables, stdin=quiet, stdout=quiet, stderr=quiet
        )
