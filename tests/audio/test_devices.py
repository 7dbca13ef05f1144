import os
import queue
import signal
import subprocess
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from testkit.pulse import Room
from voicecaller.audio import BLOCK, RATE, link
from voicecaller.audio.devices import Devices
from voicecaller.audio.echo_probe import measure_echo
from voicecaller.audio.silence import SilenceJudge
from voicecaller.audio.speaker import Speaker

SILENCE = np.zeros(BLOCK, np.float32)


def noise(seconds, level=0.1, seed=0):
    return np.random.default_rng(seed).normal(0, level, round(seconds * RATE)).astype(np.float32)


@pytest.fixture
def room(monkeypatch):
    with Room() as room:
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


def finish(devices):
    blocks = read_until(devices, lambda: not devices.playing)
    blocks += [devices.read() for _ in range(25)]
    return map(np.concatenate, zip(*blocks, strict=True))


def assert_echo(devices, clip, stall=0):
    # A starved machine can break the sound server's own stream, so allow a second and third try.
    for _ in range(3):
        devices.play(clip)
        assert devices.playing
        time.sleep(stall)
        heard, played = finish(devices)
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


def test_a_named_device_opens_in_a_format_that_it_accepts(room, monkeypatch):
    monkeypatch.setattr(link, "FORMATS", [(RATE, 999), (44_100, 2)])
    with closing(Devices("PULS", " Pulse ")) as devices:
        read_until(devices, lambda: not devices.faults)
        assert_echo(devices, noise(0.5))


def test_stop_cuts_the_sound(devices):
    devices.play(noise(20))
    read_until(devices, lambda: devices.read()[1].any())
    devices.stop()
    assert not devices.playing
    read_until(devices, lambda: not devices.read()[1].any())
    devices.play(noise(0.2))
    _, played = finish(devices)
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


def test_missing_portaudio_is_a_fault_with_a_remedy(room, tmp_path, monkeypatch):
    hide = "import ctypes.util; ctypes.util.find_library = lambda name: None"
    (tmp_path / "sitecustomize.py").write_text(hide)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(Devices()) as devices:
        read_until(devices, lambda: all("PortAudio" in each for each in devices.faults.values()))
        assert "libportaudio2" in devices.faults["speaker"]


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


@pytest.mark.parametrize("drift", [-200e-6, 200e-6])
def test_an_hour_of_drift_is_taken_up_between_clips(drift):
    orders = []
    device = SimpleNamespace(rate=RATE, channels=1, reports=queue.Queue(), send=orders.append)
    speaker = Speaker(SimpleNamespace(connection=device))
    clip, serial, number, waiting, in_the_air, delays = noise(2), 0, 7, [], [], []
    for position in range(180_000):
        if position % 500 == 0:
            speaker.play(clip)
            first, blocks = orders.pop()
            waiting = list(range(first, first + len(blocks)))
            delays.append([])
        # The device takes each block 0.14 s ahead, by a clock of its own.
        while (due := number * 0.02 * (1 + drift)) < position * 0.02 + 0.14:
            if waiting:
                serial = waiting.pop(0)
                in_the_air.append(due)
            device.origin = due - number * 0.02
            device.reports.put(link.Report(number, serial))
            number += 1
        if speaker.read(position, 0.0) is not None:
            delays[-1].append(in_the_air.pop(0) - position * 0.02)
    delays = np.array(delays)
    assert delays.shape == (360, 100)
    assert 0.02 < delays.min() < delays.max() < 0.15
    assert np.ptp(delays, axis=1).max() < 0.001
    assert np.count_nonzero(np.abs(np.diff(delays[:, 0])) > 0.01) <= 20


def feed(judge, heard=None, played=None):
    length = len(played if heard is None else heard)
    for start in range(0, length, BLOCK):
        part = slice(start, start + BLOCK)
        judge.add(
            SILENCE if heard is None else heard[part], None if played is None else played[part]
        )
    return judge.muted, judge.unsure


def test_a_gated_microphone_that_hears_the_speaker_is_trusted_through_any_silence():
    judge = SilenceJudge()
    feed(judge, np.roll(noise(2), 1_600), noise(2))
    assert feed(judge, np.zeros(60 * RATE)) == (False, False)
    assert feed(judge, played=noise(1.5)) == (True, True)


def test_a_player_talking_over_a_clip_is_not_taken_for_its_echo():
    judge = SilenceJudge()
    feed(judge, noise(4, seed=1), noise(4))
    feed(judge, np.zeros(RATE))
    assert feed(judge, played=noise(60)) == (False, True)
    assert feed(judge, noise(0.2)) == (False, False)


def test_a_speakerphone_that_learns_to_cancel_its_echo_is_blamed_only_once():
    judge = SilenceJudge()
    feed(judge, np.roll(noise(2), 1_600), noise(2))
    feed(judge, played=noise(2))
    feed(judge, noise(0.2))
    assert feed(judge, played=noise(60)) == (False, True)


def test_a_microphone_that_never_gave_a_sound_is_muted_only_after_long_speech():
    judge = SilenceJudge()
    assert feed(judge, np.zeros(60 * RATE)) == (False, True)
    assert feed(judge, played=noise(3)) == (False, True)
    assert feed(judge, played=noise(4)) == (True, True)


def test_silence_proves_nothing_once_the_hum_of_the_room_stops():
    judge = SilenceJudge()
    assert feed(judge, noise(3, level=0.001)) == (False, False)
    assert feed(judge, np.zeros(RATE)) == (False, True)


@pytest.mark.parametrize("delay", [0.02, 0.5, 0.9])
def test_an_echo_is_measured_through_noise(delay):
    played = np.concatenate([noise(2), np.zeros(RATE, np.float32)])
    heard = 0.1 * np.roll(played, round(delay * RATE)) + noise(3, 0.003, seed=1)
    echo = measure_echo(heard, played)
    assert echo.delay_seconds == delay
    assert echo.level_db == pytest.approx(-20, abs=1)
