"""A card from a picture counts only after the table has said yes to it."""

from contextlib import closing

import pytest

from testkit.table import Game, after_calls
from voicecaller.cli import main
from voicecaller.files.kept_cards import load_kept
from voicecaller.game.inputs import CardOffered
from voicecaller.hosting.store import DiskStore
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import DEFAULT, LAYOUTS

CARD, OTHER = card_set(DEFAULT, 5, 2)


@pytest.mark.parametrize(
    ("whose", "player", "hosts"), [("Ann", "Ann", False), ("mine", None, True), ("no", None, False)]
)
def test_it_is_described_read_back_and_kept(tmp_path, whose, player, hosts):
    with closing(DiskStore(tmp_path)) as store:
        game = Game("", store).finish_speaking().hear(CardOffered(CARD)).finish_speaking()
        assert "a card for 75-ball" in game.said
        assert "Whose card is it?" in game.said
        assert "Row 5" in game.play(whose).said
        assert not game.state.deck
        game.play("yes")
    (kept,) = load_kept(tmp_path).cards
    assert (kept.squares, kept.player, kept.hosts) == (CARD.squares, player, hosts)


def test_every_doubtful_square_is_asked_about():
    right = next(ball for ball in range(1, 16) if ball not in CARD.squares)
    game = Game().hear(CardOffered(CARD, (0, 1, 24)))
    assert f"row 1, column B. Is it {CARD.squares[0]}" in game.play("Ann").said
    assert "row 5, column O" in game.play(f"no, {right} / yes").said
    assert game.play("yes / yes").state.deck.cards[0].squares == (right, *CARD.squares[1:])


def test_several_are_taken_in_turn_and_one_may_be_of_another_game():
    game = Game()
    for card in (CARD, OTHER, card_set(LAYOUTS["90"], 5, 1)[0]):
        game.hear(CardOffered(card))
    game.play("Ann / yes / never mind / Bob / yes")
    assert [(c.player, c.game) for c in game.state.deck.cards] == [("Ann", "75"), ("Bob", "90")]
    assert not game.state.offered


def test_one_that_was_not_checked_decides_no_win_and_is_asked_about_later():
    draws = ",".join(map(str, CARD.row(0)))
    game = Game(f"--pace manual --spot-winners --draws {draws}").hear(CardOffered(CARD))
    assert "not been checked" in game.play("start" + " / next" * 4 + " / bingo / card 1").said
    assert not game.verdicts
    assert "Whose card is it?" in game.play("new round / yes").said


def test_one_that_comes_in_mid_round_waits_until_it_is_asked_for():
    game = after_calls(CARD.row(0), "--spot-winners").hear(CardOffered(CARD))
    assert game.state.held is None
    assert game.play("add a card / Ann / yes / no / no").winners == [["Ann"]]


def test_a_picture_given_as_cards_sets_the_game_and_needs_a_yes(tmp_path):
    path = tmp_path / "card.pdf"
    assert main(["cards", "--game", "30", "--count", "1", "--out", str(path)]) == 0
    game = Game(f"--cards {path}")
    assert (game.state.game.name, len(game.state.offered), game.state.deck.cards) == ("30", 1, ())
    assert game.play("Ann / yes").state.cards.holders == ("Ann",)
