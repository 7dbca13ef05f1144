"""Never lose a round: the store, the settings file and the history."""

import errno
import json
import os
import shutil
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from testkit.table import Game
from voicecaller.cli import main
from voicecaller.errors import UserError
from voicecaller.files.rounds import read_round, round_files
from voicecaller.files.settings import SettingsFile
from voicecaller.game.settings import Settings
from voicecaller.hosting.store import DiskStore

SAMPLES = Path(__file__).parents[1] / "samples"
OPTIONS = "--pace manual --draws 1,16,31,46,61"
FIVE_CALLS = "start / next / next / next / next"
WIN = "bingo / 1 16 31 46 61"


@contextmanager
def evening(home, options=OPTIONS):
    with closing(DiskStore(home)) as store:
        yield Game(options, store).finish_speaking()


@pytest.fixture
def history(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("VOICECALLER_HOME", str(tmp_path))

    def printed(*options):
        assert main(["history", *options]) == 0
        out = capsys.readouterr().out
        return [json.loads(line) for line in out.splitlines()] if options else out

    return printed


def test_a_ball_is_on_disk_before_it_is_announced(tmp_path):
    with evening(tmp_path) as game:
        on_disk = []

        def update(t, state, events):
            if any(type(event).__name__ == "Call" for event in events):
                on_disk.append(read_round(round_files(tmp_path)[0]).round.called)

        game.update = update
        game.play("start / next")
    assert on_disk == [(1,), (1, 16)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("pause", f"{WIN} / no / no"),
        ("bingo", "1 16 31 46 61 / no / no"),
        ("bingo / one sixteen", "31 46 61 / no / no"),
        ("bingo / 1 16 31 46 62", "no, 61 / no / no"),
        ("bingo / 1 16 46 61 / quit / yes", "yes / no / no"),
        ("bingo / host ruling / yes", "1 16 31 46 61 / no / no"),
        (f"{WIN} / no", "no / no"),
    ],
)
def test_an_unfinished_round_is_offered_and_goes_on(tmp_path, history, before, after):
    with evening(tmp_path) as game:
        game.play(f"{FIVE_CALLS} / {before}")
    with evening(tmp_path, "") as game:
        assert "less than a minute ago" in game.said
        assert "The last call was O 61" in game.said
        assert not game.play("silence 300").calls
        assert game.play(f"resume / {after}").winners == [["winner 1"]]
    (round_,) = history("--json")
    assert (round_["balls"], round_["status"]) == ([1, 16, 31, 46, 61], "closed")


def test_a_resumed_round_keeps_its_game_and_its_corrections(tmp_path, history):
    with evening(tmp_path, "--game 90 --cage") as game:
        game.play("start / ball 5 / ball 88 / correction 80")
    with evening(tmp_path, "") as game:
        game.play("resume / ball 90")
    (round_,) = history("--json")
    assert (round_["balls"], round_["status"]) == ([5, 80, 90], "unfinished")
    assert round_["corrections"] == [{"wrong": 88, "ball": 80}]
    assert "88 was corrected to 80" in history()


def test_start_skips_the_offer_and_the_old_round_stays_in_the_history(tmp_path, history):
    for script in (FIVE_CALLS, "start"):
        with evening(tmp_path) as game:
            game.play(script)
    found = [(len(round_["balls"]), round_["status"]) for round_ in history("--json")]
    assert found == [(5, "abandoned"), (1, "unfinished")]


def test_a_checked_win_stands_when_start_skips_the_offer(tmp_path, history):
    for script in (f"{FIVE_CALLS} / {WIN}", "start"):
        with evening(tmp_path) as game:
            game.play(script)
    assert [round_["winners"] for round_ in history("--json")] == [["winner 1"], []]


def test_winners_and_the_best_score_outlast_the_evening(tmp_path):
    with evening(tmp_path, "--game race --seed 3") as game:
        score = game.play("automatic").all("closed")[0]["score"]
    with evening(tmp_path, f"{OPTIONS} --players Ann,Bob") as game:
        game.play(f"{FIVE_CALLS} / {WIN} / Bob / no / no")
    with evening(tmp_path, "--game race") as game:
        assert "the winner was Bob" in game.play("who won").said
        assert f"best score is {score}" in game.play("status").said


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: b"",
        lambda data: bytes(len(data)),
        lambda data: b"[]",
        lambda data: data.replace(b'"called":[1,', b'"called":[16,'),
    ],
)
def test_a_damaged_save_is_set_aside_and_reported(tmp_path, damage):
    kept = []
    for _ in range(2):
        with evening(tmp_path) as game:
            game.play(FIVE_CALLS)
        (path,) = round_files(tmp_path)
        kept.append(damage(path.read_bytes()))
        path.write_bytes(kept[-1])
        with closing(DiskStore(tmp_path)) as store:
            assert "damaged" in store.problems[0]
            assert not store.unfinished
    assert [path.read_bytes() for path in sorted((tmp_path / "rounds").iterdir())] == kept


def test_a_save_from_a_newer_version_is_left_alone(tmp_path):
    newer = tmp_path / "rounds" / "000001.json"
    newer.parent.mkdir()
    newer.write_text('{"version": 99}')
    with closing(DiskStore(tmp_path)) as store:
        assert "newer" in store.problems[0]
        Game(OPTIONS, store).play("start")
    assert (newer.read_text(), len(round_files(tmp_path))) == ('{"version": 99}', 2)


def test_a_full_disk_is_announced_and_play_goes_on(tmp_path, history, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with evening(tmp_path) as game:
        game.play("start")
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", no_space)
            said = game.play("next / next").said
        assert (said.count("The disk is full"), game.calls) == (1, [1, 16, 31])
        assert history("--json")[0]["balls"] == [1]
        assert "being saved again" in game.play("next").said
    assert history("--json")[0]["balls"] == [1, 16, 31, 46]


def test_a_second_caller_is_refused(tmp_path):
    with evening(tmp_path), pytest.raises(UserError, match="already running"):
        DiskStore(tmp_path)


def test_a_setting_changed_by_voice_is_kept_but_a_flag_is_not(tmp_path):
    file = SettingsFile(tmp_path)
    file.path.write_text("# Our table\r\nSpeech-Rate = 85  # For the far end\r\n", "utf-8-sig")
    with evening(tmp_path, "--pace 3") as game:
        game.play("louder / chime on / speak faster")
    assert file.load() == Settings(volume=9, chime=True, speech_rate=115)
    assert "# For the far end" in file.path.read_text()


def test_a_bad_setting_is_reported_and_the_rest_are_used(tmp_path):
    file = SettingsFile(tmp_path)
    file.path.write_text('pace = 600\nvolume = 3\ncolour = "red"\n')
    assert file.load() == Settings(volume=3)
    assert ["bad pace" in file.problems[0], "colour" in file.problems[1]] == [True, True]


def test_a_damaged_settings_file_is_never_overwritten(tmp_path):
    file = SettingsFile(tmp_path)
    file.path.write_text("pace = = 5")
    assert (file.load(), "damaged" in file.problems[0]) == (Settings(), True)
    file.save({"pace": 4})
    assert file.load().pace == 4
    assert (tmp_path / "settings.toml.damaged-1").read_text() == "pace = = 5"


def test_the_stored_samples_of_version_1_still_open(tmp_path, history):
    shutil.copytree(SAMPLES / "home-1", tmp_path, dirs_exist_ok=True)
    file = SettingsFile(tmp_path)
    assert file.load() == Settings(pace=5, chime=True, players=("Ann", "Zoë"))
    assert not file.problems
    found = [(round_["game"], round_["status"], round_["winners"]) for round_ in history("--json")]
    assert found == [
        ("race", "closed", ["player"]),
        ("75", "closed", ["Zoë"]),
        ("75", "unfinished", []),
    ]
    assert "Zoë (by the host's ruling)" in history()
    with evening(tmp_path, "") as game:
        assert game.play("resume / 31 46 61").verdicts == [(True, [])]


def test_a_round_and_kept_cards_of_version_2_go_on_from_mid_claim(tmp_path, history):
    shutil.copytree(SAMPLES / "home-2-mid-claim", tmp_path, dirs_exist_ok=True)
    with closing(DiskStore(tmp_path)) as store:
        game = Game("", store, settings=SettingsFile(tmp_path).load())
        assert not store.problems
        assert [(c.player, c.hosts) for c in game.state.deck.kept] == [(None, True), ("Ann", False)]
        assert game.play("resume / have I got 17").said.endswith("Yes, 17 is on your card.")
        assert "Now Bob's claim" in game.play("free 56 71 / Ann").said
        game.play("never mind / no / no")
    (saved,) = history("--json")
    assert [(stage["pattern"], stage["winners"]) for stage in saved["stages"]] == [
        ("line", ["Ann"]),
        ("two-lines", ["Ann"]),
    ]
    assert (len(saved["balls"]), saved["corrections"]) == (14, [{"wrong": 47, "ball": 46}])


def test_a_round_of_version_3_plays_on_with_its_people(tmp_path, history):
    shutil.copytree(SAMPLES / "home-3", tmp_path, dirs_exist_ok=True)
    with closing(DiskStore(tmp_path)) as store:
        game = Game("", store, settings=SettingsFile(tmp_path).load()).play("resume")
        said = game.play("who hasn't won yet").said
    assert said == "2 more winners to go. Still to win: Bob and Grace."
    assert (game.state.away, game.state.round.winners_wanted) == (("Cy",), 3)
    assert history("--json")[0]["late_miscalls"][0]["stands"] is True
