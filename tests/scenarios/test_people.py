"""Who is at the table: joining, leaving, names in a tie, and the host."""

from contextlib import closing

import pytest

from testkit.table import Game, after_calls, read
from voicecaller.game.inputs import Pressed
from voicecaller.hosting.store import DiskStore
from voicecaller.phrases.commands import Command, Intent
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import DEFAULT

BALLS = [1, 16, 31, 46, 61, 2, 17, 32, 47, 62]
FIRST, SECOND = "1 16 31 46 61", "2 17 32 47 62"
TWO = "--players Doris,Frank"
CARDS = card_set(DEFAULT, 5, 3)


def test_several_join_and_leave_in_one_sentence():
    game = Game().play("Doris, Frank and Mabel are playing")
    assert game.play("who is playing").said == "Playing: Doris, Frank and Mabel."
    assert game.play("Doris and Mabel have gone home").state.players == ("Frank",)
    assert game.play("is Mabel playing").said == "No, Mabel has left."


def test_a_relation_with_a_name_is_one_person():
    game = Game().play("my daughter Ellen has arrived")
    game.play("my sister Jean and my husband Bill are playing")
    assert "I need a name" not in game.said
    assert game.play("our friend Jean has gone home").state.players == ("Ellen", "Bill")


def test_the_speaker_is_counted_among_the_seats():
    assert len(Game().play("there's me and six others / yes").state.players) == 7


def test_the_card_of_someone_who_left_wins_nothing_until_she_is_back():
    draws = "--draws 9,13,27,4,11,23,2,12,21"
    game = Game(f"--game 30 --cards 77:2 --players Margaret,Dorothy --spot-winners {draws}")
    game.play("manual / Margaret has left / start" + " / next" * 8)
    assert "out of play" in game.play("bingo / card 1").said
    assert not game.verdicts
    assert game.play("never mind / Margaret is back / no / no").winners == [["Margaret"]]


def test_who_has_left_outlasts_a_restart(tmp_path):
    with closing(DiskStore(tmp_path)) as store:
        Game(f"--pace manual --cards 5:2 {TWO}", store).play("start / Frank has left")
    with closing(DiskStore(tmp_path)) as store:
        state = Game("", store).play("resume").state
    assert (state.players, state.cards.labels) == (("Doris",), ("1",))


def test_a_late_guest_is_offered_the_calls_and_can_win():
    game = after_calls(BALLS[:5], TWO)
    assert game.play("Joan is playing").said.endswith("Shall I read the 5 calls so far?")
    assert "Under B: 1." in game.play("yes").said
    assert game.play(f"bingo / {FIRST} / Joan / no / no").winners == [["Joan"]]
    assert game.state.round.present == ("Doris", "Frank", "Joan")


def test_a_late_guest_can_be_given_a_spare_card():
    game = after_calls(CARDS[2].row(0), f"--cards 5:3 {TWO}")
    assert "Joan has card 3" in game.play("give Joan a spare card").said
    assert game.play("no / bingo for Joan / no / no").winners == [["Joan"]]


def test_a_card_can_be_read_out_in_mid_round_and_no_ball_comes_meanwhile():
    game = after_calls(CARDS[0].row(0)).play("pace 2 / add my card / silence 30")
    game.play(f"{read(CARDS[0].squares)} / yes")
    assert (len(game.calls), game.verdicts) == (5, [(True, [])])


def test_a_winner_whose_name_is_new_becomes_a_player():
    game = after_calls(BALLS, TWO).play(f"bingo / {FIRST} / Joan / no / no")
    assert (game.winners, game.state.players) == ([["Joan"]], ("Doris", "Frank", "Joan"))


@pytest.mark.parametrize(
    "tie", [f"bingo / {FIRST} / Doris and Frank", f"Doris and Frank have both got it / {FIRST}"]
)
def test_two_names_are_two_claims(tie):
    game = after_calls(BALLS, TWO).play(tie)
    assert "Now Frank's claim" in game.said
    assert game.play(f"{SECOND} / no / no").winners == [["Doris", "Frank"]]


def test_the_first_numbers_of_a_tie_may_be_the_second_persons():
    game = after_calls(BALLS, TWO).play(f"bingo / {FIRST} / Doris and Frank / no, it was Frank")
    game.play(f"{SECOND} / no / no")
    assert [(win.name, win.numbers[0]) for win in game.state.tonight[0].wins] == [
        ("Frank", 1),
        ("Doris", 2),
    ]


@pytest.mark.parametrize("closing_", ["", " / no / no"])
def test_a_button_puts_one_of_several_names_right(closing_):
    game = after_calls(BALLS, TWO).play(f"bingo / {FIRST} / Doris and Frank / {SECOND}{closing_}")
    game.hear(Pressed(Command(Intent.WRONG_NAME, player="Joan", nth=1))).play("silence 30")
    assert game.state.round.results[0].winners == ("Joan", "Frank")
    assert game.state.tonight == game.state.round.results


def test_the_host_is_called_by_her_name_and_wins_under_it():
    row = CARDS[0].row(0)
    game = Game(f"--pace manual --draws {','.join(map(str, row))}")
    game.play(f"add my card / {read(CARDS[0].squares)} / yes / my name is Grace")
    said = game.play("start" + " / next" * 4).said
    assert "Grace, you have one to go" in said
    assert "Grace, you have won" in said
    assert game.play("no / no").winners == [["Grace"]]


def test_a_guest_does_not_become_the_host_without_a_yes():
    assert Game("--host Grace").play("my name is Frank / no").state.settings.host == "Grace"


def test_who_has_not_won_this_evening():
    game = after_calls(BALLS, "--players Doris,Frank,Mabel").play(f"bingo for Frank / {FIRST}")
    assert game.play("no / no").play("who hasn't won yet").said == (
        "Doris and Mabel have not won yet."
    )


def test_a_claim_during_a_new_card_is_checked_when_that_is_done():
    game = after_calls(BALLS).play(f"add my card / bingo / {read(CARDS[0].squares)} / yes")
    assert game.play(FIRST).verdicts == [(True, [])]
    assert "resume" not in game.order("resume")
