import json
import shutil
import subprocess

import pytest

from testkit.caller import COMMAND, environment
from testkit.model import model_folder
from testkit.pulse import Room
from voicecaller.audio import RATE

# Spares the loading of two models.
VOSK_ALONE = ("--moonshine-model", "none", "--meaning-model", "none")


def doctor(room, home, *options, **variables):
    env = environment(home, room.variables | variables)
    result = subprocess.run(
        [*COMMAND, "doctor", *options], env=env, capture_output=True, text=True, timeout=180
    )
    assert result.stderr == ""
    return result


def problems(result):
    checks = json.loads(result.stdout)["checks"]
    return {check["check"]: check["message"] for check in checks if not check["ok"]}


def test_a_healthy_table_passes_and_the_findings_are_spoken(tmp_path):
    sound = tmp_path / "sound.raw"
    record = ["parec", "--format=s16le", f"--rate={RATE}", "--channels=1", "--latency-msec=100"]
    with (
        Room(noise=False) as room,
        sound.open("wb") as file,
        subprocess.Popen(record, env=room.env, stdout=file) as recorder,
    ):
        try:
            result = doctor(room, tmp_path, "--json")
        finally:
            recorder.terminate()
    report = json.loads(result.stdout)
    assert (result.returncode, report["ok"], problems(result)) == (0, True, {})
    assert 0.02 <= report["echo"]["delay_seconds"] < 1
    assert report["echo"]["level_db"] == pytest.approx(0, abs=3)
    assert "pulse" in report["microphones"] and "pulse" in report["speakers"] and report["voices"]
    assert "everything is ready" in transcript(sound.read_bytes())


def transcript(sound):
    import vosk

    grammar = json.dumps(["everything is ready", "this is a sound check", "problem", "[unk]"])
    recogniser = vosk.KaldiRecognizer(vosk.Model(str(model_folder())), RATE, grammar)
    recogniser.AcceptWaveform(sound)
    return json.loads(recogniser.FinalResult())["text"]


def test_a_muted_microphone_fails(tmp_path):
    (tmp_path / "settings.toml").write_text("speech_rate = 200")
    with Room() as room:
        room.mute()
        result = doctor(room, tmp_path, "--json", *VOSK_ALONE)
    assert result.returncode == 1
    assert list(problems(result)) == ["microphone"]
    assert "Unmute" in problems(result)["microphone"]


def test_an_unplugged_microphone_fails_and_an_absent_model_is_only_a_note(tmp_path):
    (tmp_path / "settings.toml").write_text('speaker = "room"\nspeech_rate = 200')
    absent = {"VOICECALLER_CACHE": str(tmp_path), "VOICECALLER_MEANING_MODEL": ""}
    with Room(microphone=False) as room:
        result = doctor(room, tmp_path, "--json", "--moonshine-model", "none", **absent)
    assert list(problems(result)) == ["microphone"]
    assert "monitor" in problems(result)["microphone"]
    checks = json.loads(result.stdout)["checks"]
    assert [each["check"] for each in checks if each["note"]] == ["meaning"]


def test_the_settings_are_checked_and_used_unless_an_option_overrides_them(tmp_path):
    (tmp_path / "settings.toml").write_text('pace = 0\nspeaker = "Bose"\nvoice = "nobody"')
    with Room() as room:
        result = doctor(room, tmp_path, "--json", "--voice", "en-us", *VOSK_ALONE)
    found = problems(result)
    assert list(found) == ["settings", "speaker"]
    assert "bad pace" in found["settings"] and str(tmp_path) in found["settings"]
    assert "Bose" in found["speaker"]


def test_every_problem_is_named_in_one_run(tmp_path):
    damaged = shutil.copytree(model_folder(), tmp_path / "model")
    (damaged / "am/final.mdl").write_text("damaged")
    (tmp_path / "file").touch()
    options = ["--voice", "nobody", "--microphone", "Jabra", "--speaker", "Bose", *VOSK_ALONE]
    with Room() as room:
        result = doctor(room, tmp_path / "file/home", "--model", damaged, *options)
    assert result.returncode == 1
    lines = dict(line.split(": ", 1) for line in result.stdout.splitlines()[:-1])
    assert "does not load" in lines["Problem, model"]
    assert "VOICECALLER_HOME" in lines["Problem, home"]
    assert "nobody" in lines["Problem, voice"]
    assert "Jabra" in lines["Problem, microphone"]
    assert "Bose" in lines["Problem, speaker"]
    assert result.stdout.endswith("There are 5 problems.\n")
