"""Read-backs and cage entries, among the words that people put around them."""

import pytest

from voicecaller.game.expectation import listening_for
from voicecaller.phrases.commands import Overheard, Topic, Unsure
from voicecaller.phrases.numbers import BALL, FREE
from voicecaller.phrases.understanding import Understanding


def said(text, topic=Topic.READING, game="75", cage=False):
    return Understanding().understand(text, listening_for(topic, game, cage))


@pytest.mark.parametrize(
    ("text", "balls"),
    [
        ("3 4", (3, 4)),
        ("thirty, three", (30, 3)),
        ("Thirty-Three", (33,)),
        ("B7;I22", (7, 22)),
        ("um, I've got B four, then, let me see, seventeen", (4, 17)),
        ("oh, seventeen I think", (17,)),
        ("and the last one is sixty two", (62,)),
        ("one moment, my two lines are four seventeen", (4, 17)),
        ("four, where on earth are my glasses, seventeen", (4, 17)),
        ("four seventeen, sorry I can't see, fifty", (4, 17, 50)),
        ("forty six, four six", (46,)),
        ("four seventy no sorry seventeen thirty three", (4, 17, 33)),
        ("4 18, I mean 17, 33", (4, 17, 33)),
        ("4 18 33, not 18, 17", (4, 33, 17)),
        ("4 17 not 18 33", (4, 17, 33)),
        ("4 18 scratch that", (4,)),
        ("9 18 start again 4 17", (4, 17)),
    ],
)
def test_a_breath_keeps_the_numbers_that_were_meant(text, balls):
    command = said(text)
    assert (command.intent, command.numbers) == ("numbers", balls)


def test_the_free_square_is_no_number_one():
    command = said("four seventeen the free one in the middle fifty")
    assert command.numbers == (4, 17, 50)
    assert FREE in command.tokens


@pytest.mark.parametrize(
    ("text", "wrong", "balls"),
    [
        ("sorry, 27", None, (27,)),
        ("oh sorry it's 27", None, (27,)),
        ("actually 27", None, (27,)),
        ("I mean 17, 33, 50", None, (17, 33, 50)),
        ("not eighteen seventeen", 18, (17,)),
        ("17 not 18", 18, (17,)),
        ("23 should be 26", 23, (26,)),
        ("scratch that", None, ()),
    ],
)
def test_a_breath_that_begins_with_a_correction_adds_no_number(text, wrong, balls):
    command = said(text)
    assert (command.intent, command.wrong, command.numbers) == ("correction", wrong, balls)


@pytest.mark.parametrize(
    "text",
    ["he's eighty next month", "she must be nearly seventy", "I paid 20 for that", "sixty today"],
)
def test_an_age_or_a_price_is_no_part_of_a_read_back(text):
    assert isinstance(said(text), Overheard)
    assert said(f"four, seventeen, {text}").numbers == (4, 17)


def test_a_lone_number_among_other_talk_earns_a_question():
    assert isinstance(said("my sister lives at nine"), Unsure)


@pytest.mark.parametrize(
    ("game", "text", "intent", "ball"),
    [
        ("75", "under the I, twenty two", "numbers", 22),
        ("75", "I twenty two, I two two", "numbers", 22),
        ("75", "the next one is twenty two", "numbers", 22),
        ("90", "two and two, twenty two", "numbers", 22),
        ("90", "five oh fifty", "numbers", 50),
        ("90", "on its own, number seven", "numbers", 7),
        ("90", "two fat ladies eighty eight", "numbers", 88),
        ("90", "six and six, clickety click, sixty six", "numbers", 66),
        ("90", "legs eleven", "numbers", 11),
        ("90", "twenty two", "bare_number", 22),
        ("75", "actually B 5 was really B 6", "correction", 6),
        ("90", "no, 50", "correction", 50),
        ("90", "oh sorry it's number 50", "correction", 50),
        ("90", "not twenty two, twenty three", "correction", 23),
    ],
)
def test_the_cage_takes_a_ball_as_callers_say_it(game, text, intent, ball):
    command = said(text, Topic.DRAWING, game, cage=True)
    assert (command.intent, command.numbers) == (intent, (ball,))


def test_a_nickname_of_another_ball_earns_a_question():
    assert isinstance(said("two little ducks, thirty two", Topic.DRAWING, "90", cage=True), Unsure)


@pytest.mark.parametrize(
    ("text", "first"),
    [("correction O 62", "o"), ("correction ball 62", BALL), ("O 61 should be 62", BALL)],
)
def test_a_correction_shows_whether_a_ball_was_named(text, first):
    assert said(text, cage=True).tokens[0] == first
    assert said("correction 62", cage=True).tokens == ("62",)
