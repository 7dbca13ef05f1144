"""A 75-ball round, apart from its claims."""

from itertools import pairwise

import pytest

from testkit.table import Game, after_calls
from voicecaller.game.inputs import Moment, Tick, Typed
from voicecaller.game.machine.controller import step
from voicecaller.phrases.commands import ClaimBegun, ClaimUnclear, Command, Intent, Overheard
from voicecaller.rules.dealer import Dealer
from voicecaller.rules.layouts import DEFAULT

LINE = [1, 16, 31, 46, 61]


def test_nothing_is_drawn_before_start():
    assert Game().play("next / silence 120").calls == []


def test_the_pattern_and_house_rules_come_before_the_first_ball():
    game = Game("--pattern corners --draws 22").play("start")
    first_call = game.events.index(game.all("call")[0])
    before = " ".join(event.get("text", "") for event in game.events[:first_call])
    for fact in ("four corners", "free square", "until the round closes"):
        assert fact in before
    assert game.said.endswith("I, 22. I, two two.")


def test_a_practice_call_draws_nothing():
    game = Game("--draws 22").play("practice call")
    assert "I, 22" in game.said
    assert game.calls == []
    assert game.play("start").calls == [22]


def test_every_ball_is_drawn_once_and_then_no_draw_is_invented():
    game = Game("--pace 1").play("start / silence 600 / next / resume")
    assert sorted(game.calls) == list(range(1, 76))
    assert "must be wrong" in game.said
    assert game.play("bingo / 1 16 31 46 61").verdicts == [(True, [])]


def test_only_a_seed_makes_the_draw_repeat():
    assert Dealer(7)(DEFAULT, 1) == Dealer(7)(DEFAULT, 1) != Dealer(7)(DEFAULT, 2)
    assert Dealer()(DEFAULT, 1) != Dealer()(DEFAULT, 1)


@pytest.mark.parametrize("pace", [1, 8, 60])
def test_the_pause_starts_when_the_speech_ends(pace):
    game = Game(f"--pace {pace} --draws 21,22").play(f"start / silence {pace + 1}")
    first, second = game.all("call")
    assert second["t"] - first["t"] == pytest.approx(6 * 0.42 + pace, abs=0.03)


def test_talk_delays_a_ball_but_cannot_stall_the_game():
    game = Game("--pace 8").play("start")

    def draws(quiet, talking):
        moment = Moment(100, quiet, talking=talking)
        return bool(step(game.state, game.loop.table, moment, Tick())[1])

    assert [draws(8, False), draws(8, True), draws(13, True), draws(15, True)] == [1, 0, 0, 1]


def test_two_people_saying_next_together_draw_one_ball():
    game = after_calls([5])
    game.hear(Typed("next")).wait(0.6).hear(Typed("next")).wait(30)
    assert len(game.calls) == 2
    assert len(game.play("next, next!").calls) == 3


def test_a_next_said_over_a_call_waits_for_it_to_be_played():
    game = after_calls([5]).hear(Typed("next")).wait(1.6).hear(Typed("next"))
    assert len(game.calls) == 2
    assert len(game.wait(5).calls) == 3


@pytest.mark.parametrize("word", ["pause", "Stop!", "wait", "hold on"])
def test_a_pause_holds_the_draw_and_gives_reminders(word):
    game = Game("--pace 2").play("start").play(f"{word} / next / silence 600")
    assert len(game.calls) == 1
    assert 4 <= game.said.count("Paused") <= 6
    assert len(game.play("carry on / silence 3").calls) == 2
    assert game.order("hold", "resume") == ["hold", "resume"]


def test_a_call_that_was_cut_off_counts_and_is_spoken_again():
    game = after_calls([5, 9], "--draws 5,9,42").hear(Typed("next")).wait(0.3).hear(Typed("stop"))
    assert game.loop.narrator.saying.startswith("Paused")
    assert "N 42" in game.play("resume").said
    assert game.calls == [5, 9, 42]


def test_repeat_gives_the_call_again_and_restarts_the_pause():
    game = Game("--draws 22").play("start / silence 6").play("say that again / silence 7")
    assert game.said == "I, 22. I, two two."
    assert game.calls == [22]


def test_correction_restates_the_true_call_and_never_changes_the_draw():
    game = after_calls([5, 22]).play("correction")
    assert "I 22" in game.said
    assert "uncover" in game.said
    assert game.order("hold", "resume") == ["hold", "resume"]
    assert game.play("42").said == "N 42 has not been called."
    assert "B 5 has been called" in game.play("correction five").said
    assert game.state.round.called == (5, 22)


def test_numbers_muttered_during_the_draw_do_nothing():
    game = after_calls(LINE).play("correction / silence 11")
    heard = len(game.all("heard"))
    game.play("42 / B 7 / I love bingo / I nearly had bingo / see you next week / yes / me too")
    assert (game.said, len(game.all("heard"))) == ("", heard)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Has 16 been called?", "I 16 has been called"),
        ("has forty two been called", "N 42 has not been called"),
        ("was 99 called", "no ball 99"),
        ("last five", "I 16, N 31, G 46, O 61 and B 2."),
        ("status", "one line, with 6 balls called. The last call was B 2."),
        ("read the record", "Under B: 1, 2. Under I: 16."),
        ("repeat / what did you hear", "I heard: repeat."),
        ("lovely tea / what did you hear", "lovely tea. That was not a command"),
        ("play four corners", "between rounds"),
    ],
)
def test_questions_are_answered(question, answer):
    assert answer in after_calls([*LINE, 2]).play(question).said


def test_a_long_list_can_be_interrupted():
    game = after_calls(range(1, 60)).hear(Typed("read the record")).wait(5)
    assert game.hear(Typed("stop")).finish_speaking().said.startswith("Paused")


def test_the_pace_is_asked_about_once():
    game = Game("--pace 5").play("start / silence 16")
    assert "faster, or slower" in game.play("no").said
    game.play("silence 200 / new round / yes / start / silence 60")
    assert sum("pace suit" in event["text"] for event in game.all("say")) == 1


@pytest.mark.parametrize(
    ("command", "setting", "value", "answer"),
    [
        ("faster", "pace", 6, "6 seconds"),
        ("slow down", "pace", 10, "10 seconds"),
        ("pace twelve seconds", "pace", 12, "12 seconds"),
        ("pace 61", "pace", 8, "from 1 to 60"),
        ("pace 1 / faster", "pace", 1, "1 second."),
        ("manual", "pace", "manual", "Say next"),
        ("louder", "volume", 9, "Volume 9"),
        ("speak slower", "speech_rate", 85, "85 per cent"),
        ("double calls off / repeat", "double_calls", False, "off. I, 22."),
        ("chime on", "chime", True, "Chime on"),
    ],
)
def test_a_changed_setting_is_said(command, setting, value, answer):
    game = Game("--draws 22").play("start").play(command)
    assert getattr(game.state.settings, setting) == value
    assert answer in game.said


def test_a_new_pace_takes_effect():
    game = Game("--pace 30").play("start / pace 2 / silence 40")
    assert max(b["t"] - a["t"] for a, b in pairwise(game.all("call")[1:])) < 5


def test_a_hold_that_proves_false_releases_itself_and_finishes_the_call():
    game = after_calls(LINE, "--draws 1,16,31,46,61,42").hear(Typed("next")).wait(0.5)
    game.hear(ClaimBegun())
    assert (game.state.held, game.loop.narrator.saying) == ("claim", None)
    assert game.wait(0.5).hear(Overheard("bring it over")).said == "N, 42. N, four two."
    assert game.order("hold", "resume") == ["hold", "resume"]


def test_a_hold_that_proves_true_is_reported_once_and_restates_the_cut_call():
    game = after_calls(LINE, "--draws 1,16,31,46,61,42").hear(Typed("next")).wait(0.5)
    game.hear(ClaimBegun()).wait(0.5).hear(Command(Intent.CLAIM, "bingo")).finish_speaking()
    assert game.order("hold", "resume") == ["hold"]
    assert "The last call was N 42" in game.said


def test_a_hold_ends_even_if_the_listener_never_decides():
    game = after_calls(LINE).hear(ClaimBegun()).wait(45)
    assert game.order("hold", "resume") == ["hold", "resume"]


@pytest.mark.parametrize(("answer", "held"), [("yes", "claim"), ("no", None), ("silence 11", None)])
def test_an_unclear_shout_is_asked_about(answer, held):
    game = after_calls(LINE).hear(ClaimBegun()).hear(ClaimUnclear())
    assert game.said == "Did someone claim a win?"
    assert game.play(answer).state.held == held
