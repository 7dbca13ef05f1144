"""The games with no letters, no blanks and no free square, from the first call to the winner."""

import pytest

from testkit.table import Game, after_calls

# A pattern, numbers that win it, and a legal number that may replace the last of them.
WINS = [
    ("30", "blackout", [1, 11, 21, 2, 12, 22, 10, 20, 30], 29),
    ("80", "line", [20, 21, 60, 80], 61),
    ("80", "line", [41, 45, 50, 60], 59),
    ("80", "corners", [1, 20, 61, 80], 79),
]


def typed(numbers):
    return " ".join(map(str, numbers))


@pytest.mark.parametrize(("name", "pattern", "numbers", "uncalled"), WINS)
def test_a_read_back_wins_only_with_called_numbers(name, pattern, numbers, uncalled):
    game = after_calls(numbers, f"--game {name} --pattern {pattern}")
    game.play(f"bingo / {typed([*numbers[:-1], uncalled])} / yes")
    game.play(f"bingo / {typed(numbers[:-1])}")
    assert game.verdicts == [(False, [uncalled])]
    game.play(f"{numbers[-1]} / no / no")
    assert game.verdicts[1:] == [(True, [])]
    assert len(game.winners[0]) == 1
    assert not any("free" in event["text"].lower() for event in game.all("say"))


@pytest.mark.parametrize(("name", "pattern", "numbers", "miscalled"), WINS)
def test_with_a_cage(name, pattern, numbers, miscalled):
    game = Game(f"--game {name} --pattern {pattern} --cage").play("start")
    for ball in [int(name) + 1, *numbers[:-1], miscalled]:
        game.play(f"ball {ball}")
    game.play(f"correction {numbers[-1]} / bingo / {typed(numbers)}")
    assert list(game.state.round.called) == numbers
    assert game.verdicts == [(True, [])]
