"""Joining two recognisers' opinions of some numbers."""

from dataclasses import replace

import pytest

from voicecaller.game.expectation import listening_for
from voicecaller.hearing.meaning import hypothesis
from voicecaller.hearing.numbers import settle
from voicecaller.phrases.commands import Command, Intent, Topic
from voicecaller.phrases.phrasebook import phrasebook

READING = listening_for(Topic.READING)


def settled(*opinions, expectation=READING, intent=Intent.NUMBERS):
    book = phrasebook(expectation)
    heard = [[hypothesis(text, share, book) for text, share in each.items()] for each in opinions]
    return settle(heard, Command(intent), expectation)


def test_agreement_is_certain_however_the_number_is_worded():
    command = settled({"sixteen": 0.9, "sixty": 0.1}, {"it's one six": 1.0})
    assert (command.text, command.numbers, command.doubtful) == ("sixteen", (16,), False)


def test_disagreement_is_doubt_and_the_loser_is_a_rival():
    command = settled({"fifteen": 0.6, "fifty": 0.4}, {"fifty": 1.0})
    assert (command.numbers, command.doubtful, command.rivals) == ((50,), True, ((15,),))


def test_two_weak_leads_make_no_certainty():
    assert settled({"twenty": 0.6, "twenty eight": 0.4}, {"twenty": 0.6, "thirty": 0.4}).doubtful


def test_a_second_opinion_that_heard_nothing_confirms_nothing():
    assert settled({"fifteen": 1.0}, {"": 1.0}).doubtful


@pytest.mark.parametrize(("share", "doubtful"), [(0.99, False), (0.8, True)])
def test_one_opinion_alone_must_be_sure(share, doubtful):
    assert settled({"fifteen": share, "fifty": 1 - share}).doubtful is doubtful


@pytest.mark.parametrize("slip", ["free", "three"])
def test_a_rival_of_another_shape_still_counts(slip):
    line = "four, seventeen, {}, fifty, sixty two"
    opinion = {line.format(slip): 0.9 if slip == "three" else 0.6, line.format("forty three"): 0.1}
    assert settled(opinion).doubtful


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        ("three seventeen forty g, fifty three sixty nine", True),
        ("three seventeen twenty me forty nine", True),
        ("b three i seventeen n forty g fifty three o sixty nine", False),
        ("b three, seven, nine, twelve, fifteen", False),
    ],
)
def test_a_stray_word_after_a_round_number_may_be_a_misheard_digit(text, doubtful):
    assert settled({text: 1.0}).doubtful is doubtful


def test_a_whole_line_outweighs_a_reading_that_lost_a_number():
    line = "four, seventeen, thirty three, fifty, sixty two"
    assert settled({line: 0.3, line.removeprefix("four, "): 0.7}).numbers == (4, 17, 33, 50, 62)


def test_free_beside_a_number_of_its_own_column_makes_no_line():
    opinion = {f"fourteen twenty {word} forty four forty eight": 0.5 for word in ("free", "three")}
    assert settled(opinion).numbers == (14, 23, 44, 48)


def test_a_known_card_is_preferred():
    expectation = replace(READING, cards=("15",))
    opinion = {"card fifty": 0.6, "card fifteen": 0.4}
    command = settled(opinion, opinion, expectation=expectation, intent=Intent.CARD)
    assert (command.card, command.doubtful) == ("15", True)


def test_a_stray_word_after_the_tens_is_no_vote_for_the_round_number():
    vosk, moonshine = {"twenty eight": 0.6, "twenty which": 0.4}, {"twenty years": 0.75}
    assert settled(vosk, moonshine | {"twenty eight": 0.25}).numbers == (28,)


@pytest.mark.parametrize(
    ("trace", "enrolling", "doubtful"),
    [(0.001, False, False), (0.04, False, True), (0.04, True, False)],
)
def test_a_trace_of_a_unit_after_a_round_number_stops_a_win(trace, enrolling, doubtful):
    line = "four, seventeen, thirty three, {}, sixty two"
    second = {line.format("fifty"): 1.0}
    first = {line.format("fifty"): 1 - trace, line.format("fifty eight"): trace}
    command = settled(first, second, expectation=replace(READING, enrolling=enrolling))
    assert (command.numbers, command.doubtful) == ((4, 17, 33, 50, 62), doubtful)


def test_making_a_line_does_not_stand_in_for_a_models_agreement():
    line = "nine, twenty two, forty five, fifty five, sixty six"
    first = {"nine, twenty two, forty five, fifty nine, b six": 0.9, line: 0.1}
    assert settled(first, {line: 1.0}).doubtful


def test_free_out_of_its_place_in_a_row_was_a_three():
    line = "twelve, twenty one, fifty {}, seventy three"
    opinion = {line.format("free"): 0.6, line.format("three"): 0.4}
    assert settled(opinion).numbers == (12, 21, 53, 73)
