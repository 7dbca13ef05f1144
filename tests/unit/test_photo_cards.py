"""Made-up pictures of cards, through the real recogniser."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from testkit import pictures
from testkit.pictures import SQUARE, Style, picture_of, saved, shop_sheet
from voicecaller.files.cards_pdf import write_pdf
from voicecaller.photo import advice
from voicecaller.photo.reader import read
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import LAYOUTS

LEFT, TOP = 77, 165  # Of the squares of a lettered card on a plain sheet.


def cards_of(game, count=1, number=5):
    return card_set(LAYOUTS[game], number, count)


def with_squares(card, numbers):
    return replace(card, squares=tuple(numbers.get(*each) for each in enumerate(card.squares)))


def assert_sure_of(data, cards):
    reading = read(data)
    found = [(each.card.game, each.card.squares, each.doubts) for each in reading.cards]
    assert found == [(card.game, card.squares, ()) for card in cards]
    return reading


@pytest.mark.parametrize(("game", "turn"), [("75", 180), ("90", 95), ("80", -30), ("30", 270)])
def test_a_turned_slanted_and_shaded_card_of_each_game(game, turn):
    rng, cards = np.random.default_rng(1), cards_of(game)
    image = pictures.photographed(shop_sheet(cards), rng, turn, slant=0.06, longest_side=1000)
    assert not assert_sure_of(saved(pictures.shaded(image, rng)), cards).left_out


def test_pale_numerals_with_no_ruled_lines():
    cards = cards_of("30")
    assert_sure_of(picture_of(cards, style=Style(ink="white", paper="navy", rules="none")), cards)


def test_a_small_pale_card_on_a_dark_mottled_tablecloth():
    cloth = np.random.default_rng(1).normal(70, 30, (80, 120)).clip(0, 255).astype(np.uint8)
    table = Image.fromarray(cloth).resize((800, 800), Image.Resampling.BICUBIC)
    table.paste(shop_sheet(cards_of("75"), Style(ink="#666")).resize((300, 360)), (0, 0))
    assert_sure_of(saved(table), cards_of("75"))


def test_our_own_pdf_is_read_in_order_and_a_repeated_card_is_named():
    first, second = cards_of("30", 2)
    reading = assert_sure_of(write_pdf([first, second, first], None, "a4", 2), [first, second])
    assert [each.card.label for each in reading.cards] == ["1", "2"]
    assert reading.left_out == ("Card 3 is the same as card 1.",)


def test_tickets_with_no_gap_are_parted():
    tickets = cards_of("90", 2)
    assert_sure_of(picture_of(tickets, style=Style(gap=0)), tickets)


def test_rows_of_two_cards_are_not_taken_for_one():
    sheet = shop_sheet(cards_of("30", 2, number=2), Style(gap=0, across=1))
    reading = read(saved(sheet.crop((0, 55 + SQUARE, *sheet.size))))
    assert not reading.cards
    assert advice.RUNS_ON in reading.left_out[0]


def test_only_the_covered_squares_are_in_doubt():
    (card,) = cards_of("75")
    (pictured,) = read(picture_of([card], smudged=(0, 7))).cards
    assert pictured.doubts == (0, 7)
    assert with_squares(pictured.card, {at: card.squares[at] for at in (0, 7)}).rows == card.rows


def test_half_of_a_number_is_in_doubt():
    card = with_squares(cards_of("75")[0], {0: 15, 5: 3, 10: 12, 15: 14, 20: 11})
    sheet = shop_sheet([card])
    ImageDraw.Draw(sheet).rectangle((LEFT + 5, TOP + 5, LEFT + 54, TOP + 105), "white")
    assert read(saved(sheet)).cards[0].doubts == (0,)


def test_squares_that_break_the_rules_are_in_doubt():
    (card,) = cards_of("75")
    misprinted = with_squares(card, {6: card.squares[1], 3: 16})
    assert read(picture_of([misprinted])).cards[0].doubts == (1, 3, 6)


@pytest.mark.parametrize(
    ("game", "side", "kept"),
    [("75", "bottom", (0, 0, 726, TOP + 330)), ("30", "left", (LEFT + SQUARE, 0, 506, 528))],
)
def test_a_card_that_is_cut_off_is_refused_and_the_side_is_named(game, side, kept):
    reading = read(saved(shop_sheet(cards_of(game)).crop(kept)))
    assert not reading.cards
    assert reading.left_out[0].startswith(f"The card is cut off at the {side} of the picture.")


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda sheet: sheet.point(lambda level: level // 80), advice.TOO_DARK),
        (lambda sheet: pictures.blurred(sheet, 0.03), advice.TOO_BLURRED),
        (lambda sheet: Image.new("RGB", (1000, 1), "white"), advice.NO_CARD),
    ],
    ids=["dark", "blurred", "blank"],
)
def test_advice_for_someone_who_cannot_see_the_picture(spoil, said):
    reading = read(saved(spoil(shop_sheet(cards_of("75")))))
    assert (reading.cards, reading.left_out) == ((), (said,))


def test_a_long_document_with_no_cards_is_given_up():
    page = Image.new("RGB", (600, 30), "white")
    reading = read(saved(page, "PDF", save_all=True, append_images=[page] * 20))
    assert reading.left_out == (
        "No card was found on page 1, 2, 3, 4 or 5.",
        "Page 6 and any after it were not read.",
    )
