"""What lies around the rounds: the welcome, help, breaks, faults and quitting."""

from dataclasses import replace

import pytest

from testkit.table import Game, after_calls
from voicecaller.game.inputs import Faults

LINE = [1, 16, 31, 46, 61]
UNPLUGGED = Faults(("The microphone is gone. Plug it in.",))


def test_a_first_run_teaches_three_words_and_checks_the_sound():
    game = Game(first_run=True).finish_speaking()
    assert all(word in game.said for word in ("Bingo", "Repeat", "Correction", "Sound check"))
    assert "I hear you well" in game.play("bingo").said
    assert "Move the microphone" in Game(first_run=True).play("silence 16").said


def test_a_welcome_that_nobody_could_hear_is_given_again():
    game = Game().hear(UNPLUGGED)
    game.loop.deaf = True
    game.loop.begin(first_run=True)
    game.finish_speaking().loop.deaf = False
    assert "Three words" in game.hear(Faults(())).finish_speaking().said


def test_start_skips_the_sound_check():
    assert len(Game(first_run=True).play("start").calls) == 1


def test_help_says_only_what_fits_the_moment():
    game = Game("--pace manual --draws 1,16,31,46,61")
    lobby = game.play("help").said
    drawing = game.play("start / next / next / next / next").play("help").said
    reading = game.play("bingo").play("help").said
    assert ("start;" in lobby, "bingo" in lobby) == (True, False)
    assert ("bingo" in drawing, "never mind" in drawing) == (True, False)
    assert ("never mind" in reading, "faster" in reading) == (True, False)


@pytest.mark.parametrize("request_", ["resume game", "resume", "let's carry on with the game"])
def test_a_break_ignores_all_talk_until_a_request_to_go_on(request_):
    game = after_calls(LINE).play("pace 2 / take a break")
    assert game.play("bingo / next / help / quit / silence 500").said == ""
    assert 2 <= game.play("silence 2400").said.count("carry on with the game") <= 3
    assert len(game.play(f"{request_} / silence 3").calls) == 6


@pytest.mark.parametrize("answer", ["no", "never mind", "silence 20"])
def test_quitting_is_confirmed_first(answer):
    game = after_calls(LINE).play(f"bingo / 1 16 / quit / {answer} / 31 46 61")
    assert game.verdicts == [(True, [])]
    assert game.play("quit / yes").state.ended


def test_a_claim_outranks_the_question_it_interrupts():
    game = after_calls(LINE).play("quit / bingo / 1 16 31 46 61")
    assert (game.verdicts, game.order("resume")) == ([(True, [])], [])


def test_with_stay_the_caller_waits_for_start_after_quit():
    game = after_calls(LINE)
    game.loop.table = replace(game.loop.table, stay=True)
    assert len(game.play("quit / yes / silence 600").calls) == 5
    assert len(game.play("resume / next").state.round.called) == 6
    assert len(game.play("quit / yes / start").state.round.called) == 1


def test_wins_stand_when_a_round_is_ended_early():
    game = after_calls(LINE).play("bingo / 1 16 31 46 61 / new round / yes / who won")
    assert game.winners == [["winner 1"]]
    assert "there was one winner" in game.said


def test_a_fault_pauses_the_draw_until_it_is_mended():
    game = Game("--pace 2").play("start").hear(UNPLUGGED).wait(60)
    assert "Plug it in" in game.said
    assert (len(game.calls), game.state.held) == (1, "fault")
    assert len(game.hear(Faults(())).wait(12).calls) > 1


def test_the_host_may_play_on_despite_a_fault():
    assert len(Game("--pace 2").play("start").hear(UNPLUGGED).play("resume / silence 3").calls) == 2
    assert len(Game("--pace 2").hear(UNPLUGGED).play("start / silence 3").calls) == 2


def test_a_mended_fault_does_not_end_the_tables_own_pause():
    assert after_calls(LINE).play("pause").hear(UNPLUGGED).hear(Faults(())).state.held == "pause"


def test_a_fault_during_a_check_holds_the_draw_afterwards():
    game = after_calls(LINE).play("bingo").hear(UNPLUGGED).play("never mind")
    assert (game.state.held, game.order("resume")) == ("fault", [])


@pytest.mark.parametrize("script", ["bingo", "bingo / 1 16 31 46 61", "bingo / 1 16 31 46 61 / no"])
def test_a_deaf_caller_never_acts_on_silence(script):
    game = after_calls(LINE).play(script)
    game.loop.deaf = True
    modes = game.state.modes
    assert game.play("silence 3600").state.modes == modes
    assert game.said
