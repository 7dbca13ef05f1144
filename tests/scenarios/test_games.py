"""Stages, and each game besides 75-ball."""

from itertools import pairwise

import pytest

from testkit.table import Game, after_calls, read
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import CARD_LAYOUTS, LAYOUTS

TICKET = card_set(LAYOUTS["90"], 5, 6)[0]
ROWS = [list(filter(None, TICKET.row(row))) for row in range(3)]


def test_ninety_ball_has_three_stages_on_one_draw():
    top, middle, bottom = map(read, ROWS)
    game = after_calls(ROWS[0], f"--game 90 --draws {','.join(map(str, TICKET.numbers))}")
    game.play(f"line / {top} / no / no")
    assert "Keep your tickets: now two lines" in game.said
    game.play(f"{'next / ' * 10}two lines / {top} / {middle} / no / no")
    game.play(f"full house / {top} / {middle} / {bottom} / no / no")
    assert [event["pattern"] for event in game.all("closed")] == ["line", "two-lines", "full-house"]
    assert game.calls == list(TICKET.numbers)
    assert not game.state.in_round


def test_a_later_stage_may_already_be_won():
    game = after_calls(TICKET.numbers, "--game 90 --cards 5:6")
    game.play("line / ticket 1 / no / no / bingo / card 1 / no / no / house / card 1 / no / no")
    assert game.winners == [["card 1"]] * 3


def test_two_numbers_of_one_column_are_no_ninety_ball_row():
    game = after_calls([11, 12, 33, 44, 55], "--game 90").play("line / 11 12 33 44 55 / yes")
    assert game.verdicts == [(False, [])]


def test_ninety_ball_is_called_its_own_way():
    assert after_calls([23, 7], "--game 90").said.endswith("Two and three, 23. On its own, 7.")
    assert after_calls([22], "--game 90 --nicknames").said.endswith("ducks. Two and two, 22.")


@pytest.mark.parametrize(("options", "go_on"), [("", "keep your cards"), ("line,two-lines", "")])
def test_seventy_five_ball_can_have_stages_too(options, go_on):
    game = after_calls([1, 16, 31, 46, 61], f"--pattern {options or 'line'}")
    game.play(f"bingo / 1 16 31 46 61 / no / no / {go_on}")
    assert "Keep your cards: now two lines" in game.said
    assert len(set(game.play("next").state.round.called)) == 6


@pytest.mark.parametrize(
    ("choice", "game", "pattern"),
    [
        ("play ninety ball", "90", "line"),
        ("play the race", "race", "race"),
        ("play the race / play seventy five ball / postage stamp", "75", "postage-stamp"),
    ],
)
def test_game_and_pattern_are_chosen_by_voice(choice, game, pattern):
    (started,) = Game().play(f"{choice} / start").all("started")
    assert (started["game"], started["pattern"]) == (game, pattern)


def test_the_race_ends_with_the_first_full_card_at_any_pace():
    results = set()
    for seed in range(25):
        quick = Game(f"--game race --seed {seed}").play("automatic")
        (dealt,), (closed,) = quick.all("dealt"), quick.all("closed")
        full = [side for side in ("player", "computer") if set(dealt[side]) <= set(quick.calls)]
        assert list(closed["winners"]) == full
        assert all(quick.calls[-1] in dealt[side] for side in full)
        assert closed.get("score") == (99 - len(quick.calls) if full == ["player"] else None)
        told = {"player": "you won", "computer": "the computer won", "draw": "it was a draw"}
        assert told[closed["result"]] in quick.play("who won").said.lower()
        results.add(closed["result"])
    assert results == {"player", "computer", "draw"}
    slow = Game(f"--game race --seed {seed} --pace 1").play("start / silence 600")
    assert (slow.calls, slow.winners) == (quick.calls, quick.winners)


def test_the_automatic_race_speaks_only_its_result_and_can_be_stopped():
    game = Game("--game race --seed 1").play("start / automatic / silence 3 / stop / silence 9")
    times = [event["t"] for event in game.all("call")[1:]]
    assert {round(b - a, 2) for a, b in pairwise(times)} == {0.3}
    assert not [event for event in game.all("say") if times[0] < event["t"] < times[-1]]
    assert game.state.held == "pause"
    assert len(game.play("next").calls) == len(times) + 2


def test_the_best_score_changes_only_on_a_better_win():
    game = Game("--game race --seed 1").play(" / ".join(["automatic / silence 40"] * 8))
    best = None
    for closed in game.all("closed"):
        if closed["result"] == "player":
            best = max(best or 0, closed["score"])
        assert closed.get("best_score") == best
    assert best is not None


def test_keeping_the_cards_takes_only_a_bigger_pattern():
    lines = "1 16 31 46 61 / 2 17 32 47 62"
    game = after_calls([1, 16, 31, 46, 61, 2, 17, 32, 47, 62], "--pattern two-lines")
    said = game.play(f"bingo / {lines} / no / no").said
    assert said.index("keep your cards") < said.index("clear all markers")
    assert not game.play("keep your cards for one line").state.in_round
    assert game.play("keep your cards").state.pattern.name == "blackout"


@pytest.mark.parametrize("layout", CARD_LAYOUTS.values(), ids=CARD_LAYOUTS)
@pytest.mark.parametrize("cage", [False, True])
def test_every_card_game_is_called_read_back_and_checked_by_card(layout, cage):
    options = f"--game {layout.name} --cards 5:3"
    card = card_set(layout, 5, 3)[1]
    numbers = [card.squares[at] for at in Game(options).state.pattern.shapes[0].squares]
    numbers = list(filter(None, numbers))
    for claim in (read(numbers), "card 2"):
        if cage:
            entries = " / ".join(f"ball {layout.ball_name(ball)}" for ball in numbers)
            game = Game(f"{options} --cage").play(f"start / {entries}")
        else:
            game = after_calls(numbers, options)
        assert game.play(f"bingo / {claim}").verdicts == [(True, [])]


def test_thirty_ball_is_called_in_plain_numbers_with_no_free_square():
    said = after_calls([22], "--game 30 --no-double-calls").said
    assert said.endswith("closes. 22.")
    assert "free" not in said


def test_a_call_can_be_said_twice_and_given_cue_words():
    said = after_calls([7, 22], "--say-twice --cue-words --no-double-calls").said
    assert said.endswith("B for butter, 7. B for butter, 7. I, 22. I, 22.")
