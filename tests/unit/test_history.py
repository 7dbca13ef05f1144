"""The history: its list, its table of winners, and its people."""

import csv
import json
from datetime import UTC, datetime, timedelta

import pytest

from voicecaller.cli import main
from voicecaller.files.rounds import SavedRound, next_round_file, write_round
from voicecaller.game.round import LateMiscall, Result, Round, Win
from voicecaller.rules.patterns import STANDARD

LATE = datetime(2026, 12, 24, 23, 30, tzinfo=UTC)


def result(pattern, *names, **more):
    wins = [Win(name=name) for name in names]
    return Result(pattern=pattern.name, title=pattern.title, calls=9, wins=wins, **more)


def save(home, hours, game, prize, *winners, **more):
    """`winners` has the names of each stage that was won."""
    stages = tuple(pattern for pattern in STANDARD if pattern.game == game)
    results = tuple(
        result(stage, *names, stage=at, prize=prize)
        for at, (stage, names) in enumerate(zip(stages, winners, strict=False))
    )
    fields = {"game_name": game, "cage": True, "stages": stages, "prize": prize, "results": results}
    round_ = Round(**fields | more)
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


LINE, TWO_LINES, HOUSE = (pattern for pattern in STANDARD if pattern.game == "90")


def test_each_winner_has_only_the_prize_that_she_won(history, tmp_path):
    results = (
        result(LINE, "Ann", prize="£5"),
        result(LINE, "Bob", prize="£5", rank=2),
        result(TWO_LINES, "Cy", stage=1),
        result(HOUSE, "Di", stage=2, prize="the hamper", jackpot=True),
    )
    save(tmp_path, 40, "90", None, results=results)
    assert [row[2:] for row in csv.reader(history("--csv").splitlines())][1:] == [
        ["one line", "£5", "Ann"],
        ["one line (place 2)", "£5", "Bob"],
        ["two lines", "", "Cy"],
        ["a full house", "the hamper", "Di"],
    ]
    assert "Won one line, in place 2, after 9 balls: Bob. Prize: £5." in history()
    assert "Di. Jackpot: the hamper." in history()
    stages = json.loads(history("--json").splitlines()[-1])["stages"]
    assert [(stage["place"], stage["prize"]) for stage in stages[1:3]] == [(2, "£5"), (1, None)]


def test_a_miscall_after_closing_keeps_both_facts(history, tmp_path):
    miscall = LateMiscall(wrong=12, ball=21, result=0, wins=[Win(name="Ann")], stands=False)
    save(tmp_path, 40, "90", "gin", [], late_miscalls=[miscall])
    assert "The win of Ann, for one line, rested on it. The host took it away." in history()
    assert json.loads(history("--json").splitlines()[-1])["late_miscalls"] == [
        {"wrong": 12, "ball": 21, "pattern": "line", "winners": ["Ann"], "stands": False}
    ]
    assert "Ann" not in history("--csv", "--all")


def test_people_have_their_evenings_games_and_wins(history, tmp_path):
    save(tmp_path, 40, "90", None, ["bob", "Bob"], ["Bob"], present=["Bob", "Eve"])
    save(tmp_path, 41, "75", None, called=[4], wins=[Win(name="Bob")], present=["Bob", "Eve"])
    save(tmp_path, 41, "75", None, present=["Bob", "Eve"])  # No ball was called.
    people = map(json.loads, history("--people", "--json").splitlines())
    assert [(each["name"], each["evenings"], each["games"], each["wins"]) for each in people] == [
        ("@Al", 1, 1, 1),
        ("Bob", 2, 3, 4),
        ("Eve", 1, 2, 0),
        ("Morning", 1, 1, 1),
        ("Zoë", 1, 1, 1),
    ]
    assert "Eve: 1 evening, 2 games, 0 wins." in history("--people")
    assert "Wrote 5 players" in history("--people", "--csv", tmp_path / "people.csv")
    assert (tmp_path / "people.csv").read_text("utf-8-sig").splitlines()[:2] == [
        "name,evenings,games,wins,last_played",
        "'@Al,1,1,1,2026-12-25",
    ]
