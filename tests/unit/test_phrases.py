"""The grammars, their parser and the number words."""

from dataclasses import replace
from itertools import product

import pytest

from testkit.table import Game
from voicecaller.phrases import grammar
from voicecaller.phrases.commands import Expectation
from voicecaller.phrases.numbers import readings, spell, whole_number
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.phrases.templates import expand, words_of
from voicecaller.rules.games import GAMES, RACE
from voicecaller.speech.calls import DIGITS

KNOWN = replace(Game().expectation, players=("Ann",), cards=("7", "Zoë"))
SAMPLES = {
    "{claim}": "bingo", "{player}": "ann", "{pattern}": "four corners", "{label}": "zoe",
    "{card}": "seven", "{numbers}": "one sixteen", "{number}": "forty two", "{wrong}": "nine",
    "{ball}": "i twenty two",
}  # fmt: skip


@pytest.mark.parametrize("entry", grammar.entries().values(), ids=lambda entry: entry.key)
def test_the_example_and_every_wording_give_the_command(entry):
    phases = [phase for phase, entries in grammar.phases().items() if entry in entries]
    moments = [
        replace(KNOWN, phase=phase, game=game, cage=cage)
        for phase, game, cage in product(phases, GAMES, (False, True))
    ]
    book = phrasebook(next(filter(entry.fits, moments)))
    assert book.parse(entry.example, typed=not entry.say).intent is entry.intent
    for template in entry.say + entry.typed:
        for words in expand(template):
            text = " ".join(SAMPLES.get(word, word) for word in words)
            command = book.parse(text, typed=template in entry.typed)
            assert command and command.intent is entry.intent, text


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
        digits = [DIGITS[int(digit)] for digit in str(ball)]
        for tokens in (spell(ball).split(), digits, [str(ball)]):
            assert readings(tokens, RACE)[0].balls == (ball,)
    assert all(whole_number(spell(number).split()) == number for number in range(1, 1000))


@pytest.mark.parametrize(
    ("text", "balls"),
    [("3 4", (3, 4)), ("thirty, three", (30, 3)), ("Thirty-Three", (33,)), ("B7;I22", (7, 22))],
)
def test_numerals_are_whole_and_pauses_divide(text, balls):
    assert phrasebook(Expectation("reading")).parse(text, typed=True).numbers == balls


def test_case_accents_and_punctuation_do_not_matter():
    assert words_of("ZOË’S — Bingo!") == ("zoe's", "bingo", ",")  # noqa: RUF001
