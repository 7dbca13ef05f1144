"""A recording, on a computer where a library of the second speech model does not load."""

import json
import os
import subprocess
from pathlib import Path

from testkit.caller import COMMAND, environment, only

ROOT = Path(__file__).resolve().parents[2]


def run_with(home, package, source, *arguments):
    """Gives the events, and standard error."""
    (home / f"{package}.py").write_text(source)
    env = environment(home) | {"PYTHONPATH": os.pathsep.join(map(str, [home, ROOT]))}
    result = subprocess.run(
        [*COMMAND, *arguments, "--json"], env=env, capture_output=True, text=True, timeout=200
    )
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()], result.stderr


def hear_a_claim_with(home, package, source, *options):
    subprocess.run(["flite", "-voice", "rms", "-t", "Bingo!", "-o", home / "claim.wav"], check=True)
    events, told = run_with(home, package, source, "hear", home / "claim.wav", *options)
    assert [event["intent"] for event in only(events, "heard")] == ["claim"]
    return told


def test_a_replay_plays_on_with_vosk_and_says_why(tmp_path):
    replay = ("replay", ROOT / "audio_fixtures/win.ogg", "--pace", "manual")
    source = "raise ImportError('DLL load failed')"
    events, told = run_with(tmp_path, "onnxruntime", source, *replay, "--draws", "1,16,31,46,61")
    assert [event["valid"] for event in only(events, "verdict")] == [True]
    assert "needs onnxruntime, which is installed but does not load: DLL load failed." in told


def test_an_onnxruntime_that_crashes_does_not_take_the_caller_with_it(tmp_path):
    told = hear_a_claim_with(tmp_path, "onnxruntime", "import os; os.kill(os.getpid(), 9)")
    assert "needs onnxruntime, which is installed but does not load: it crashes." in told


def test_moonshine_hears_alone_without_onnx(tmp_path):
    hear_a_claim_with(tmp_path, "onnx", "raise ModuleNotFoundError", "--model", "none")
