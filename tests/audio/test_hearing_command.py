"""`voicecaller hear`, as a user runs it."""

import json
import subprocess
import sys
from itertools import cycle

import numpy as np
import pytest
import soundfile
import soxr

from testkit.caller import environment, json_lines, only
from testkit.scenes import Kitchens
from testkit.voices import say
from voicecaller.audio import RATE
from voicecaller.cli import main
from voicecaller.phrases.commands import Topic
from voicecaller.rules.layouts import LAYOUTS


@pytest.fixture
def hear(capsys, monkeypatch, tmp_path):
    for name, value in environment(tmp_path).items():
        monkeypatch.setenv(name, value)

    def run(*arguments):
        status = main(["hear", *map(str, arguments)])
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


@pytest.mark.parametrize(
    ("text", "options", "intent", "numbers"),
    [
        ("Eighty eight.", "--expect numbers --game 90", "numbers", [88]),
        ("Four, seventeen, thirty three.", "--expect card", "numbers", [4, 17, 33]),
        ("Full house!", "--game 90", "claim", []),
        ("O, sixty four.", "--cage", "numbers", [64]),
        ("Robert.", "--expect names --players Alice,Robert", "player", []),
        ("Nobody else.", "--expect anyone-else", "no", []),
        ("Card seven.", "--expect numbers --cards 5:8", "card", [7]),
        ("Play four corners.", "--expect lobby", "pattern", []),
    ],
)
def test_it_listens_as_any_moment_of_any_game(hear, tmp_path, text, options, intent, numbers):
    path = recording(tmp_path / "said.wav", text)
    heard = events(hear(path, *options.split(), "--json")[1])[-1]
    assert (heard["intent"], heard["numbers"], heard["doubtful"]) == (intent, numbers, False)


def test_every_moment_can_be_chosen(hear, tmp_path):
    soundfile.write(path := tmp_path / "quiet.wav", np.zeros(RATE // 10), RATE)
    for topic, game in zip(Topic, cycle(LAYOUTS)):
        assert hear(path, "--expect", topic, "--game", game, "--players", "Ann")[:2] == (0, "")


@pytest.mark.parametrize("command", ["hear", "replay"])
def test_overheard_words_are_shown_only_when_asked_for(tmp_path, command):
    path = recording(tmp_path / "talk.wav", "I nearly had bingo last time.")
    assert "nearly" not in str(json_lines(tmp_path, command, path))
    (rejected,) = only(json_lines(tmp_path, command, path, "--explain"), "rejected")
    assert "nearly" in rejected["text"]
    assert "nearly" in rejected["opinions"]["Vosk"]
    assert rejected["reason"]
    assert 0.8 < rejected["start"] < rejected["end"] <= rejected["t"]


def test_the_plot_marks_each_burst_and_keeps_talk_private(hear, tmp_path):
    talk = np.pad(say("rms", "I nearly had bingo last time."), (RATE, 20 * RATE))
    soundfile.write(path := tmp_path / "$a$.wav", np.append(talk, say("rms", "Repeat.")), RATE)
    plot = tmp_path / "plot.svg"
    assert hear(path, "--plot", plot)[1].count("\n") == 1
    marks = plot.read_text()
    assert ("Refused" in marks, 'Accepted "repeat"' in marks) == (True, True)
    assert "nearly" not in marks
    assert 'Refused "i nearly' in hear(path, "--plot", plot, "--explain")[1]
    assert "nearly" in plot.read_text()
    assert ".png" in hear(path, "--plot", tmp_path / "plot.doc")[2]


def test_a_plain_python_program_can_hear_and_replay(tmp_path):
    recording(tmp_path / "said.wav", "Forty two.")
    (tmp_path / "program.py").write_text(
        "import voicecaller\n"
        "print([event.numbers for event in voicecaller.hear('said.wav', expect='numbers')])\n"
        "print(voicecaller.replay('said.wav')[0].event)\n"
    )
    command = [sys.executable, "program.py"]
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment(tmp_path), text=True)
    assert printed == "[[42]]\nsay\n"
