"""`voicecaller cut`, and the manual's walk-through."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

import voicecaller
from testkit.caller import environment
from testkit.echo_scenes import flite
from testkit.rooms import at_level, pink_noise
from voicecaller.audio import RATE
from voicecaller.cli import main

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/testing.md").read_text(encoding="utf-8")
EVENING_FILES = ("evening.flac", "evening.played.flac", "evening.jsonl")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    for name in EVENING_FILES:
        shutil.copy(ROOT / "tests/samples/release-1" / name, tmp_path)
    for name, value in environment(tmp_path / "home").items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


def test_the_manuals_walk_through(run):
    _record, explain, cut, check = re.findall(r"^   voicecaller (.*)", MANUAL, re.MULTILINE)
    assert re.search(r'^31\.\d to 32\.\d s: Accepted "card seven"', run(explain)[1], re.MULTILINE)
    assert run(cut)[0] == 0
    for name in EVENING_FILES:
        Path(name).unlink()

    cases = Path("cases/card-seven.toml")
    draft = cases.read_text()
    assert "expects nothing" in run(check)[2]
    cases.write_text(draft.replace("# verdicts", "verdicts"))
    assert run(check)[0] == 0
    cases.write_text(draft + "verdicts = []\n")
    assert run(check)[0] == 1

    (example,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    Path("test_example.py").write_text(example)
    result = subprocess.run([sys.executable, "-m", "pytest"], capture_output=True, text=True)
    assert "1 passed" in result.stdout, result.stdout


def test_nothing_in_the_lead_in_is_obeyed_or_explained(run):
    """The evening has "next ball" at 17 s, "next" typed at 20 and 23 s, and "bingo" at 26 s."""
    code, out, _ = run("cut evening.flac --from 22 --to 28 --out a.b.wav --json")
    report = json.loads(out)
    assert (code, report["faithful"], report["files"][0]) == (0, True, "a.b.wav")
    assert (report["results"]["intents"], report["results"]["calls"]) == (["next", "claim"], [61])
    assert min(event.t for event in voicecaller.replay("a.b.wav", explain=True)) > 10


def test_a_timed_draw_keeps_its_timing(run):
    evening = ROOT / "tests/samples/release-1/timed.flac"
    assert run(f"cut '{evening}' --from 14 --to 22 --lead-in 2 --out timed")[0] == 0
    calls = [event for event in voicecaller.replay("timed.flac") if event.event == "call"]
    assert [call.ball for call in calls] == [47, 46, 20]
    assert [call.t + 12 for call in calls] == pytest.approx([17.46, 19.48, 21.48], abs=0.1)


def test_an_ordinary_recording_is_cut_with_the_options_of_its_replay(run):
    lines = [np.pad(at_level(flite(line, "rms"), -24), (RATE, 0)) for line in ("start", "repeat")]
    sound = np.concatenate([lines[0], np.zeros(14 * RATE), lines[1], np.zeros(2 * RATE)])
    soundfile.write(
        "phone.ogg", sound + pink_noise(len(sound), np.random.default_rng(0)) / 2000, RATE
    )
    options = "--game 90 --pace manual --draws 42 --players Ann,Bob"
    code, out, _ = run(f"cut phone.ogg --from 16 --to 20 --lead-in 2 --out a {options}")
    assert (code, "goes otherwise" in out, "people's names: Ann, Bob." in out) == (0, False, True)
    Path("phone.ogg").unlink()
    with Path("a.toml").open("a") as cases:
        cases.write('intents = ["repeat"]\nsays = "42"\n')
    assert run("check a.toml")[0] == 0


def test_a_case_that_goes_otherwise_is_reported(run):
    """With no lead-in, only the end of "card seven" is left."""
    assert "goes otherwise" in run("cut evening.flac --from 32.2 --to 34 --lead-in 0 --out a")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("evening.txt --from 1 --to 2 --out a", "is a script"),
        ("gone.m4a --from 1 --to 2 --out a", "gone.m4a"),
        ("evening.flac --from soon --to 2 --out a", "M:SS"),
        ("evening.flac --from 5 --to 2 --out a", "later than 5"),
        ("evening.flac --from 1:00 --to 1:10 --out a", "past the end"),
        ("evening.flac --from 0 --to 1:00:00 --out a", "10 minutes"),
        ("evening.flac --from 1 --to 2 --out evening", "exists already"),
        ("evening.flac --from 1 --to 2 --out evening.flac/a", "Cannot write"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(run, tmp_path, arguments, cause):
    code, out, err = run(f"cut {arguments}")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert {path.name for path in tmp_path.iterdir()} == set(EVENING_FILES)
