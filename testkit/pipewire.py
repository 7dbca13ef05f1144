"""The same room on a private PipeWire, which programs reach through its ALSA plugin."""

from testkit.pulse import UNPACKED, Room

ALSA = """
pcm_type.pipewire.lib "{plugin}"
pcm.pipewire.type pipewire
pcm.default.type pipewire
pcm.pulse.type pulse
"""
# WirePlumber must link streams as usual, but leave the computer's real devices alone.
SETTINGS = {
    # Version 0.4.
    "wireplumber/main.lua.d/90-enable-all.lua": """
        load_module("metadata")
        device_defaults.enable()
    """,
    "wireplumber/bluetooth.lua.d/90-enable-all.lua": "",
    # Version 0.5.
    "wireplumber/wireplumber.conf.d/no-hardware.conf": """
        wireplumber.profiles = { main = {
            hardware.audio = disabled
            hardware.bluetooth = disabled
            hardware.video-capture = disabled
        } }
    """,
}


class PipeWireRoom(Room):
    def __init__(self, **options):
        plugins = [*UNPACKED.glob("usr/lib/*/alsa-lib/libasound_module_pcm_pipewire.so")]
        pulse = UNPACKED / "usr/share/pipewire/pipewire-pulse.conf"
        assert plugins and pulse.exists(), "Part of PipeWire is missing. Run script/setup test."
        super().__init__(**options)
        self.variables["PIPEWIRE_RUNTIME_DIR"] = str(self.folder)
        doors = f'[ "unix:{self.folder}/native" "unix:{self.folder}/own" ]'
        files = SETTINGS | {
            "alsa.conf": ALSA.format(plugin=plugins[0]),
            "pipewire/pipewire-pulse.conf": pulse.read_text(),
            "pipewire/pipewire-pulse.conf.d/doors.conf": (
                f"pulse.properties = {{ server.address = {doors} }}"
            ),
        }
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)

    def plug_in(self, device):
        if device == "speaker" and self._speaker == "room":
            # The microphone outlived the sink that it repeats, but does not go back to it.
            self.unplug("microphone")
            self._add_sink("room")
            device = "microphone"
        super().plug_in(device)

    def _start_servers(self):
        own = {f"XDG_{kind}": str(self.folder) for kind in ("CONFIG_HOME", "STATE_HOME")}
        own |= {"XDG_RUNTIME_DIR": str(self.folder), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        socket = self.folder / "pipewire-0"
        socket.unlink(missing_ok=True)
        self._servers.append(self._spawn(["pipewire"], **own))
        self._wait_for(socket.exists)
        self._servers.append(self._spawn(["wireplumber"], **own))
        self._servers.append(self._spawn(["pipewire", "-c", "pipewire-pulse.conf"], **own))
        self._wait_for(lambda: not self.pactl("info", check=False).returncode)

    def _let_clients_in(self):
        """They are in already."""

    def _choose(self, kind, name):
        """A new device takes a moment to appear, and another to become the default."""
        self._wait_for(lambda: not self.pactl(f"set-default-{kind}", name, check=False).returncode)
        self._wait_for(lambda: self.pactl(f"get-default-{kind}").stdout.strip() == name)
