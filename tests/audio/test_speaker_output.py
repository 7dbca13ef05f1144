"""Live speech, and what stands in when it fails, with the real engine and a real sound device."""

from contextlib import closing

import numpy as np
import pytest
import soundfile

from testkit.pulse import Room
from voicecaller.audio import BLOCK, RATE, tones
from voicecaller.audio.devices import Devices
from voicecaller.hosting.narrator import Speech
from voicecaller.hosting.speaker_output import SpeakerOutput
from voicecaller.speech import voice


@pytest.fixture
def devices(monkeypatch):
    with Room() as room:
        for name, value in room.variables.items():
            monkeypatch.setenv(name, value)
        with closing(Devices()) as devices:
            yield devices


def speak(output, text, **how):
    """All that was played for this line."""
    blocks = []
    while not output.start(Speech(text, **how), len(blocks) * BLOCK / RATE):
        blocks.append(output.devices.read()[1])
        assert len(blocks) < 3000
    while output.devices.playing:
        blocks.append(output.devices.read()[1])
    return np.trim_zeros(np.concatenate(blocks))


def test_a_voice_that_fails_gives_way_to_the_default_one(devices):
    notices = []
    with closing(SpeakerOutput("no such voice", notices.append)) as output:
        output.devices = devices
        assert len(speak(output, "Hello there.")) > RATE / 4
        assert (output.fault, len(notices)) == (None, 1)
        assert "default voice" in notices[0]


def test_a_second_language_and_a_clip_reach_the_speaker(devices, tmp_path):
    soundfile.write(tmp_path / "tune.wav", np.sin(np.arange(2 * RATE) / 3), RATE)
    with closing(SpeakerOutput("", print)) as output, closing(voice.Voice()) as engine:
        output.devices = devices
        spanish, english = (len(engine.render("45", language=each)) for each in ("es", None))
        played = len(speak(output, "45", language="es"))
        assert abs(played - spanish) < abs(played - english)
        tune = speak(output, "Hi.", clip=tmp_path / "tune.wav")
        assert len(tune) / RATE == pytest.approx(2, abs=0.2)


def test_a_lost_clip_or_language_is_named_once_and_is_no_fault(devices, tmp_path):
    notices = []
    with closing(SpeakerOutput("", notices.append)) as output:
        output.devices = devices
        for number in ("1", "2"):
            assert not len(speak(output, number, language="zz"))
            assert len(speak(output, "A tune.", clip=tmp_path / "gone.wav")) > RATE / 4
        assert (output.fault, len(notices)) == (None, 2)
        assert ("zz" in notices[0], "gone.wav" in notices[1]) == (True, True)


def test_a_hung_engine_gives_a_tone_and_a_fault_until_it_recovers(devices, monkeypatch):
    with closing(SpeakerOutput("", print)) as output:
        output.devices = devices
        with monkeypatch.context() as patch:
            patch.setattr(voice, "SYSTEM_TIME_LIMIT_S", 0.001)  # Any engine is too slow for this.
            assert len(speak(output, "Hello there.")) == pytest.approx(
                len(tones.alarm()), abs=BLOCK
            )
            assert output.fault
        for block in range(3000):
            devices.read()
            output.mend(block * BLOCK / RATE)
            if not output.fault:
                break
        assert not output.fault
