"""Every label and name that loads can be named, and names only itself."""

from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from voicecaller.game.expectation import listening_for
from voicecaller.phrases.commands import Topic
from voicecaller.phrases.names import sayable, sound_alike
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.phrases.templates import spoken, words_of

LABELS = ("2", "B2", "1-1", "11", "123", "2024001234", "#1", "007", "Blue", "Card 9", "20-1", "2-1")
PARTS = ("a", "B", "o", "1", "2", "20", "0", "-", " ", "#", ".", "Ann", "no", "please", "card", "é")
NAMES = st.lists(st.sampled_from(PARTS), min_size=1, max_size=4).map("".join).filter(sayable)


def card(text, labels):
    command = phrasebook(replace(listening_for(Topic.READING), cards=labels)).parse(text)
    return command and command.card


def aloud(name):
    return " ".join(spoken(words_of(name)))


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("card bee two", "B2"),
        ("card two", "2"),
        ("card one dash one", "1-1"),
        ("ticket eleven", "11"),
        ("card one twenty three", "123"),
        ("card one two three", "123"),
        ("card number one hundred and twenty three", "123"),
        ("card twenty twenty four double oh twelve thirty four", "2024001234"),
        ("card number one", "#1"),
        ("card double oh seven", "007"),
        ("card nine please", "Card 9"),
        ("card twenty one", "20-1"),
        ("card eight", "8"),
    ],
)
def test_a_label_is_named_as_people_say_it(text, label):
    assert sound_alike(LABELS) is None
    assert card(text, LABELS) == label


@pytest.mark.parametrize(
    "pair",
    [("A-1", "A1"), ("7", "Seven"), ("#1", "1"), ("Ann-Marie", "Ann Marie"), ("Jon", "John")],
)
def test_two_that_sound_alike_are_found(pair):
    assert sound_alike([pair[0], "Other", pair[1]]) == pair


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(NAMES, min_size=2, max_size=4).map(tuple))
def test_whatever_loads_names_only_itself(names):
    assume(sound_alike(names) is None)
    book = phrasebook(replace(listening_for(Topic.NAMING), players=names))
    for name in names:
        for said in name, aloud(name):
            assert card(f"card {said}", names) == name
            assert book.parse(f"player {said}").player == name


def test_many_labels_add_few_words_to_a_recogniser():
    labels = tuple(f"A-{number}" for number in range(10_000))
    many, one = (replace(listening_for(Topic.READING), cards=c) for c in (labels, labels[:1]))
    assert card("card a ninety nine ninety nine", labels) == "A-9999"
    assert len(phrasebook(many).sentences()) < len(phrasebook(one).sentences()) + 500
