"""`voicecaller.replay` from Python, on scripts."""

import json
import subprocess
import sys
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest

import voicecaller
from voicecaller import events
from voicecaller.cli import main
from voicecaller.game.events import Report
from voicecaller.hosting.reporting import event_class


@pytest.fixture
def script(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECALLER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("VOICECALLER_MEANING_MODEL", "none")
    (tmp_path / "win.txt").write_text("start\nnext\nnext\nnext\nbingo for Bob\n1 2 61 62\nno\nno")
    return tmp_path / "win.txt"


def test_python_gets_the_command_lines_events_as_typed_values(script, capsys):
    found = voicecaller.replay(
        script,
        game=75,
        pattern="corners",
        pace="manual",
        draws=[1, 2, 61, 62],
        seed=-1,
        players=("Ann", "Bob"),
        double_calls=False,
        chime=True,
        cage=False,
        cards=None,
    )
    assert capsys.readouterr() == ("", "")
    assert [event.ball for event in found if event.event == "call"] == [1, 2, 61, 62]
    assert [event.winners for event in found if isinstance(event, events.Closed)] == [["Bob"]]
    flags = "--pattern corners --pace manual --draws 1,2,61,62 --players Ann,Bob --no-double-calls"
    main(["replay", str(script), "--json", *flags.split()])
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [event.model_dump(exclude_none=True) for event in found] == printed


def test_cards_may_come_from_several_places(script):
    script.write_text("start\nnext\nnext\nnext\nbingo\ncard 7")
    tickets = Path(__file__).parents[1] / "samples/cards-90-v1.csv"
    found = voicecaller.replay(script, cards=["5:8", tickets], pace="manual", draws=[4, 17, 60, 61])
    assert [event.card for event in found if isinstance(event, events.Verdict)] == ["7"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pase": 3}, "no option 'pase'"),
        ({"help": True}, "no option 'help'"),
        ({"pace": 0}, "--pace"),
        ({"pace": True}, "--pace"),
        ({"pace": False}, "pace .* not bool"),
        ({"cage": "yes"}, "cage .* True or False, not str"),
        ({"players": {"Ann": 1}}, "players .* not dict"),
        ({"players": b"Ann"}, "players .* not bytes"),
        ({"draws": [[1, 2]]}, "draws .* not a list that holds list"),
        ({"voice": object()}, "voice .* not object"),
        ({"draws": [76]}, "1 to 75"),
        ({"game": 12}, "--game"),
        ({"cards": Path("gone.csv")}, "gone.csv"),
    ],
)
def test_a_mistake_raises_the_one_error(script, options, cause):
    with pytest.raises(voicecaller.UserError, match=cause):
        voicecaller.replay(script, **options)


@pytest.mark.parametrize("call", [voicecaller.replay, voicecaller.hear])
def test_a_missing_file_raises_it_too(call):
    with pytest.raises(voicecaller.UserError, match="does not exist"):
        call("-gone.wav")


@pytest.mark.parametrize("call", [voicecaller.replay, voicecaller.hear])
@pytest.mark.parametrize("path", [None, 3, b"win.txt", ["win.txt"]])
def test_a_path_of_the_wrong_kind_is_named(call, path):
    with pytest.raises(voicecaller.UserError, match=f"path must be .* not {type(path).__name__}"):
        call(path)


@pytest.mark.parametrize(
    ("line", "options", "reason"),
    [
        ("what a nice cake", {}, "not like any command"),
        ("yes", {}, "no such question is open"),
        ("1 16 31", {}, "no claim is being read"),
        ("me too", {}, "no claim is being"),
        ("22", {"cage": True}, "a number alone"),
    ],
)
def test_explain_says_why_a_typed_line_was_ignored(script, capsys, line, options, reason):
    script.write_text(f"start\n{line}\n")
    found = voicecaller.replay(script, explain=True, **options)
    (why,) = [event for event in found if isinstance(event, events.Rejected)]
    assert (why.text, reason in why.reason) == (line, True)
    assert not any(event.event == "rejected" for event in voicecaller.replay(script, **options))
    main(["replay", str(script), "--explain", *(f"--{name}" for name in options)])
    assert f'Ignored the typed line "{line}": {why.reason}.' in capsys.readouterr().out


def test_the_import_loads_no_library():
    program = "import sys, voicecaller; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numpy", "pydantic", "vosk", "sounddevice", "av"} & set(loaded)
    assert (Path(voicecaller.__file__).parent / "py.typed").is_file()


@pytest.mark.parametrize("report", get_args(Report))
def test_all_that_the_game_reports_has_a_public_type(report):
    assert {field.name for field in fields(report)} <= set(event_class(report).model_fields)
    assert event_class(report) is not events.Event
