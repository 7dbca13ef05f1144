import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pytest

from testkit.pipewire import PipeWireRoom
from testkit.pulse import Room
from voicecaller.audio import BLOCK, RATE, connection
from voicecaller.audio.devices import Devices
from voicecaller.audio.echo_probe import measure_echo
from voicecaller.audio.link import device_names
from voicecaller.hosting.device_news import DeviceNews

one_server = pytest.mark.parametrize("server", [Room], ids=["pulseaudio"])


def noise(seconds, level=0.1, seed=0):
    return np.random.default_rng(seed).normal(0, level, round(seconds * RATE)).astype(np.float32)


@pytest.fixture(params=[Room, PipeWireRoom], ids=["pulseaudio", "pipewire"])
def server(request):
    return request.param


@pytest.fixture
def room(server, monkeypatch):
    with server() as room:
        for name, value in room.variables.items():
            monkeypatch.setenv(name, value)
        yield room


@pytest.fixture
def devices(room):
    with closing(Devices()) as devices:
        read_until(devices, lambda: not devices.faults)
        yield devices


def read_until(devices, done):
    blocks = []
    while not done():
        assert len(blocks) < 60 * RATE / BLOCK, devices.faults
        blocks.append(devices.read())
    return blocks


def play_out(devices):
    blocks = read_until(devices, lambda: not devices.playing)
    blocks += [devices.read() for _ in range(25)]
    return map(np.concatenate, zip(*blocks, strict=True))


def assert_echo(devices, clip, stall=0):
    # A starved machine can break the sound server's own stream, so allow a second and third try.
    for _ in range(3):
        devices.play(clip)
        assert devices.playing
        time.sleep(stall)
        heard, played = play_out(devices)
        echo = measure_echo(heard, played)
        if echo and 0.02 <= echo.delay_seconds <= 0.5:
            start = np.flatnonzero(played)[0]
            returned = heard[start + round(echo.delay_seconds * RATE) :][: len(clip)]
            exact = np.array_equal(played[start : start + len(clip)], clip)
            if exact and np.corrcoef(returned, clip)[0, 1] > 0.8:
                return
    pytest.fail(f"the clip did not come back whole: {echo}")


def test_a_clip_comes_back_whole_though_the_caller_stalls(capfd, devices):
    assert_echo(devices, noise(1), stall=2)
    assert not devices.unsure
    assert capfd.readouterr() == ("", "")


@one_server
def test_a_named_device_opens_in_a_format_that_it_accepts(room, monkeypatch):
    monkeypatch.setattr(connection, "FORMATS", [(RATE, 999), (44_100, 2)])
    with closing(Devices("PULS", " Pulse ")) as devices:
        read_until(devices, lambda: not devices.faults)
        assert_echo(devices, noise(0.5))


@one_server
def test_stop_cuts_the_sound(devices):
    devices.play(noise(20))
    read_until(devices, lambda: devices.read()[1].any())
    devices.stop()
    assert not devices.playing
    read_until(devices, lambda: not devices.read()[1].any())
    devices.play(noise(0.2))
    _, played = play_out(devices)
    assert np.count_nonzero(played) == 0.2 * RATE


def test_muting_is_noticed_and_so_is_unmuting(room, devices):
    assert_echo(devices, noise(1.5))
    room.mute()
    devices.play(noise(5))
    read_until(devices, lambda: devices.faults or not devices.playing)
    assert list(devices.faults) == ["muted"]
    assert devices.unsure
    room.unmute()
    read_until(devices, lambda: not devices.faults)
    assert not devices.unsure


@pytest.mark.parametrize(("lose", "restore"), [(Room.kill, Room.start), (Room.freeze, Room.thaw)])
def test_lost_devices_are_reported_and_come_back(capfd, room, devices, lose, restore):
    devices.play(noise(120))
    lose(room)
    read_until(devices, lambda: set(devices.faults) == {"microphone", "speaker"})
    assert not devices.playing
    read_until(devices, lambda: devices.unsure)
    restore(room)
    read_until(devices, lambda: not devices.faults)
    assert_echo(devices, noise(0.5))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("device", ["microphone", "speaker"])
def test_an_unplugged_device_is_a_fault_until_it_returns(room, devices, device):
    room.unplug(device)
    read_until(devices, lambda: device in devices.faults)
    assert "unplugged" in devices.faults[device]
    for _ in range(2 * RATE // BLOCK):  # Long enough to try again, and be given the stand-in.
        devices.read()
        assert device in devices.faults
    room.plug_in(device)
    read_until(devices, lambda: not devices.faults)
    assert titles(devices) == {"microphone": "Microphone", "speaker": "Room"}
    assert_echo(devices, noise(0.5))


def test_a_speaker_that_falls_back_on_a_null_sink_is_lost(server, monkeypatch):
    with server(echo=False) as room:
        for name, value in room.variables.items():
            monkeypatch.setenv(name, value)
        with closing(Devices()) as devices:
            read_until(devices, lambda: not devices.faults)
            room.unplug("speaker")
            read_until(devices, lambda: devices.faults)
            assert list(devices.faults) == ["speaker"]
            room.plug_in("speaker")
            read_until(devices, lambda: not devices.faults)
            assert titles(devices)["speaker"] == "Headphones"


def titles(devices):
    return {role: each.title for role, each in devices.in_use.items()}


def test_a_change_to_another_real_microphone_is_no_fault(room, devices):
    room.plug_in("webcam")
    read_until(devices, lambda: devices.faults or titles(devices)["microphone"] == "Webcam")
    assert not devices.faults


def test_a_speaker_that_falls_back_on_a_real_one_is_news_that_holds(room, devices, tmp_path):
    notices = []
    news = DeviceNews(tmp_path, notices.append)

    def once_on(title):
        read_until(devices, lambda: titles(devices).get("speaker") == title)
        return news.update(devices)

    room.add_speaker("television", default=True)
    assert once_on("Television") is None
    room.add_speaker("kitchen", default=True)
    assert once_on("Kitchen") is None
    assert notices[-1] == "The speaker is now Kitchen."
    room.unplug("kitchen")
    assert once_on("Television") == "The speaker has gone, so I am speaking through Television."


def test_a_sound_servers_speaker_can_be_named_and_no_other_stands_in(room):
    room.add_speaker("kitchen")
    room.add_speaker("television", default=True)
    with closing(Devices(None, "kitch")) as devices:
        read_until(devices, lambda: not devices.faults)
        assert titles(devices)["speaker"] == "Kitchen"
        room.unplug("kitchen")
        read_until(devices, lambda: "Television" in devices.faults.get("speaker", ""))


@pytest.mark.parametrize("server", [PipeWireRoom], ids=["pipewire"])
def test_naming_a_servers_device_without_the_plugin_names_the_package(room):
    settings = room.folder / "alsa.conf"
    settings.write_text(settings.read_text().replace("pcm.pulse.type pulse", ""))
    with closing(Devices(None, "room")) as devices:
        read_until(devices, lambda: "libasound2-plugins" in devices.faults["speaker"])


def test_a_sound_servers_device_can_be_named_and_no_other_stands_in(room):
    room.plug_in("webcam")
    with closing(Devices("micro")) as devices:
        read_until(devices, lambda: not devices.faults)
        assert titles(devices)["microphone"] == "Microphone"
        room.unplug("microphone")
        read_until(devices, lambda: "Webcam" in devices.faults.get("microphone", ""))


def test_a_null_sinks_monitor_serves_unless_it_replaces_the_last_evenings_microphone(
    room, monkeypatch
):
    room.unplug("microphone")
    with closing(Devices()) as devices:
        read_until(devices, lambda: not devices.faults)
        assert "--microphone room.monitor" in devices.warning
    with closing(Devices(last_microphone="microphone")) as devices:
        read_until(devices, lambda: "unplugged" in devices.faults["microphone"])
    with closing(Devices("room.monitor", last_microphone="microphone")) as devices:
        read_until(devices, lambda: not devices.faults)
        assert not devices.warning
    monkeypatch.setenv("PULSE_SOURCE", "room.monitor")
    with closing(Devices(last_microphone="microphone")) as devices:
        read_until(devices, lambda: not devices.faults)
        assert not devices.warning


@one_server
def test_a_wrong_name_lists_the_devices_and_time_still_passes(room):
    started = time.perf_counter()
    with closing(Devices("Jabra", "Jabra")) as devices:
        devices.play(noise(1))
        assert not devices.playing
        assert not np.any([devices.read() for _ in range(25)])
        assert time.perf_counter() - started >= 0.5
        read_until(devices, lambda: all("Jabra" in each for each in devices.faults.values()))
        assert "pulse" in devices.faults["microphone"]
        assert "pulse" in devices.faults["speaker"]


@one_server
def test_missing_portaudio_is_a_fault_with_a_remedy(room, tmp_path, monkeypatch):
    hide = "import ctypes.util; ctypes.util.find_library = lambda name: None"
    (tmp_path / "sitecustomize.py").write_text(hide)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(Devices()) as devices:
        read_until(devices, lambda: all("PortAudio" in each for each in devices.faults.values()))
        assert "libportaudio2" in devices.faults["speaker"]


def test_a_sound_system_that_will_not_start_is_not_blamed_on_cables(tmp_path, monkeypatch):
    stand_in = "class PortAudioError(Exception): pass\nraise PortAudioError('host error', -9999)"
    (tmp_path / "sounddevice.py").write_text(stand_in)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(Devices()) as devices:
        read_until(devices, lambda: all("sound server" in each for each in devices.faults.values()))
        assert len(devices.faults) == 2


def test_portaudio_loads_with_no_thread_waiting_on_standard_input(tmp_path, monkeypatch):
    """On Windows that can hang. This stand-in lists what it finds as if they were devices."""
    stand_in = """
import os, threading
found = [f"{threading.active_count()} thread", os.readlink("/proc/self/fd/0")]
def query_devices():
    channels = {"max_input_channels": 1, "max_output_channels": 0}
    return [{"index": index, "name": name, **channels} for index, name in enumerate(found)]
"""
    (tmp_path / "sounddevice.py").write_text(stand_in)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert device_names()[0] == ["1 thread", os.devnull]


@one_server
def test_streams_outlast_ctrl_c_and_end_with_a_killed_parent(room):
    program = """
import signal, time
from voicecaller.audio.devices import Devices
signal.signal(signal.SIGINT, lambda *_: None)
devices = Devices()
while devices.faults:
    devices.read()
print(flush=True)
time.sleep(60)
"""

    def streams():
        listing = subprocess.check_output(["pactl", "list", "short", "clients"], text=True)
        return [line for line in listing.splitlines() if "python" in line]

    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as parent:
        try:
            parent.stdout.readline()
            before = streams()
            os.killpg(parent.pid, signal.SIGINT)
            time.sleep(0.3)
            assert streams() == before != []
        finally:
            parent.kill()
    deadline = time.monotonic() + 30
    while streams():
        assert time.monotonic() < deadline
        time.sleep(0.05)
