"""The second language, clips and pauses, on a script's clock."""

from unittest.mock import Mock

import pytest

from testkit.table import Game, after_calls
from voicecaller.game.events import Call, Said, Say, Weight
from voicecaller.game.inputs import Typed
from voicecaller.hosting.simulated_output import SECONDS_PER_CLIP, SECONDS_PER_WORD
from voicecaller.rules.layouts import themed_layout
from voicecaller.rules.themes import Item, Theme
from voicecaller.terminal.big import BigView
from voicecaller.terminal.lines import PlainLines


def in_a_second_language(game):
    return [(each["language"], each["text"]) for each in game.all("say") if "language" in each]


@pytest.mark.parametrize(
    ("game", "calls"), [("75", ["B, 12", "I, 22"]), ("90", ["12", "22"]), ("race", ["12", "22"])]
)
def test_each_call_and_its_repetition_is_also_in_the_second_language(game, calls):
    played = after_calls([12, 22], f"--game {game} --also-in ES").play("repeat")
    assert in_a_second_language(played) == [("es", call) for call in (*calls, calls[-1])]
    assert played.calls == [12, 22]


def test_the_pace_counts_from_the_end_of_the_second_language():
    game = Game("--game 90 --pace 2 --draws 7,8 --also-in fr").play("start / silence 8")
    french = next(each for each in game.all("say") if "language" in each)
    assert game.all("call")[1]["t"] - french["t"] == pytest.approx(2 + SECONDS_PER_WORD)


def test_a_call_that_a_pause_cut_off_is_given_again_in_both_languages():
    game = after_calls([7], "--also-in de --draws 7,8").hear(Typed("next")).hear(Typed("pause"))
    assert in_a_second_language(game.finish_speaking()) == [("de", "B, 7")]
    assert in_a_second_language(game.play("resume"))[1:] == [("de", "B, 8")]


@pytest.mark.parametrize(("code", "name"), [("es-mx", "Spanish"), ("zz", "zz")])
def test_a_language_with_no_voice_is_named_once_and_play_goes_on(monkeypatch, code, name):
    monkeypatch.setattr("voicecaller.hosting.loop.has_voice", lambda language: False)
    game = after_calls([7, 8], f"--also-in {code}")
    assert [each["text"] for each in game.all("say") if "no voice" in each["text"]] == [
        f"There is no voice for {name} on this computer, so I cannot call in it."
    ]
    assert (game.calls, in_a_second_language(game)) == ([7, 8], [])


def test_a_language_asked_for_by_voice_is_promised_only_if_it_has_a_voice():
    game = after_calls([7], "--draws 7,8,9").play("say the numbers in Spanish too / next")
    game.loop.has_voice = lambda language: language != "pl"
    game.play("say the numbers in Polish too")
    assert game.said.startswith("There is no voice for Polish")
    assert game.said.count("Polish") == 1
    assert [each["value"] for each in game.all("changed")] == ["es"]
    assert in_a_second_language(game.play("next"))[-2:] == [("es", "B, 8"), ("es", "B, 9")]


def test_the_transcript_names_the_language(capsys):
    game = after_calls([7], "--also-in es --no-double-calls")
    game.loop._watchers = [PlainLines()]
    game.play("repeat")
    assert "B, 7.\nIn Spanish: B, 7\n" in capsys.readouterr().out


def test_the_big_view_keeps_a_call_beside_its_second_language(capsys):
    game = after_calls([7], "--also-in es --no-double-calls")
    game.loop._watchers = [BigView()]
    game.play("repeat")
    assert "B, 7. In Spanish: B, 7" in capsys.readouterr().out


def calling(**hints):
    """A themed call is being made, at a table where a claim is possible."""
    items = (Item("Kettle", **hints), *(Item(letter) for letter in "abcdefgh"))
    line = Say("call", themed_layout(Theme("test", items, 3)).name, {"ball": 1}, Weight.CALL)
    game = after_calls([1, 16, 31, 46, 61])
    game.loop.narrator.add(line, game.state.settings)
    return game


@pytest.mark.parametrize(
    ("hints", "text", "seconds"),
    [
        ({"clue": "It boils."}, "It boils.", 2 * SECONDS_PER_WORD + 6),
        ({"clip": "tune.mp3"}, "Listen to this one.", SECONDS_PER_CLIP + 3),
    ],
)
def test_a_clue_or_a_clip_comes_first_with_time_to_guess(hints, text, seconds):
    hint, name = calling(**hints).finish_speaking().all("say")[-2:]
    assert (hint["text"], name["text"]) == (text, "Kettle. Kettle.")
    assert name["t"] - hint["t"] == pytest.approx(seconds)


@pytest.mark.parametrize("hints", [{"clue": "It boils."}, {"clip": "tune.mp3"}])
def test_a_claim_cuts_a_clip_or_a_pause_short(hints):
    game = calling(**hints).wait(3)
    assert [line.key for line in game.loop.narrator.unsaid] == ["call"]
    game.hear(Typed("bingo"))
    assert game.said.startswith("We have a claim")
    assert not any(line.key == "call" for line in game.loop.narrator.unsaid)


def test_the_big_view_shows_an_item_only_once_it_has_been_named(capsys):
    items = tuple(Item(f"Café {letter}", "Guess.") for letter in "ABCDEFGHI")
    layout = themed_layout(Theme("cafés", items, 3))
    round_ = Mock(game=layout, called=(1, 2), pattern=Mock(title="one line"))
    state, view = Mock(game=layout, round=round_, held=None), BigView()
    view.update(0, state, [Call(2, 2), Said("Guess.")])
    screen = capsys.readouterr().out
    assert ("Café A" in screen, "Café B" in screen) == (True, False)
    view.update(5, state, [Said("Café B."), Said("Next.")])
    assert capsys.readouterr().out.count("Café B") == 2  # Alone, and in the list.
