"""`voicecaller replay` from outside: scripts, saved audio and mistakes."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile

import voicecaller
from testkit.caller import environment, json_lines, only, run, speech
from voicecaller.cli import main
from voicecaller.files.scripts import read_script

WIN = """\
# A false claim, then a true one
start
next
next
next
next
bingo
1 16 31 46 62  # not called
yes
silence 2.5
bingo
one, sixteen, thirty-one, forty-six, sixty-one
no
no
"""
OPTIONS = ("--pace", "manual", "--draws", "1,16,31,46,61")


@pytest.fixture(autouse=True)
def own_models_and_no_sound(tmp_path, monkeypatch):
    for name, value in environment(tmp_path).items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "win.txt"
    path.write_text(WIN)
    return path


def test_a_script_needs_no_model_and_touches_no_saved_data(script, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    (home / "settings.toml").write_text('players = ["Ann"]\n')
    events = json_lines(home, "replay", script, *OPTIONS, "--model", tmp_path / "none")
    assert [event["ball"] for event in only(events, "call")] == [1, 16, 31, 46, 61]
    assert [(e["valid"], e["uncalled"]) for e in only(events, "verdict")] == [
        (False, [62]),
        (True, []),
    ]
    assert [event["winners"] for event in only(events, "closed")] == [["winner 1"]]
    assert [event["t"] for event in events] == sorted(event["t"] for event in events)
    assert [path.name for path in home.iterdir()] == ["settings.toml"]


def test_plain_output_is_the_spoken_words_and_nothing_to_trip_a_screen_reader(script, capsys):
    assert main(["replay", str(script), *OPTIONS]) == 0
    printed = capsys.readouterr().out
    assert "Heard: bingo\nWe have a claim.\n" in printed
    assert printed.replace("\n", "").isprintable()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_script_may_be_saved_in_any_usual_way(script, encoding, newline):
    script.write_bytes(f"Start.{newline}{newline} SILENCE 10 s.{newline}Zoë!".encode(encoding))
    assert read_script(script) == ["Start.", 10.0, "Zoë!"]


def test_saved_audio_has_the_callers_voice_on_the_scripts_clock(script, tmp_path):
    script.write_text("start\nsilence 3\n")
    out = tmp_path / "out.wav"
    events = json_lines(tmp_path, "replay", script, "--seed", 1, "--save-audio", out)
    assert events == json_lines(tmp_path, "replay", script, "--seed", 1)
    sound, rate = soundfile.read(out)
    for said in only(events, "say"):
        start = round(said["t"] * rate)
        assert np.abs(sound[start : start + rate]).max() > 0.05
    assert not sound[-2 * rate :].any()


def test_the_callers_own_voice_triggers_nothing(script, tmp_path):
    """Replayed as a recording, the voice comes back with nothing to tell it from a player's."""
    script.write_text("silence 1\n")
    out = tmp_path / "out.wav"
    assert "Say start" in speech(json_lines(tmp_path, "replay", script, "--save-audio", out))
    assert not only(json_lines(tmp_path, "replay", out), "heard")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("replay missing.txt", "missing.txt does not exist"),
        ("replay missing.wav", "missing.wav"),
        ("replay empty.txt", "is empty"),
        ("replay empty.wav", "empty"),
        ("replay words.wav", "words.wav"),
        ("replay silence.txt", "Line 2"),
        ("replay endless.txt", "24 hours"),
        ("replay quiet.wav --model .", "not a Vosk model"),
        ("replay quiet.wav --save-audio quiet.wav", "would overwrite"),
        ("replay win.txt --pace 0", "--pace takes seconds from 1 to 60"),
        ("replay win.txt --pace nan", "--pace"),
        ("replay win.txt --draws 1,76", "1 to 75"),
        ("replay win.txt --draws 5,5", "5 twice"),
        ("replay win.txt --pattern zigzag", "no pattern called 'zigzag'"),
        ("replay win.txt --game 12", "--game"),
        ("replay win.txt --game race --cage", "--cage"),
        ("replay win.txt --players Ann,ann", "different names"),
        ("replay win.txt --claim-word ?", "--claim-word"),
        ("replay win.txt --claim-word next", "another meaning"),
        ("replay win.txt --loud", "--loud"),
        ("play --big --json", "Choose one"),
        ("dance", "no command 'dance'"),
    ],
)
def test_a_mistake_gets_a_short_error_that_names_it(
    arguments, cause, script, capsys, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    files = {
        "empty.txt": "# Nothing\n",
        "empty.wav": "",
        "words.wav": "start",
        "silence.txt": "start\nsilence soon",
        "endless.txt": "silence 99999999999",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    soundfile.write("quiet.wav", np.zeros(1600), 16000)
    assert main(arguments.split()) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)


def test_a_claim_word_that_the_model_lacks_is_refused(tmp_path):
    soundfile.write(tmp_path / "quiet.wav", np.zeros(1600), 16000)
    result = run(tmp_path, "replay", tmp_path / "quiet.wav", "--claim-word", "tambola")
    assert (result.returncode, "tambola" in result.stderr) == (2, True)


@pytest.mark.parametrize(("joined", "opinions"), [(4.1, {"Vosk", "Moonshine"}), (9.4, {"Vosk"})])
def test_a_second_recogniser_listens_from_when_it_joined(tmp_path, joined, opinions):
    """The numbers are read from 4.6 to 7.8 s."""
    for path in (Path(__file__).parents[1] / "samples/release-2").glob("read-back.*"):
        shutil.copy(path, tmp_path)
    with (tmp_path / "read-back.jsonl").open("a") as log:
        log.write(f'{{"t": {joined}, "recogniser": "Moonshine"}}\n')
    found = voicecaller.replay(tmp_path / "read-back.flac", explain=True)
    assert [set(event.opinions) for event in found if event.event == "accepted"] == [opinions]
