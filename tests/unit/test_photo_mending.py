import numpy as np
import pytest

from voicecaller.photo.mending import likeliest_card
from voicecaller.photo.recogniser import NUMBERS, number_chances
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import LAYOUTS


def clearly_read(card):
    return np.eye(NUMBERS)[list(card.squares)]


@pytest.mark.parametrize("game", ["75", "90", "80", "30"])
def test_the_rules_overrule_a_likelier_number_that_cannot_be_there(game):
    for card in card_set(LAYOUTS[game], 3, 6):
        for square, number in enumerate(card.squares):
            column = card.column(square % card.layout.columns)
            for misread in {(number + 20) % NUMBERS, *column} - {number, 0} if number else ():
                chances = clearly_read(card)
                chances[square, [misread, number]] = 0.7, 0.3
                assert likeliest_card(card.layout, chances).squares == card.squares


def test_a_speck_in_a_blank_of_a_ticket_is_dropped():
    (ticket,) = card_set(LAYOUTS["90"], 3, 1)
    chances, blank = clearly_read(ticket), ticket.squares.index(0)
    chances[blank, blank % 9 * 10 + 1] = 0.6
    assert likeliest_card(ticket.layout, chances).squares == ticket.squares


@pytest.mark.parametrize(
    ("steps", "number"), [("-7-", 7), ("77-", 7), ("7-7", 77), ("-112-", 12), ("07", 7)]
)
def test_steps_spell_a_number(steps, number):
    chances = np.eye(11)[["0123456789-".index(step) for step in steps]][None]
    assert number_chances(chances[..., :10], chances[..., 10])[0, number] == 1


def test_three_digits_are_no_number():
    chances = np.eye(11)[[1, 2, 3]][None]
    assert not number_chances(chances[..., :10], chances[..., 10]).any()
