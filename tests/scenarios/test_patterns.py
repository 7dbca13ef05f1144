"""The shipped patterns at the table."""

import pytest

from testkit.table import PATTERNS, Game, after_calls

GRIDS = [pattern for pattern in PATTERNS if pattern.game == "75"]


def test_every_pattern_is_chosen_by_each_of_its_names_and_described():
    game = Game("--pace manual")
    for pattern in GRIDS:
        for said in pattern.spoken:
            game.play(f"let's play {said}")
            assert game.state.pattern.name == pattern.name, said
            assert pattern.description in game.said


@pytest.mark.parametrize(("answer", "numbers"), [("yes", 5), ("no / 32", 6)])
def test_five_numbers_are_a_six_pack_only_with_the_free_square(answer, numbers):
    game = after_calls([1, 2, 16, 17, 31, 32], "--pattern six-pack").play("bingo / 1 2 16 17 31")
    assert game.verdicts == []
    assert game.play(answer).verdicts == [(True, [])]
    assert len(game.state.round.wins[0].numbers) == numbers
