"""Read-backs are judged without the card, so they are tested against real cards."""

from itertools import combinations
from random import Random

import pytest

from testkit.table import PATTERNS
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.claims import Part, standing
from voicecaller.rules.layouts import DEFAULT, LAYOUTS
from voicecaller.rules.patterns import card_lines, usable_balls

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


def test_thirty_ball_is_won_by_three_numbers_of_each_column():
    layout = LAYOUTS["30"]
    (pattern,) = (BY_NAME["30", name] for name in layout.stages)
    assert layout.bandings == ((range(1, 11), range(11, 21), range(21, 31)),)
    assert (layout.ball_name(7), pattern.fewest_balls, pattern.whole_card) == ("7", 9, True)
    part, card = Part(pattern), [1, 2, 10, 11, 15, 20, 21, 29, 30]
    assert part.complete(card)
    assert not part.complete(card[1:])
    assert not part.fits([1, 2, 3, 10])
    assert not part.fits([31])
    assert part.next_balls(card[:-1]) == set(range(22, 31)) - {29}


def test_an_eighty_ball_line_is_four_numbers_across_or_down():
    part = Part(BY_NAME["80", "line"])
    assert LAYOUTS["80"].bandings == ((range(1, 21), range(21, 41), range(41, 61), range(61, 81)),)
    assert part.complete([20, 21, 60, 61], free=True)
    assert part.complete([41, 42, 43, 60])
    assert not part.needs_free([20, 21, 60, 61])
    assert not part.complete([20, 21, 60])
    assert not part.fits([1, 2, 21])
    assert not part.fits([1, 2, 3, 4, 5])


@pytest.mark.parametrize(
    ("game", "earlier", "later", "fair"),
    [
        ("75", "line", "two-lines", True),
        ("75", "line", "corners", True),
        ("75", "corners", "two-lines", True),
        ("75", "x", "blackout", True),
        ("90", "two-lines", "full-house", True),
        ("75", "line", "line", False),
        ("75", "two-lines", "line", False),
        ("75", "letter-t", "line", False),
        ("75", "plus", "two-lines", False),
        ("75", "small-frame", "corners", False),
        ("90", "full-house", "two-lines", False),
    ],
)
def test_only_a_bigger_pattern_may_follow_on_one_draw(game, earlier, later, fair):
    assert BY_NAME[game, later].outgrows(BY_NAME[game, earlier]) == fair


@pytest.mark.parametrize("game", [p.game for p in PATTERNS if p.lines == 2])
def test_the_next_balls_are_exactly_those_that_fit(game):
    layout = LAYOUTS[game]
    (card,) = card_set(layout, 3, 1)
    lines = [numbers(card, line) for line in card_lines(layout)]
    for first in ((), *lines[:3]):
        part = Part(BY_NAME[game, "two-lines"], first)
        for read in (line[:count] for line in lines[::2] for count in (0, 1, 3)):
            assert part.next_balls(read) == {b for b in layout.balls if part.fits([*read, b])}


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


def test_a_thirty_ball_line_is_three_numbers_across_or_down():
    part = Part(BY_NAME["30", "line"])
    assert part.complete([1, 11, 21])
    assert part.complete([11, 12, 20])
    assert not part.fits([1, 2, 11])


@pytest.mark.parametrize(
    ("game", "names", "balls"),
    [
        ("75", ["corners"], [*range(1, 16), *range(61, 76)]),
        ("75", ["x"], [*range(1, 31), *range(46, 76)]),
        ("75", ["corners", "line"], range(1, 76)),
        ("80", ["corners"], [*range(1, 21), *range(61, 81)]),
        ("90", ["line"], range(1, 91)),
    ],
)
def test_the_balls_that_some_stage_can_use(game, names, balls):
    assert usable_balls(BY_NAME[game, name] for name in names) == tuple(balls)


GRIDS = [pattern for pattern in PATTERNS if pattern.game == "75" and pattern.lines < 2]


@pytest.mark.parametrize("pattern", GRIDS, ids=lambda p: p.name)
def test_each_shape_is_read_back_from_an_unknown_card_and_no_less_will_do(pattern):
    part, (card,) = Part(pattern), card_set(DEFAULT, 4, 1)
    for shape in pattern.shapes:
        read, free = numbers(card, shape), 12 in shape.squares
        assert part.complete(read)
        assert part.complete(read, free)
        assert free or not part.needs_free(read)
        # Three lines less one number may be three other lines, which only the card could show.
        for short in combinations(read, len(read) - 1) if pattern.name != "triple-bingo" else ():
            assert part.fits(short, free)
            assert not part.complete(short, free) or (part.needs_free(short) and not free)


@pytest.mark.parametrize(
    ("name", "balls", "free"),
    [
        ("hard-way", [1, 16, 46, 61], True),
        ("horizontal-line", [1, 2], False),
        ("vertical-line", [1, 16], False),
        ("six-pack", [1, 46], False),
        ("hard-way-six-pack", [31, 32, 33], False),
    ],
)
def test_what_is_no_part_of_a_pattern(name, balls, free):
    assert not Part(BY_NAME["75", name]).fits(balls, free)
