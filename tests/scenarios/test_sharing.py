"""Claims made together, the names of winners, and ways out of a claim or a round."""

import pytest

from testkit.table import after_calls
from voicecaller.phrases.commands import Overheard

BALLS = [1, 16, 31, 46, 61, 2, 17, 32, 47, 62]
FIRST, SECOND = "1 16 31 46 61", "2 17 32 47 62"


@pytest.mark.parametrize(
    "fate", ["31 46 61", "31 46 63 / yes", "never mind", "silence 55"], ids=str.split
)
def test_a_claim_made_during_a_check_is_checked_whatever_becomes_of_the_first(fate):
    game = after_calls(BALLS).play(f"bingo / 1 16 / me too / {fate} / {SECOND}")
    assert game.all("verdict")[-1]["numbers"] == (2, 17, 32, 47, 62)
    assert game.order("hold", "resume") == ["hold"]


def test_claims_that_wait_keep_their_names():
    game = after_calls(BALLS, "--players Ann,Bob,Cy")
    game.play(f"bingo for Ann / bingo for Bob / bingo for Cy / {FIRST} / never mind / {SECOND}")
    assert game.play("no / no").winners == [["Ann", "Cy"]]


def test_each_win_is_asked_for_its_name():
    game = after_calls(BALLS, "--players Ann,Bob").play(f"bingo / {FIRST} / bingo / {SECOND}")
    assert game.said.endswith("Who won with 1, 16, 31, 46, 61? Say your name.")
    assert game.play("Bob / Ann / no / no").winners == [["Bob", "Ann"]]


@pytest.mark.parametrize("mend", ["no, it was Bob", "wrong name / Bob"])
def test_a_wrong_name_can_be_put_right(mend):
    game = after_calls(BALLS, "--players Ann,Bob").play(f"bingo / {FIRST} / Ann / {mend} / no / no")
    assert game.winners == [["Bob"]]


def test_a_wrong_name_can_be_put_right_after_closing():
    game = after_calls(BALLS, "--players Ann,Bob").play(f"bingo / {FIRST} / Ann / no / no")
    assert "the winner was Bob" in game.play("no, it was Bob / who won").said
    assert game.state.round.results[0].winners == ("Bob",)


@pytest.mark.parametrize(("answer", "winners"), [("no", 1), ("yes", 2)])
def test_one_card_wins_once_late_in_a_blackout(answer, winners):
    game = after_calls(range(1, 73), "--pattern blackout").play("bingo / no / bingo / no")
    assert len(game.play(f"{answer} / silence 30").winners[0]) == winners


@pytest.mark.parametrize("answer", ["so have I", "I've got one too", "yes / so have I"])
def test_a_second_winner_opens_a_second_check(answer):
    game = after_calls(BALLS).play(f"bingo / {FIRST} / {answer} / {SECOND} / no / no")
    assert len(game.winners[0]) == 2


def test_no_round_closes_over_speech_that_was_not_understood():
    game = after_calls(BALLS).play(f"bingo / {FIRST} / no")
    for _ in range(6):
        game.hear(Overheard("some words")).finish_speaking().wait(7)
    assert not game.winners
    assert game.play("silence 30").winners


def test_a_correction_just_after_a_win_puts_it_in_question():
    game = after_calls(BALLS).play(f"bingo / {FIRST} / no, 63 / yes / 1 16 31 46 63 / yes")
    assert (game.state.round.wins, game.state.held) == ((), None)


@pytest.mark.parametrize("words", ["carry on", "no, I haven't", "false alarm", "no"])
def test_ways_to_withdraw_a_claim(words):
    assert after_calls(BALLS).play(f"bingo / {words}").state.held is None


def test_carry_on_after_asking_for_time_goes_on_with_the_claim():
    game = after_calls(BALLS).play("bingo / 1 16 / wait / carry on / 31 46 61")
    assert game.verdicts == [(True, [])]


@pytest.mark.parametrize(
    "rest", ["31 46 61", "yes / silence 200 / 31 46 61", "silence 20 / bingo / yes / 31 46 61"]
)
def test_a_slow_reader_is_asked_and_keeps_her_numbers(rest):
    game = after_calls(BALLS).play("bingo / 1 16").play("silence 32")
    assert game.said.endswith("Do you need more time?")
    assert game.play(rest).verdicts == [(True, [])]


def test_a_lapsed_claims_numbers_join_no_other_without_a_yes():
    game = after_calls(BALLS).play("bingo / 1 16 / silence 70 / bingo / 32 47 62")
    assert game.said.endswith("Did you say 1, 16, 32, 47, 62?")
    assert not game.verdicts


def test_a_claim_does_not_lapse_while_the_host_is_ruling():
    assert after_calls(BALLS).play("bingo / host ruling / silence 300 / yes / yes").verdicts


def test_an_abandoned_round_can_be_resumed_until_the_next_one_starts():
    game = after_calls(BALLS).play("new game / yes")
    assert game.said.index("say resume") < game.said.index("clear your cards")
    assert game.play(f"resume / bingo / {FIRST}").verdicts == [(True, [])]
    game = after_calls(BALLS).play("new game / yes / start / resume")
    assert len(game.state.round.called) == 1


def test_a_round_ended_after_a_stage_resumes_at_the_next():
    game = after_calls(BALLS, "--pattern line,two-lines").play(f"bingo / {FIRST} / new round / yes")
    assert game.play("resume").state.pattern.name == "two-lines"
