"""Stored data keeps opening. The recordings need the speech models."""

import json
import shutil

import pytest

from testkit.caller import NO_MODELS, json_lines, only, run
from tests.promises.release import SAMPLES, without_speech
from tests.promises.released_part import released_events

EVENINGS = ["release-1/evening", "release-1/timed", "release-1/resumed", "release-2/evening"]


def call_times(lines):
    return [event["t"] for event in only(map(json.loads, lines.splitlines()), "call")]


@pytest.mark.parametrize("name", EVENINGS)
def test_an_evening_replays_as_it_was_played(tmp_path, name):
    replay = run(tmp_path, "replay", SAMPLES / f"{name}.flac", "--json")
    assert replay.returncode == 0, replay.stderr
    printed = (SAMPLES / f"{name}.printed.jsonl").read_text()
    live = without_speech(printed)
    assert released_events(without_speech(replay.stdout), live) == live
    # The balls keep in step with the recording, however the caller now words things.
    assert call_times(replay.stdout) == pytest.approx(call_times(printed), abs=0.3)


def test_a_case_that_was_cut_still_passes(tmp_path):
    result = run(tmp_path, "check", SAMPLES / "release-2/read-back.toml")
    assert result.returncode == 0, result.stdout + result.stderr


def test_a_round_of_version_1_saved_in_mid_claim_goes_on_with_its_cards(tmp_path):
    home = shutil.copytree(SAMPLES / "home-1-mid-claim", tmp_path / "home")
    events = json_lines(home, "play", *NO_MODELS, typed="resume\ncard 1\n")
    assert [(event["valid"], event["card"]) for event in only(events, "verdict")] == [(True, "1")]
    (saved,) = json_lines(home, "history")
    assert saved["balls"] == [1, 29, 43, 48, 75]
