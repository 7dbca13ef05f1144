"""Speech through the real pyttsx3 and Piper, heard back by the real Vosk model."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import vosk

from testkit.hearing_back import essentials, recognise
from testkit.model import CACHE, model_folder
from voicecaller.audio import BLOCK, RATE
from voicecaller.speech import clips as clips_module
from voicecaller.speech import piper_files
from voicecaller.speech import voice as voice_module
from voicecaller.speech.calls import call_text
from voicecaller.speech.clips import Clips
from voicecaller.speech.voice import SpeechError, Voice, voice_names


@pytest.fixture(scope="module")
def model():
    vosk.SetLogLevel(-1)
    return vosk.Model(str(model_folder()))


@pytest.fixture
def voice():
    with closing(Voice()) as voice:
        yield voice


def said(name, text="Eyes down."):
    with closing(Voice(name)) as voice:
        return voice.render(text)


def engine_id(voice):
    return voice._engine._process.pid


def running(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().split()[2] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def wait_until(done):
    deadline = time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_calls_are_heard_back_and_nothing_is_printed(capfd, voice, model):
    for ball, game in [(15, "75"), (22, "75"), (50, "75"), (7, "90"), (62, "90")]:
        text = call_text(ball, game, double=True, nicknames=False)
        assert essentials(recognise(model, voice.render(text), game)) == essentials(text)
    assert capfd.readouterr() == ("", "")


def test_every_phrase_is_whole_even_after_a_long_first_one(voice):
    assert len(voice.render("Cover the numbers that are called. " * 12)) > 20 * RATE
    first, *others = [voice.render("B, 7.") for _ in range(10)]
    assert all(np.array_equal(first, other) for other in others)
    assert first.dtype == np.float32
    assert 0.2 < np.abs(first).max() < 1
    assert first[0] == first[-1] == 0
    assert np.abs(first[: RATE // 10]).max() > 0.01


def test_the_rate_changes_the_length_within_limits(voice):
    slow, usual, fast, absurd = (len(voice.render("N, 38.", rate)) for rate in (0.7, 1, 2, 50))
    assert slow > usual > fast == absurd


def test_odd_text_is_spoken_and_never_obeyed(voice):
    assert np.array_equal(voice.render("<Zoe\u0308>\0[[wins]]\x01"), voice.render("Zoë wins"))
    assert not voice.render(" ... ").any()
    with pytest.raises(SpeechError, match="too long"):
        voice.render("word " * 1000)


def test_a_voice_is_chosen_by_name_part_or_language():
    names = voice_names()
    scottish = next(name for name in names if "Scotland" in name)
    assert "piper:en_US-john-medium" in names
    assert not any("French" in name for name in names)
    assert np.array_equal(said(scottish), said(" SCOTLAND "))
    assert np.array_equal(said(None), said("en-us"))
    assert not np.array_equal(said(None), said(scottish))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("nobody", "no voice called nobody"),
        ("piper:nobody", "no Piper voice called nobody"),
        ("absent.onnx", r"absent\.onnx, which does not exist"),
    ],
)
def test_a_wrong_voice_is_named(name, cause):
    with pytest.raises(SpeechError, match=cause):
        said(name)


def test_a_missing_engine_gives_the_remedy(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("raise OSError('libespeak-ng.so.1 is missing')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SpeechError, match="Install the package espeak-ng"):
        said(None)


@pytest.mark.parametrize(
    ("harm", "cause"), [(signal.SIGSTOP, "stopped answering"), (signal.SIGKILL, "crashed")]
)
def test_a_hung_or_crashed_engine_is_reported_and_replaced(voice, monkeypatch, harm, cause):
    before, engine = voice.render("G, 50."), engine_id(voice)
    os.kill(engine, harm)
    with monkeypatch.context() as patch, pytest.raises(SpeechError, match=cause):
        if harm == signal.SIGSTOP:
            patch.setattr(voice_module, "SYSTEM_TIME_LIMIT_S", 0.3)
        voice.render("G, 50.")
    assert not running(engine)
    assert np.array_equal(voice.render("G, 50."), before)


def test_the_engine_ends_with_a_killed_parent():
    program = """
import os
from voicecaller.speech.voice import Voice
voice = Voice()
voice.render("Hello")
print(voice._engine._process.pid, flush=True)
os.kill(os.getpid(), 9)
"""
    engine = int(subprocess.run([sys.executable, "-c", program], capture_output=True).stdout)
    wait_until(lambda: not running(engine))


def test_a_hung_engine_blocks_neither_asking_for_a_clip_nor_closing(voice):
    engine = engine_id(voice)
    os.kill(engine, signal.SIGSTOP)
    with closing(Clips(voice)) as clips:
        assert clips.get("O, 70.", 1) is None
    assert not running(engine)
    with pytest.raises(SpeechError):
        clips.wait("O, 70.", 1)


class WatchedVoice(Voice):
    def __init__(self):
        super().__init__()
        self.texts = []
        self.gate = threading.Event()
        self.gate.set()

    def render(self, text, *manner):
        self.texts.append(text)
        self.gate.wait()
        return super().render(text, *manner)


def test_calls_are_rendered_ahead_but_a_wanted_phrase_goes_first():
    voice = WatchedVoice()
    with closing(Clips(voice)) as clips:
        voice.gate.clear()
        clips.prepare(["1", "2", "3"], 1)
        wait_until(lambda: voice.texts)
        assert clips.get("Paused.", 1) is None
        voice.gate.set()
        wait_until(lambda: len(voice.texts) == 4)
        assert clips.get("2", 1) is not None
        assert voice.texts == ["1", "Paused.", "2", "3"]
        assert np.allclose(clips.wait("3", 1), voice.render("3"), atol=1e-4)


def test_the_cache_is_bounded_and_drops_one_off_sentences_before_calls(monkeypatch):
    monkeypatch.setattr(clips_module, "CAPACITY", 6 * RATE * 2)
    voice, sentences = WatchedVoice(), [f"Card {number} wins." for number in range(10)]
    with closing(Clips(voice)) as clips:
        clips.prepare(["B, 1."], 1)
        for text in ["B, 1.", *sentences]:
            clips.wait(text, 1)
        voice.gate.clear()
        held = [clips.get(text, 1) for text in ["B, 1.", *sentences]]
        voice.gate.set()
    assert [clip is None for clip in (held[0], held[1], held[-1])] == [False, True, False]
    assert sum(len(clip) for clip in held if clip is not None) <= 6 * RATE
    assert voice.texts.count("B, 1.") == 1


def test_a_failed_clip_is_reported_once_and_then_retried(voice):
    with closing(Clips(voice)) as clips:
        os.kill(engine_id(voice), signal.SIGKILL)
        with pytest.raises(SpeechError, match="crashed"):
            clips.wait("I, 20.", 1)
        assert len(clips.wait("I, 20.", 1)) > BLOCK


def test_piper_is_fetched_from_its_hub_and_heard_back(model, monkeypatch):
    monkeypatch.setenv("VOICECALLER_CACHE", str(CACHE))
    text = call_text(57, "75", double=True, nicknames=False)
    clip = said("piper", text)
    assert essentials(recognise(model, clip, "75")) == essentials(text)
    assert np.array_equal(said(str(piper_files.installed_voice("piper")), text), clip)


def test_a_damaged_piper_voice_is_named(tmp_path):
    (tmp_path / "a.onnx").write_text("damaged")
    (tmp_path / "a.onnx.json").write_text(json.dumps({}))
    with pytest.raises(SpeechError, match=r"a\.onnx is damaged"):
        said(str(tmp_path / "a.onnx"))


def test_piper_without_its_extra_gives_the_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    with pytest.raises(SpeechError, match="piper extra"):
        said("piper")
