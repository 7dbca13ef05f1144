"""Stored data keeps opening. These need the speech model."""

import shutil

from testkit.caller import json_lines, only, run
from tests.promises.release import FOLDER, SAMPLES, without_speech
from tests.promises.released_part import released_events


def test_an_evening_of_version_1_replays_as_it_was_played(tmp_path):
    replay = run(tmp_path, "replay", FOLDER / "evening.flac", "--json")
    assert replay.returncode == 0, replay.stderr
    live = without_speech((FOLDER / "evening.printed.jsonl").read_text())
    assert released_events(without_speech(replay.stdout), live) == live


def test_a_round_of_version_1_saved_in_mid_claim_goes_on_with_its_cards(tmp_path):
    home = shutil.copytree(SAMPLES / "home-1-mid-claim", tmp_path / "home")
    events = json_lines(home, "play", typed="resume\ncard 1\n")
    assert [(event["valid"], event["card"]) for event in only(events, "verdict")] == [(True, "1")]
    (saved,) = json_lines(home, "history")
    assert saved["balls"] == [1, 29, 43, 48, 75]
