"""The winners' table."""

import csv
import json
from datetime import UTC, datetime, timedelta

import pytest

from voicecaller.cli import main
from voicecaller.files.rounds import SavedRound, next_round_file, write_round
from voicecaller.game.round import Result, Round, Win
from voicecaller.rules.patterns import STANDARD

LATE = datetime(2026, 12, 24, 23, 30, tzinfo=UTC)


def save(home, hours, game, prize, *winners):
    """`winners` has the names of each stage that was won."""
    stages = tuple(pattern for pattern in STANDARD if pattern.game == game)
    results = tuple(
        Result(pattern=stage.name, title=stage.title, calls=9, wins=[Win(name=n) for n in names])
        for stage, names in zip(stages, winners, strict=False)
    )
    round_ = Round(game_name=game, cage=True, stages=stages, prize=prize, results=results)
    started = LATE + timedelta(hours=hours)
    write_round(next_round_file(home), SavedRound(started=started, saved=started, round=round_))


@pytest.fixture
def history(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("VOICECALLER_HOME", str(tmp_path))
    save(tmp_path, -9, "75", None, ["Morning"])
    save(tmp_path, 0, "30", "=1+1", ["Zoë", "Bob"])
    save(tmp_path, 1, "90", "gin; \x1b[31mlarge", ["@Al"], [None])
    save(tmp_path, 20, "75", "nobody won this")

    def run(*arguments, status=0):
        assert main(["history", *map(str, arguments)]) == status
        return capsys.readouterr()[bool(status)]

    return run


def test_the_last_evenings_winners_stay_text(history, tmp_path):
    out = tmp_path / "winners.csv"
    assert json.loads(history("--csv", out, "--json")) == {"file": str(out), "count": 3}
    assert list(csv.reader(out.read_text("utf-8-sig").splitlines())) == [
        ["date", "game", "pattern", "prize", "winners"],
        ["2026-12-24", "30-ball", "a full card", "'=1+1", "Zoë, Bob"],
        ["2026-12-25", "90-ball", "one line", "gin; large", "'@Al"],
        ["2026-12-25", "90-ball", "two lines", "gin; large", "winner 1"],
    ]
    assert history("--csv").encode() == out.read_bytes()
    assert "Morning" in history("--csv", "--all")


def test_the_list_has_prizes_and_no_escape_codes(history):
    text = history()
    assert "30-ball, a full card" in text
    assert "Prize: gin; large." in text
    assert json.loads(history("--json").splitlines()[1])["prize"] == "=1+1"


@pytest.mark.parametrize(("arguments", "cause"), [("--json", "name of a file"), ("a.pdf", ".csv")])
def test_a_mistake_is_named(history, arguments, cause):
    assert cause in history("--csv", arguments, status=2)
