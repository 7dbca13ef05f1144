"""Claims on cards that the caller knows."""

from dataclasses import replace

import pytest

from testkit.table import Game, after_calls, read
from voicecaller.files.cards_csv import write_csv
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import DEFAULT, LAYOUTS

CARDS = card_set(DEFAULT, 5, 8)
ROW = list(CARDS[6].row(1))


@pytest.mark.parametrize("claim", ["bingo / card seven", "bingo, card 7", "bingo / card 07"])
def test_a_known_card_wins_at_once_and_its_line_is_named(claim):
    game = after_calls(ROW, "--cards 5:8").play(claim)
    assert game.verdicts == [(True, [])]
    assert "Card 7 wins, with row 2" in game.said
    assert game.play("bingo / card 7 / no / no").winners == [["card 7"]]


def test_the_card_number_is_confirmed_before_a_refusal():
    game = after_calls(ROW[:4], "--cards 5:8").play("bingo / card 99 / card 7")
    assert not game.verdicts
    assert game.play("yes").verdicts == [(False, ROW[4:])]
    assert f"needs O {ROW[4]} for row 2" in game.said


@pytest.mark.parametrize("mend", ["no, 7", "no / card 7", "7", "correction 7", read(ROW)])
def test_a_misheard_card_number_can_be_mended(mend):
    assert after_calls(ROW, "--cards 5:8").play(f"bingo / card 1 / {mend}").verdicts == [(True, [])]


def test_a_card_can_be_read_out_and_followed():
    game = after_calls(ROW[:4], "--cards 5:8")
    assert f"Column B: {', '.join(map(str, CARDS[6].column(0)))}." in game.play("read card 7").said
    assert game.play("How is card seven doing?").said == f"Card 7 needs O {ROW[4]} for row 2."


def test_hints_are_off_by_default():
    assert "card" not in after_calls(ROW, "--cards 5:8").said
    said = after_calls(ROW, "--cards 5:8 --hints").said
    assert said.index("One to go on card 7") < said.index("A win is waiting on card 7")


def card_file(folder, **cards):
    path = folder / "cards.csv"
    path.write_bytes(
        write_csv(
            [
                replace(card, **change)
                for card, change in zip(CARDS[6:], cards.values(), strict=False)
            ]
        )
    )
    return path


@pytest.mark.parametrize(
    ("label", "other", "said"),
    [
        ("B2", "2", "card B2"),
        ("1-1", "1", "card 1-1"),
        ("123", "23", "card one twenty three"),
        ("2024001234", "202400123", "card 2024001234"),
    ],
)
def test_a_label_names_only_its_own_card(tmp_path, label, other, said):
    path = card_file(tmp_path, winner={"label": label}, other={"label": other})
    (verdict,) = after_calls(ROW, f"--cards {path}").play(f"bingo / {said}").all("verdict")
    assert (verdict["valid"], verdict["card"]) == (True, label)


@pytest.mark.parametrize(
    "claim", ["bingo / card 1", "bingo for Ann", "bingo / Ann", f"bingo / {read(ROW)}"]
)
def test_a_held_card_wins_by_name_with_no_question(tmp_path, claim):
    path = card_file(tmp_path, one={"label": "1", "player": "Ann"}, two={"label": "2"})
    game = after_calls(ROW, f"--cards {path} --players Bob,Ann").play(claim)
    assert "Ann" in game.said
    assert game.play("no / no").winners == [["Ann"]]


def test_a_ruling_on_a_known_card_keeps_its_number():
    game = after_calls(ROW[:4], "--cards 5:8").play("bingo / card 7 / host ruling / yes / yes")
    assert game.all("verdict")[0]["card"] == "7"
    assert game.play("no / no").winners == [["card 7"]]


@pytest.mark.parametrize(
    "claims", [f"card 7 / bingo / {read(ROW)}", f"{read(ROW)} / bingo / card 7"]
)
def test_a_card_that_is_named_once_and_read_once_wins_once(claims):
    game = after_calls(ROW, "--cards 5:8").play(f"bingo / {claims}")
    assert len(game.play("no / no / no").winners[0]) == 1


def test_the_caller_stops_on_the_winning_ball_and_still_asks_for_other_claims():
    other = [2, 17, 32, 47, 62]
    draws = ",".join(map(str, other + ROW))
    game = Game(f"--cards 5:8 --spot-winners --pace 1 --draws {draws}").play("start")
    while not game.verdicts:
        game.wait(1)
    assert game.finish_speaking().calls == other + ROW
    assert game.order("call", "hold", "verdict")[-3:] == ["call", "hold", "verdict"]
    assert game.said.endswith("Card 7 wins, with row 2! Has anyone else won?")
    assert game.play(f"bingo / {read(other)} / no / no").winners == [["card 7", "winner 2"]]


def test_spotting_can_be_asked_for_in_mid_round():
    game = after_calls(ROW, "--cards 5:8")
    assert "A win is waiting on card 7" in game.play("has anybody won").said
    assert not game.verdicts
    assert game.play("spot winners on").verdicts == [(True, [])]


def test_a_stage_that_is_already_won_is_spotted_as_it_opens():
    ticket = card_set(LAYOUTS["90"], 5, 1)[0]
    game = after_calls(ticket.numbers, "--game 90 --cards 5:1").play("spot winners on")
    assert game.play("silence 150").winners == [["card 1"]] * 3


def test_the_nearest_cards_are_named():
    assert after_calls(ROW[:4], "--cards 5:8").play("who is close").said == (
        "Closest, with 1 to go: card 7."
    )


def test_with_hints_an_unclaimed_win_is_named_before_closing():
    game = after_calls(
        [1, 16, 31, 46, 61, *(b for b in ROW if b not in (1, 16, 31, 46, 61))],
        "--cards 5:8 --hints",
    )
    said = game.play("bingo / 1 16 31 46 61").play("no").said
    assert said.index("A win is waiting on card 7") < said.index("Last chance")


def test_switching_game_says_what_becomes_of_the_cards():
    game = Game("--cards 5:8")
    assert "for 75-ball, and I will keep them" in game.play("play ninety ball").said
    assert "I know 8 cards" in game.play("play seventy five ball").said


@pytest.mark.parametrize(("players", "named"), [("Ann,Bob", "Bob"), ("Ann,Bob,Cy", None)])
def test_a_set_with_one_card_each_is_tied_to_the_players(players, named):
    game = after_calls(CARDS[1].row(0), f"--cards 5:2 --players {players}").play("bingo / card 2")
    assert game.state.round.wins[0].name == named
