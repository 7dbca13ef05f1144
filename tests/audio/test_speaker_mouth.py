"""Live speech when the engine fails, with the real engine and a real sound device."""

from contextlib import closing

import numpy as np
import pytest

from testkit.pulse import Room
from voicecaller.audio import BLOCK, RATE, tones
from voicecaller.audio.devices import Devices
from voicecaller.hosting.narrator import Speech
from voicecaller.hosting.speaker_mouth import SpeakerMouth
from voicecaller.speech import voice


@pytest.fixture
def devices(monkeypatch):
    with Room() as room:
        for name, value in room.variables.items():
            monkeypatch.setenv(name, value)
        with closing(Devices()) as devices:
            yield devices


def speak(mouth, text):
    """All that was played for this line."""
    blocks = []
    while not mouth.start(Speech(text), len(blocks) * BLOCK / RATE):
        blocks.append(mouth.devices.read()[1])
        assert len(blocks) < 3000
    while mouth.devices.playing:
        blocks.append(mouth.devices.read()[1])
    return np.trim_zeros(np.concatenate(blocks))


def test_a_voice_that_fails_gives_way_to_the_default_one(devices):
    notices = []
    with closing(SpeakerMouth("no such voice", notices.append)) as mouth:
        mouth.devices = devices
        assert len(speak(mouth, "Hello there.")) > RATE / 4
        assert (mouth.fault, len(notices)) == (None, 1)
        assert "default voice" in notices[0]


def test_a_hung_engine_gives_a_tone_and_a_fault_until_it_recovers(devices, monkeypatch):
    with closing(SpeakerMouth("", print)) as mouth:
        mouth.devices = devices
        with monkeypatch.context() as patch:
            patch.setattr(voice, "SYSTEM_TIME_LIMIT_S", 0.001)  # Any engine is too slow for this.
            assert len(speak(mouth, "Hello there.")) == pytest.approx(len(tones.alarm()), abs=BLOCK)
            assert mouth.fault
        for block in range(3000):
            devices.read()
            mouth.mend(block * BLOCK / RATE)
            if not mouth.fault:
                break
        assert not mouth.fault
