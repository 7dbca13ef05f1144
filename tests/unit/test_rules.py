"""Read-backs are judged without the card, so they are tested against real cards."""

from itertools import combinations
from random import Random

import pytest

from testkit.table import PATTERNS
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.claims import Part, standing
from voicecaller.rules.layouts import DEFAULT, LAYOUTS
from voicecaller.rules.patterns import card_lines

BY_NAME = {(pattern.game, pattern.name): pattern for pattern in PATTERNS}


def numbers(card, shape):
    return tuple(card.squares[at] for at in shape.squares if card.squares[at])


def test_letters():
    letters = [DEFAULT.letter(ball) for ball in (1, 15, 16, 30, 31, 45, 46, 60, 61, 75)]
    assert "".join(letters) == "BBIINNGGOO"


@pytest.mark.parametrize("game", [p.game for p in PATTERNS if p.lines == 2])
def test_any_two_lines_of_a_real_card_are_accepted_in_either_order(game):
    pattern, lines = BY_NAME[game, "two-lines"], card_lines(LAYOUTS[game])
    for card in card_set(LAYOUTS[game], 1, 6):
        for one, other in combinations([numbers(card, line) for line in lines], 2):
            assert Part(pattern).complete(one)
            assert Part(pattern, one).complete(other)
            assert Part(pattern, other).complete(one)
            assert not Part(pattern, one).fits(one[::-1])


def test_five_numbers_are_a_line_only_across_all_columns_or_down_one():
    random, part = Random(0), Part(BY_NAME["75", "line"])
    outcomes = set()
    for _ in range(3000):
        balls = random.sample(random.choice([range(1, 76), range(25, 46), range(10, 31)]), 5)
        letters = {DEFAULT.letter(ball) for ball in balls}
        expected = len(letters) == 5 or (len(letters) == 1 and letters != {"N"})
        assert part.complete(balls) == expected
        outcomes.add((len(letters), expected))
    assert {(1, True), (1, False), (5, True), (3, False)} <= outcomes


def test_both_bandings_of_a_ticket_are_accepted_but_not_a_mixture():
    part = Part(BY_NAME["90", "line"])
    assert part.complete([9, 10, 35, 45, 55])
    assert part.complete([10, 11, 35, 45, 55])
    assert not part.fits([9, 10, 20, 21])


@pytest.mark.parametrize("pattern", [p for p in PATTERNS if p.game != "race"], ids=lambda p: p.name)
def test_a_known_card_wins_with_each_shape_and_not_with_less(pattern):
    card = card_set(LAYOUTS[pattern.game], 2, 1)[0]
    for shape in pattern.shapes:
        needed = numbers(card, shape)
        assert len(needed) >= pattern.fewest_balls
        assert not standing(card, pattern, needed).missing
        assert len(standing(card, pattern, needed[1:]).missing) == 1
