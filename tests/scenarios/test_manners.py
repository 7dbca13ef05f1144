"""The draw moves only when the table wants it to, and the caller says what a person would."""

import pytest

from testkit.table import Game, after_calls
from voicecaller.game.inputs import Faults, Notice
from voicecaller.phrases.commands import Command, Intent, Overheard, Unsure

LINE = [1, 16, 31, 46, 61]
WIN = "bingo / 1 16 31 46 61"
MOVED = Notice("The speaker has gone, so I am speaking through HDMI.", holds=True)
WAIT = Unsure(Command(Intent.PAUSE, "give us a tick"))


def test_asking_whether_all_are_ready_starts_nothing():
    game = Game().play("is everybody ready? / silence 30")
    assert ("say start" in game.said, game.calls) == (True, [])


def test_asking_which_cards_these_are_changes_no_game():
    game = Game().play("I don't know what sort of cards these are")
    assert "long ticket" in game.play("are these seventy five or ninety ball cards?").said
    assert game.state.game.name == "75"


def test_a_request_to_wait_waits():
    game = Game().play("start / I'm just popping to the loo, hold on for me / silence 60")
    assert len(game.calls) == 1


@pytest.mark.parametrize("words", ["hang on Frank's still checking", "let's take a break"])
def test_a_request_to_wait_keeps_a_round_open(words):
    game = after_calls(LINE, "--players Doris,Frank").play(f"{WIN} / Doris / {words}")
    assert not game.play("silence 200").winners
    assert game.play("no / no").winners == [["Doris"]]


@pytest.mark.parametrize(
    ("answer", "waits"), [("silence 20", True), ("yes", True), ("status", True), ("no", False)]
)
def test_an_unanswered_shall_i_wait_waits(answer, waits):
    game = Game("--pace 1").play("start").hear(WAIT)
    assert game.said == "Shall I wait?"
    assert (len(game.play(f"{answer} / silence 10").calls) == 1) == waits


def test_a_likely_request_to_wait_keeps_a_round_open():
    assert not after_calls(LINE).play(f"{WIN} / no").hear(WAIT).play("silence 100").winners


@pytest.mark.parametrize("before", ["silence 0", "Joan is playing", "quit"])
def test_a_likely_claim_holds_the_draw_and_keeps_its_name(before):
    game = after_calls(LINE, "--players Ann,Bob").play(before)
    game.hear(Unsure(Command(Intent.CLAIM, "Bob's done it", player="Bob")))
    assert (game.said, game.state.held) == ("Did someone claim a win?", "claim")
    assert game.play("has 61 been called").state.held == "claim"
    assert game.play("yes / 1 16 31 46 61 / no / no").winners == [["Bob"]]


@pytest.mark.parametrize(
    ("command", "particulars"),
    [
        (Command(Intent.SEATS, "…", count=7), ["7"]),
        (Command(Intent.ADD_CARD, "…", player="Ann", nth=2), ["Ann", "second"]),
        (Command(Intent.ADD_PLAYER, "…", player="Ann", more_players=("Bob",)), ["Ann", "Bob"]),
    ],
)
def test_a_question_says_all_that_a_yes_would_do(command, particulars):
    said = Game().finish_speaking().hear(Unsure(command)).said
    assert all(each in said for each in particulars)


@pytest.mark.parametrize(
    "words", ["now for the full house / start", "keep your cards for cover the card"]
)
def test_the_draw_goes_on_for_a_bigger_pattern(words):
    state = after_calls(LINE).play(f"{WIN} / no / no / {words}").state
    assert (state.pattern.name, len(state.round.called)) == ("blackout", 5)


@pytest.mark.parametrize(("answer", "called"), [("yes", 5), ("no / start", 1), ("start", 1)])
def test_choosing_a_bigger_pattern_after_a_win_asks_about_the_cards(answer, called):
    game = after_calls(LINE).play(f"{WIN} / no / no / play blackout")
    assert game.said.endswith("keep your cards instead, and go on with this one?")
    state = game.play(answer).state
    assert (state.pattern.name, len(state.round.called)) == ("blackout", called)


@pytest.mark.parametrize(
    "moment", ["start", "start / pause", "start / take a break", "add my card"]
)
def test_speech_that_is_plainly_for_the_caller_always_gets_a_reply(moment):
    game = Game("--pace manual").play(moment)
    for _ in range(8):
        assert game.hear(Overheard("caller, fetch my slippers", True)).finish_speaking().said


def test_two_requests_in_one_breath_are_not_half_done():
    game = Game().play("louder and play ninety ball")
    assert "one thing at a time" in game.said
    assert (game.state.settings.volume, game.state.game.name) == (8, "75")


def test_housekeeping_is_said_in_full_once_and_then_in_under_five_seconds():
    game, seconds = Game("--cage --players Doris,Frank"), []
    for _ in range(2):
        game.play(f"start / B 1 / I 16 / N 31 / G 46 / O 61 / {WIN} / Doris / no").play("no")
        seconds.append(game.loop.now - game.all("closed")[-1]["t"])
    assert seconds[0] > 10 > 5 > seconds[1]
    assert game.said == "Doris wins. Round closed. Clear your cards, and say start."


def test_a_silent_table_is_checked_on_only_if_it_asks():
    assert len(Game("--pace 1").play("start / silence 150").calls) > 30
    game = Game("--pace 1 --check-table").play("start / silence 300")
    assert ("Is anybody there?" in game.said, len(game.calls)) == (True, 20)
    assert len(game.play("yes / silence 5").calls) > 20


@pytest.mark.parametrize("faults", [[], [Faults(("Gone.",)), Faults(())]])
def test_a_speaker_that_falls_back_holds_the_draw_until_someone_answers(faults):
    game = Game("--pace 1 --draws 5").play("start")
    for happening in (*faults[:1], MOVED, *faults[1:]):
        game.hear(happening)
    assert len(game.play("silence 200").calls) == 1
    assert "The last call was B 5" in game.play("continue / silence 3").said
    assert len(game.calls) > 1


def test_settings_change_during_a_claim():
    game = after_calls(LINE).play("pace 8 / bingo / slower / double calls off / 1 16 31 46 61")
    assert (game.state.settings.pace, game.state.settings.double_calls) == (10, False)
    assert game.verdicts == [(True, [])]


def test_start_again_while_paused_offers_a_new_round():
    game = Game("--pace manual").play("start / pause / start again / yes")
    assert game.state.round.status == "abandoned"


def test_a_correction_with_two_numbers_answers_for_both():
    said = after_calls([31]).play("correction 31 46").said
    assert "N 31 has been called" in said
    assert "G 46 has not been called" in said


def test_a_second_language_is_switched_by_voice():
    game = Game("--pace manual")
    game.loop.has_voice = lambda code: True
    game.play("say the numbers in Spanish too / start / English only / next")
    assert [event["language"] for event in game.all("say") if "language" in event] == ["es"]
