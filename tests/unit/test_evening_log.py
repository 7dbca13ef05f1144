"""The log of a recorded evening: what it keeps of the game, and what it refuses."""

import json
from pathlib import Path

import pytest

import voicecaller
from testkit.table import Game
from voicecaller.errors import UserError
from voicecaller.files.evenings import Entry, Header, read_log
from voicecaller.hosting.playback import apply
from voicecaller.phrases.commands import Command, Intent

SAMPLES = Path(__file__).parents[1] / "samples"
DRAWS = "--pace manual --seed 1 --draws 1,29,43,48,75"
FIVE = "start / next / next / next / next"
CARD = "1 29 43 48 75 / 7 18 40 60 64 / 3 20 free 57 69 / 5 28 33 50 74 / 2 19 39 51 72"


def outcomes(events):
    return [event | {"t": 0} for event in events if event["event"] != "say"]


@pytest.mark.parametrize(
    ("options", "script"),
    [
        (
            f"{DRAWS} --players Ann,Bob",
            f"{FIVE} / bingo / 1 29 43 / 48 62 / no, 75 / Bob / no / no / start / next",
        ),
        (f"{DRAWS} --cards 4821:4", f"{FIVE} / bingo / card 2 / yes / pause / resume / next"),
        ("--cage", "start / I 22 / B 7 / correction / B 8 / remove I 22 / yes / quit / no / O 70"),
        (DRAWS, f"add my card / {CARD} / yes / {FIVE} / no / no"),
        ("--pace manual --seed 1 --programme PROGRAMME", "start / new round / yes / start / next"),
    ],
)
def test_a_game_goes_on_alike_from_any_moment_that_is_cut(tmp_path, options, script):
    (tmp_path / "games.txt").write_text("30-ball; prize: fudge\nbreak\n90-ball\n")
    options, lines = options.replace("PROGRAMME", f"'{tmp_path}/games.txt'"), script.split(" / ")
    whole, moments = Game(options), []
    for line in lines:
        moments.append((len(whole.events), Header.of(whole.state, whole.loop.table, 0).line()))
        whole.play(line)
    assert not whole.all("ignored")
    for done, (seen, stored) in enumerate(moments):
        header, cut = Header.model_validate_json(stored), Game().finish_speaking()
        assert header.table() == whole.loop.table
        cut.loop.state, cut.loop.table, cut.events = header.state(), header.table(), []
        cut._modes = cut.state.modes
        assert outcomes(cut.play(" / ".join(lines[done:])).events) == outcomes(whole.events[seen:])


@pytest.mark.parametrize("late", [False, True])
def test_a_press_is_kept_with_the_question_that_it_answered(late):
    game = Game(DRAWS).play("start")
    entry = Entry(t=0, pressed=Command(Intent.PAUSE), question=game.state.question - late)
    apply(Entry.model_validate_json(entry.line()), game.loop)
    assert [event["reason"] for event in game.all("hold")] == ([] if late else ["pause"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace('"version":1', '"version":4'), "newer voicecaller"),
        (lambda text: text[:500], "damaged"),
        (lambda text: "[]\n", "damaged"),
        (lambda text: text + '{"t":NaN}\n', "damaged"),
    ],
)
def test_an_unusable_log_is_refused(tmp_path, change, cause):
    (tmp_path / "a.jsonl").write_text(change((SAMPLES / "release-1/evening.jsonl").read_text()))
    with pytest.raises(UserError, match=cause):
        read_log(tmp_path / "a.flac")


def test_the_sample_of_version_3_replays_as_it_was_played():
    """The caller's wording is free to change, and later releases may add fields."""
    printed = (SAMPLES / "recording-3/evening.printed.jsonl").read_text().splitlines()
    live = [event for event in map(json.loads, printed) if event["event"] != "say"]
    replayed = voicecaller.replay(SAMPLES / "recording-3/evening.flac", meaning_model="none")
    happened = [event.model_dump() for event in replayed if event.event != "say"]
    pairs = zip(happened, live, strict=True)
    assert [{key: now[key] for key in then} for now, then in pairs] == live
    assert sum(event.event == "say" and event.language == "es" for event in replayed) == 5


def test_a_line_that_a_kill_cut_short_is_left_out(tmp_path):
    text = (SAMPLES / "release-1/evening.jsonl").read_text()
    (tmp_path / "a.jsonl").write_text(text + '{"t":50,"ty')
    assert read_log(tmp_path / "a.flac").entries[-1].t == json.loads(text.splitlines()[-1])["t"]
