"""The words of a call, and how they are respelt for a speech engine."""

import pytest

from voicecaller.speech.calls import call_text
from voicecaller.speech.pronounce import pronounceable


@pytest.mark.parametrize(
    ("ball", "game", "double", "nicknames", "text"),
    [
        (22, "75", True, False, "I, 22. I, two two."),
        (75, "75", False, True, "O, 75."),
        (7, "90", True, False, "On its own, 7."),
        (22, "90", False, True, "Two little ducks. Number 22."),
    ],
)
def test_the_words_of_a_call(ball, game, double, nicknames, text):
    assert call_text(ball, game, double, nicknames) == text


@pytest.mark.parametrize("double", [False, True])
def test_every_nickname_is_followed_by_the_plain_call(double):
    for ball in range(1, 91):
        nickname, plain = call_text(ball, "90", double, nicknames=True).split(". ", 1)
        assert nickname
        assert plain == call_text(ball, "90", double, nicknames=False)
        assert plain.endswith(f" {ball}.")


def test_only_whole_numbers_are_respelt():
    spoken = pronounceable("I 16, 115, 1.15 or 15.5; 15, 79, 78.", espeak=True)
    assert spoken == "I, six-teen, 115, 1.15 or 15.5; fif-teen, seventy-nine, 78."
    assert pronounceable("15.", espeak=False) == "15."


def test_only_a_lone_digit_gets_the_longer_pause():
    assert pronounceable("B 5. B, five.", espeak=False) == "B: 5. B: five."
    assert pronounceable("B 12. B, one two.", espeak=False) == "B, 12. B, one two."
