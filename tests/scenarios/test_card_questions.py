"""The host asks about her own cards, and gets the answer to what she asked."""

import pytest

from testkit.table import Game

ONE = "4 17 33 50 62 7 18 40 60 64 3 20 free 57 69 5 28 35 52 74 2 19 39 51 72"
OTHER = "1 16 31 46 61 6 21 32 47 63 8 22 free 48 65 9 23 34 49 66 10 24 36 53 67"


def playing(*cards):
    game = Game("--pace manual --draws 3,20,42")
    for card in cards:
        game.play(f"add my card / {card} / yes")
    return game.play("start / next / next")


@pytest.fixture(scope="module")
def one_card():
    return playing(ONE)


@pytest.fixture(scope="module")
def two_cards():
    return playing(ONE, OTHER)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("have I got 42?", "No, 42 is not on your card."),
        ("is 17 on my card?", "Yes, 17 is on your card."),
        ("is that one on my card?", "No, 42 is not on your card."),
        ("read the B column on my card", "Column B: 4, 7, 3, 5, 2."),
        ("read the top row of my card", "Row 1: 4, 17, 33, 50, 62."),
        ("what do I need?", "Your card needs G 57 and O 69 for row 3."),
        ("read my second card", "I know only 1 of those."),
    ],
)
def test_a_question_about_her_card(one_card, question, answer):
    assert one_card.play(question).said == answer


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("have I got 16?", "Yes, 16 is on your second card."),
        ("have I got 42?", "No, 42 is on none of the 2 cards."),
        ("which card is closer?", "Your first card, with 2 to go."),
        ("read the top row of my second card", "Row 1: 1, 16, 31, 46, 61."),
    ],
)
def test_her_two_cards_are_told_apart(two_cards, question, answer):
    assert two_cards.play(question).said == answer


def test_each_card_is_named_and_only_the_one_asked_for_is_read(two_cards):
    said = two_cards.play("how am I doing?").said
    assert said.index("Your first card needs") < said.index("Your second card needs")
    said = two_cards.play("read my second card").said
    assert (said.startswith("Your second card."), said.count("Column B")) == (True, 1)


def test_her_second_card_is_begun_by_that_name():
    game = Game().play(f"add my card / {ONE} / yes").play("add my second card / mine / me")
    assert (game.state.enrolment.hosts, game.state.settings.pace) == (True, 8)
    assert "your second card" in game.play(f"{OTHER} / yes").said


def test_with_no_card_it_says_so_and_answers_nothing_else():
    assert playing().play("have I got 42?").said.startswith("I do not know your card.")
