"""`voicecaller hear`, as a user runs it."""

import json

import numpy as np
import pytest
import soundfile
import soxr

from testkit.model import model_folder
from testkit.scenes import Kitchens
from testkit.voices import say
from voicecaller.audio import RATE
from voicecaller.cli import main


@pytest.fixture
def hear(capsys):
    def run(*arguments):
        status = main(["hear", *map(str, arguments), "--model", str(model_folder())])
        return status, *capsys.readouterr()

    return run


def recording(path, text, rate=RATE):
    sound = soxr.resample(np.pad(say("rms", text), RATE), RATE, rate)
    soundfile.write(path, np.column_stack([sound, sound]), rate)
    return path


def events(output):
    return [json.loads(line) for line in output.splitlines()]


def test_a_claim_is_held_and_then_heard(hear, tmp_path):
    status, output, _ = hear(recording(tmp_path / "claim.flac", "Bingo!", 44100), "--json")
    hold, heard = events(output)
    assert (status, hold["event"], hold["reason"]) == (0, "hold", "claim")
    assert (heard["event"], heard["intent"], heard["numbers"]) == ("heard", "claim", [])
    assert 1 < hold["t"] < heard["t"]


@pytest.mark.parametrize(
    ("text", "options", "line"),
    [
        ("Forty two.", ["--expect", "numbers"], 'Heard "forty two": numbers.'),
        ("No.", ["--expect", "yes-no"], 'Heard "no": no.'),
        ("Computer!", ["--claim-word", "computer"], 'Heard "computer": claim.'),
    ],
)
def test_options_choose_what_is_heard(hear, tmp_path, text, options, line):
    path = recording(tmp_path / "said.wav", text)
    assert hear(path, *options)[1].strip().endswith(line)
    assert hear(path)[1] == ""


def test_what_was_played_is_not_obeyed(hear, tmp_path):
    scene = Kitchens(held_out=False).called([say("rms", "Repeat.")], 1, louder=10)
    soundfile.write(tmp_path / "heard.wav", scene.heard, RATE)
    soundfile.write(tmp_path / "played.wav", scene.played, RATE)
    assert "repeat" in hear(tmp_path / "heard.wav")[1]
    assert hear(tmp_path / "heard.wav", "--played", tmp_path / "played.wav")[:2] == (0, "")


def test_an_unknown_claim_word_is_refused(hear, tmp_path):
    status, output, error = hear(recording(tmp_path / "a.wav", "No."), "--claim-word", "tambola")
    assert (status, output) == (2, "")
    assert "tambola" in error
