"""`voicecaller play` from outside, with no sound device: typing, keys, kills and signals."""

import json
import os
import pty
import random
import signal
import subprocess
import sys
import termios
import time
from functools import partial
from glob import glob
from pathlib import Path

import pytest

from testkit.caller import (
    COMMAND,
    NO_MODELS,
    NO_SOUND,
    Caller,
    environment,
    json_lines,
    only,
    run,
    speech,
)

GAME = ("--pace", "manual", "--draws", "1,16,31,46,61")
OPTIONS = (*GAME, *NO_MODELS)
WIN = Path(__file__).parents[2] / "audio_fixtures/win.ogg"
FIVE_CALLS = "start\nnext\nnext\nnext\nnext\n"


def test_with_no_devices_it_says_what_is_missing_and_runs_by_typing(tmp_path):
    typed = f"{FIVE_CALLS}bingo\n1 16 31 46 61\nbob\nno\nno\nquit\nyes\n"
    events = json_lines(tmp_path, *GAME, "--players", "Ann,Bob", typed=typed)
    assert all(word in speech(events) for word in ("microphone", "speaker", "you can type"))
    assert only(events, "closed")[0]["winners"] == ["Bob"]
    assert 'players = ["Ann", "Bob"]' in (tmp_path / "settings.toml").read_text()
    assert not [path for path in tmp_path.rglob("*") if path.suffix in (".wav", ".flac")]


def test_with_no_model_it_says_how_to_get_one_and_runs_by_typing(tmp_path):
    (tmp_path / "blocked").write_text("A file, so the download fails before it begins.")
    variables = {
        "VOICECALLER_MODEL": "",
        "VOICECALLER_MOONSHINE_MODEL": "",
        "VOICECALLER_MEANING_MODEL": "",
        "VOICECALLER_CACHE": str(tmp_path / "blocked"),
        "VOSK_MODEL_PATH": "",
        "HOME": str(tmp_path),
    }
    with Caller(tmp_path, "--pace", 1, variables=NO_SOUND | variables) as caller:
        caller.expect("say", "--model")
        caller.type("start")
        caller.expect("call")
        caller.expect("call")
        caller.process.stdin.close()
        assert caller.process.wait(60) == 0


def test_a_wrong_model_folder_is_spoken_before_the_program_ends(tmp_path):
    result = run(tmp_path, "--json", "--model", tmp_path / "gone")
    assert result.returncode == 2
    assert "gone does not exist" in speech(map(json.loads, result.stdout.splitlines()))
    assert "gone does not exist" in result.stderr


def test_a_resumed_round_still_knows_its_cards(tmp_path):
    run(tmp_path, *OPTIONS, "--cards", "5:8", typed=FIVE_CALLS)
    assert "Column B" in speech(json_lines(tmp_path, *NO_MODELS, typed="resume\nread card 7\n"))


def test_kills_lose_no_announced_ball_and_draw_none_twice(tmp_path):
    announced, rng = [], random.Random(0)
    for attempt in range(4):
        with Caller(tmp_path, "--pace", "manual", *NO_MODELS) as caller:
            caller.type(("resume" if attempt else "start") + "\nnext" * 15)
            caller.expect("call")
            time.sleep(rng.uniform(0, 0.2))
        announced += [event["ball"] for event in only(caller.events, "call")]
    (saved,) = json_lines(tmp_path, "history")
    assert [ball for ball in saved["balls"] if ball in announced] == announced


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_saves_and_leaves_cleanly(tmp_path, number):
    with Caller(tmp_path, *OPTIONS) as caller:
        caller.type("start")
        caller.expect("call")
        assert "already running" in run(tmp_path, "play").stderr
        caller.process.send_signal(number)
        assert caller.process.wait(60) == 0
    assert json_lines(tmp_path, "history")[0]["balls"] == [1]


def test_single_keys_work_without_enter_and_the_terminal_is_restored(tmp_path):
    keyboard, terminal = pty.openpty()
    before = termios.tcgetattr(terminal)
    with Caller(tmp_path, *OPTIONS, stdin=terminal) as caller:
        caller.expect("say", "Ready")
        for keys in (b"\r", b"\x1b[C", b"nexx\x7ft\n", b"\r"):
            os.write(keyboard, keys)
            caller.expect("call")
        os.write(keyboard, b"    ")
        assert caller.expect("hold")["reason"] == "claim"
        os.write(keyboard, b"1 16 31 46\n")
        caller.expect("say", "I need 1 more")
        assert [event["intent"] for event in only(caller.events, "heard")].count("claim") == 1
        os.write(keyboard, b"\x03")
        assert caller.process.wait(60) == 0
    assert [event["text"] for event in only(caller.events, "heard")[:2]] == ["start", "next"]
    assert termios.tcgetattr(terminal) == before


@pytest.mark.parametrize("output", ["> /dev/full", ">&-", "| true"])
def test_play_goes_on_whatever_becomes_of_its_output(tmp_path, output):
    result = subprocess.run(
        ["bash", "-o", "pipefail", "-c", f'"$@" {output}', "-", *COMMAND, *OPTIONS],
        input="start\nnext\nnext\n",
        env=environment(tmp_path),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0
    assert len(result.stderr.splitlines()) <= 1
    assert json_lines(tmp_path, "history")[0]["balls"] == [1, 16, 31]


@pytest.mark.parametrize(("command", "status"), [(["play"], 0), (["hear", WIN], 130)])
def test_leaving_while_a_model_loads_is_quiet(tmp_path, command, status):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    env = environment(tmp_path, NO_SOUND | {"TMPDIR": str(scratch)})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    # Tests that were started in the background would pass on their deafness to Ctrl-C.
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [*COMMAND, *command], env=env, preexec_fn=hear_ctrl_c, **pipes
    ) as process:
        try:
            deadline = time.monotonic() + 60
            while not glob(f"{scratch}/*/conf"):  # Vosk is shown its model there.
                assert time.monotonic() < deadline
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            assert (process.stderr.read(), process.wait(60)) == (b"", status)
        finally:
            process.kill()
    assert not list(scratch.iterdir())


def test_leaving_cuts_short_the_sentence_models_learning(tmp_path):
    cache = tmp_path / "cache"
    variables = NO_SOUND | {"VOICECALLER_CACHE": str(cache)}
    with Caller(tmp_path, *NO_MODELS[:-2], variables=variables) as caller:
        caller.expect("say", "Ready")
        caller.process.terminate()
        assert caller.process.wait(60) == 0
    assert not list(cache.glob("*.npz"))


def test_onnxruntime_starts_no_telemetry(tmp_path):
    """If it did, it would keep an identifier and a queue of reports in these folders."""
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    env = environment(tmp_path, dict.fromkeys(("HOME", "TMPDIR", "XDG_CACHE_HOME"), str(elsewhere)))
    del env["ORT_DISABLE_TELEMETRY"]  # The tests' own, from importing the package.
    program = "import voicecaller, onnxruntime"
    subprocess.run([sys.executable, "-c", program], env=env, check=True)
    assert not list(elsewhere.iterdir())


def test_a_program_that_calls_main_with_its_own_buffer_gets_the_transcript(tmp_path):
    program = (
        "import contextlib, io, sys; from voicecaller.cli import main\n"
        "with contextlib.redirect_stdout(io.StringIO()) as kept: main(sys.argv[1:])\n"
        "print(kept.getvalue().upper())"
    )
    command = [sys.executable, "-c", program, "play", *OPTIONS]
    done = subprocess.run(
        command, input="start\n", env=environment(tmp_path), capture_output=True, text=True
    )
    assert "PLAYING FOR ONE LINE" in done.stdout
    assert not done.stderr
