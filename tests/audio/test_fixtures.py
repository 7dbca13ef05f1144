"""Every recording in audio_fixtures/, through the real model and the real command."""

import tomllib
from itertools import groupby
from pathlib import Path

import pytest

from testkit.caller import json_lines, only

FOLDER = Path(__file__).parents[2] / "audio_fixtures"
FIXTURES = tomllib.loads((FOLDER / "fixtures.toml").read_text(encoding="utf-8"))


def joined(intents):
    """A read-back may arrive in any number of pieces."""
    runs = [(intent, len(list(run))) for intent, run in groupby(intents)]
    return [(intent, 1 if intent == "numbers" else count) for intent, count in runs]


def test_every_recording_is_described_and_they_stay_small():
    assert {path.stem for path in FOLDER.glob("*.ogg")} == set(FIXTURES)
    assert sum(path.stat().st_size for path in FOLDER.glob("*.ogg")) < 10_000_000


@pytest.mark.parametrize("name", FIXTURES)
def test_recording(name, tmp_path):
    expected = FIXTURES[name]
    options = expected["options"].split()
    events = json_lines(tmp_path, "replay", FOLDER / f"{name}.ogg", *options)
    calls = [event["ball"] for event in only(events, "call")]
    timed = "--pace" in options and "manual" not in options
    assert joined(event["intent"] for event in only(events, "heard")) == joined(expected["intents"])
    assert (calls[: len(expected["calls"])] if timed else calls) == expected["calls"]
    assert [[e["valid"], e["uncalled"]] for e in only(events, "verdict")] == expected["verdicts"]
    assert [event["winners"] for event in only(events, "closed")] == expected["winners"]
    corrected = [[event["wrong"], event["ball"]] for event in only(events, "corrected")]
    assert corrected == expected.get("corrected", [])
    assert not list(tmp_path.iterdir())
