"""The shipped patterns at the table."""

from random import Random

import pytest

from testkit.table import PATTERNS, Game, after_calls
from voicecaller.game.inputs import Typed
from voicecaller.game.state import Mode
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.patterns import card_lines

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


@pytest.mark.parametrize("pattern", GRIDS, ids=lambda pattern: pattern.name)
def test_every_pattern_is_checked_from_a_read_back_of_an_unknown_card(pattern):
    card, random = card_set(pattern.layout, 7, 1)[0], Random(pattern.name)
    shape = random.choice(pattern.shapes)
    parts = [line for line in card_lines(card.layout) if {*line.squares} <= {*shape.squares}]
    parts = parts if pattern.lines == 2 else [shape]
    numbers = [card.squares[at] for at in shape.squares if card.squares[at]]
    others = [ball for ball in card.layout.balls if ball not in card.squares][:24]
    game = Game(f"--pace manual --pattern {pattern.name}").hear(Typed("start"))
    for called, verdict in ((numbers[1:], (False, numbers[:1])), (numbers, (True, []))):
        game.state.round.called = (*others, *called)
        game.hear(Typed("bingo"))
        for part in parts:
            game.hear(Typed(" ".join(str(card.squares[at] or "free") for at in part.squares)))
            if game.state.mode is Mode.ASK_UNCALLED:
                game.hear(Typed("yes"))
        assert game.verdicts[-1] == verdict
