"""The grammars, their parser and the number words."""

from dataclasses import replace
from itertools import product

import pytest

from voicecaller.phrases import grammar
from voicecaller.phrases.commands import Expectation, Intent, Topic
from voicecaller.phrases.numbers import digits_of, readings, spell
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.phrases.templates import words_of
from voicecaller.rules.layouts import RACE

KNOWN = Expectation(
    players=("Ann",), cards=("7", "Zoë"), patterns=(("four corners", "corners"),), whole_card=True
)


@pytest.mark.parametrize("intent", [i for i in Intent if i is not Intent.BARE_NUMBER])
def test_the_wording_that_help_offers_is_understood(intent):
    moments = [replace(KNOWN, phase=topic, cage=cage) for topic, cage in product(Topic, (0, 1))]
    offered = [(grammar.example(intent, moment), moment) for moment in moments]
    assert any(text for text, _ in offered)
    for text, moment in offered:
        if text:
            heard = phrasebook(replace(moment, intents=frozenset([intent]))).parse(text, typed=True)
            assert heard and heard.intent is intent, (text, moment.phase)


@pytest.mark.parametrize(
    "text",
    [
        "I love bingo",
        "I nearly had bingo",
        "see you next week",
        "stop it you",
        "42",
        "",
        "...",
        "²",
    ],
)
def test_talk_is_no_command(text):
    assert phrasebook(Expectation()).parse(text, typed=True) is None


def test_a_typed_only_wording_does_not_count_by_ear():
    book = phrasebook(Expectation())
    assert (book.parse("again"), book.parse("again", typed=True).intent) == (None, "repeat")


def test_every_number_is_read_whole_or_digit_by_digit():
    for ball in RACE.balls:
        digits = [spell(int(digit)) for digit in str(ball)]
        for tokens in (spell(ball).split(), digits, [str(ball)]):
            assert readings(tokens, RACE)[0].balls == (ball,)
    assert all(digits_of(spell(number).split()) == str(number) for number in range(1, 1000))


@pytest.mark.parametrize(
    ("text", "balls"),
    [("3 4", (3, 4)), ("thirty, three", (30, 3)), ("Thirty-Three", (33,)), ("B7;I22", (7, 22))],
)
def test_numerals_are_whole_and_pauses_divide(text, balls):
    assert phrasebook(Expectation("reading")).parse(text, typed=True).numbers == balls


def test_case_accents_and_punctuation_do_not_matter():
    assert words_of("ZOË’S — Bingo!") == ("zoe's", "bingo", ",")  # noqa: RUF001
