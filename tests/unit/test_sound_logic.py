"""What the sound code decides, with no device: timing, silence and stand-ins."""

import queue
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from voicecaller.audio import BLOCK, RATE, connection
from voicecaller.audio.echo_probe import measure_echo
from voicecaller.audio.link import InUse
from voicecaller.audio.routes import Route, ServerDevice, is_lost
from voicecaller.audio.silence import SilenceJudge
from voicecaller.audio.speaker import Speaker
from voicecaller.audio.stream_process import title
from voicecaller.hosting.device_news import DeviceNews

SILENCE = np.zeros(BLOCK, np.float32)


def noise(seconds, level=0.1, seed=0):
    return np.random.default_rng(seed).normal(0, level, round(seconds * RATE)).astype(np.float32)


USB = ServerDevice("usb", "USB")
BUILT_IN = ServerDevice("built-in", "Built-in")
EMPTY_SOCKET = ServerDevice("socket", "Socket", plugged_in=False)
MONITOR = ServerDevice("usb.monitor", "Monitor", monitor_of="usb")
NULL = ServerDevice("null", "Null", virtual=True)
NULL_MONITOR = ServerDevice("null.monitor", "Monitor", monitor_of="null", virtual=True)
DUMMY = ServerDevice("auto_null", "Dummy", virtual=True, dummy=True)


@pytest.mark.parametrize(
    ("device", "others", "before", "lost"),
    [
        (BUILT_IN, [], "usb", False),
        (DUMMY, [], None, True),
        (MONITOR, [], None, True),
        (MONITOR, [EMPTY_SOCKET], "socket", True),
        (MONITOR, [USB], None, False),
        (NULL_MONITOR, [], None, False),
        (NULL_MONITOR, [], "null.monitor", False),
        (NULL_MONITOR, [], "usb", True),
        (NULL, [], "usb", True),
        (NULL, [USB], "usb", False),
        (EMPTY_SOCKET, [], None, False),
        (EMPTY_SOCKET, [], "usb", True),
    ],
)
def test_a_stand_in_is_told_from_a_chosen_device(device, others, before, lost):
    route = Route(device, (device, *others))
    assert is_lost(route, before, named=False) == lost
    assert not is_lost(route, before, named=True)


def news_of(home, *microphones):
    """One evening, on which these are in use in turn."""
    notices = []
    news = DeviceNews(home, notices.append)
    for device in microphones:
        in_use = {"microphone": InUse(device.title, device)} if device else {}
        news.update(SimpleNamespace(in_use=in_use, warning=None))
    return notices, news.last_microphone


def test_a_device_is_named_at_first_and_when_it_changes(tmp_path):
    assert news_of(tmp_path, USB, None, USB) == (["The microphone is USB."], "usb")
    assert news_of(tmp_path, USB) == ([], "usb")
    assert news_of(tmp_path, NULL_MONITOR) == (["The microphone is now Monitor."], None)
    (tmp_path / "devices.json").write_text("{damaged")
    assert news_of(tmp_path, BUILT_IN) == (["The microphone is Built-in."], "built-in")


def test_version_1_of_the_devices_file_is_read(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples/devices-v1.json", tmp_path / "devices.json")
    assert news_of(tmp_path, USB) == ([], "usb")


def test_bare_alsas_default_is_named_by_the_card_behind_it():
    known = {0: "PCH: Analog (hw:0,0)", 1: "PCH: HDMI 0 (hw:0,3)", 2: "default"}
    assert title(known, 2, ["/dev/snd/controlC0", "/dev/snd/pcmC0D3p"]) == known[1]
    assert title(known, 2, ["/dev/null"]) == "default"


@pytest.mark.parametrize("drift", [-200e-6, 200e-6])
def test_twenty_minutes_of_drift_are_taken_up_between_clips(drift):
    orders = []
    device = SimpleNamespace(rate=RATE, channels=1, reports=queue.Queue(), send=orders.append)
    speaker = Speaker(SimpleNamespace(connection=device))
    clip, serial, number, waiting, in_the_air, delays = noise(2), 0, 7, [], [], []
    for position in range(60_000):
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
            device.reports.put(connection.Report(number, serial))
            number += 1
        if speaker.read(position, 0.0) is not None:
            delays[-1].append(in_the_air.pop(0) - position * 0.02)
    delays = np.array(delays)
    assert delays.shape == (120, 100)
    assert 0.02 < delays.min() < delays.max() < 0.15
    assert np.ptp(delays, axis=1).max() < 0.001
    assert np.count_nonzero(np.abs(np.diff(delays[:, 0])) > 0.01) <= 7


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
