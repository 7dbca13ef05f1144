"""Known cards, the cage, stages, 90-ball and the race."""

from itertools import pairwise

import pytest

from testkit.table import Game, after_calls
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import DEFAULT, LAYOUTS

CARDS = card_set(DEFAULT, 5, 8)
ROW = list(CARDS[6].row(1))
TICKET = card_set(LAYOUTS["90"], 5, 6)[0]
ROWS = [list(filter(None, TICKET.row(row))) for row in range(3)]


def read(numbers):
    return " ".join(map(str, numbers))


@pytest.mark.parametrize("claim", ["bingo / card seven", "bingo, card 7", "bingo / card 07"])
def test_a_known_card_wins_at_once_and_its_line_is_named(claim):
    game = after_calls(ROW, "--cards 5:8").play(claim)
    assert game.verdicts == [(True, [])]
    assert "Card 7 wins, with row 2" in game.said
    assert game.play("bingo / card 7 / no / no").winners == [["card 7"]]


def test_the_card_number_is_confirmed_before_a_refusal():
    game = after_calls(ROW[:4], "--cards 5:8").play("bingo / card 99 / card 7")
    assert not game.verdicts
    assert game.play("yes").verdicts == [(False, ROW[4:])]
    assert f"needs O {ROW[4]} for row 2" in game.said


@pytest.mark.parametrize("mend", ["no, 7", "no / card 7", "7", "correction 7", read(ROW)])
def test_a_misheard_card_number_can_be_mended(mend):
    assert after_calls(ROW, "--cards 5:8").play(f"bingo / card 1 / {mend}").verdicts == [(True, [])]


def test_a_card_can_be_read_out_and_followed():
    game = after_calls(ROW[:4], "--cards 5:8")
    assert f"Column B: {', '.join(map(str, CARDS[6].column(0)))}." in game.play("read card 7").said
    assert game.play("How is card seven doing?").said == f"Card 7 needs O {ROW[4]} for row 2."


def test_hints_are_off_by_default():
    assert "card" not in after_calls(ROW, "--cards 5:8").said
    said = after_calls(ROW, "--cards 5:8 --hints").said
    assert said.index("One to go on card 7") < said.index("A win is waiting on card 7")


def cage(script, options=""):
    return Game(f"--cage {options}").play("start").play(script)


def test_the_cage_takes_only_balls_with_their_letter():
    game = cage("22 / I have twenty two / B 22 / oh one / I 22 / I 22 / oh sixty one / silence 300")
    assert game.calls == [22, 61]
    assert "22 belongs under I" in game.said


def test_a_ninety_ball_cage_needs_a_lead_word():
    assert cage("22 / ball 22 / ball ninety one / number seven", "--game 90").calls == [22, 7]


@pytest.mark.parametrize(
    ("script", "wrong", "record"),
    [
        ("correction / I 23", 22, (5, 23)),
        ("correction I 23", 22, (5, 23)),
        ("correction / B 23 / twenty three", 22, (5, 23)),
        ("correction B 5 should be I 23", 5, (23, 22)),
        ("correction / 5 should be 23", 5, (23, 22)),
        ("correction B 5 / I 23", 5, (23, 22)),
        ("correction B 5 I 23", 5, (23, 22)),
        ("sorry, I 23", 22, (5, 23)),
    ],
)
def test_a_cage_entry_can_be_corrected(script, wrong, record):
    game = cage(f"B 5 / I 22 / {script}")
    assert [(event["wrong"], event["ball"]) for event in game.all("corrected")] == [(wrong, 23)]
    assert (game.state.round.called, game.state.held, game.calls) == (record, None, [5, 22])
    assert f"Uncover {DEFAULT.ball_name(wrong)}. Cover I 23." in game.said


@pytest.mark.parametrize("answer", ["never mind", "silence 30", "I 22", "9 should be 10"])
def test_a_correction_that_changes_nothing_goes_on(answer):
    game = cage(f"I 22 / correction / {answer} / B 5")
    assert game.state.round.called == (22, 5)


def test_a_corrected_ball_no_longer_counts():
    game = cage("B 1 / I 16 / N 31 / G 46 / O 61 / correction O 62 / bingo / 1 16 31 46 61 / yes")
    assert game.verdicts == [(False, [61])]


@pytest.mark.parametrize("script", ["correction B 5 / resume", "correction / B 5 / never mind"])
def test_a_correction_cannot_enter_a_ball_twice(script):
    assert cage(f"B 5 / I 22 / {script} / G 50").state.round.called == (5, 22, 50)


def test_correcting_a_ball_that_came_twice_leaves_the_record_whole():
    game = cage("B 5 / I 22 / B 5 / correction B 6")
    assert (game.state.round.called, game.state.held) == ((5, 22, 6), None)


def test_the_record_can_be_corrected_during_a_check():
    entries = "B 5 / I 22 / N 31 / G 46 / O 61 / bingo"
    game = cage(f"{entries} / 5 23 31 46 61 / correction I 22 should be I 23")
    assert game.verdicts == [(True, [])]
    game.play("correction 61 should be 62 / no / no")
    assert (game.winners, game.state.round.called) == ([], (5, 23, 31, 46, 62))


def test_an_older_ball_said_again_pauses_to_reconcile():
    game = cage("B 5 / I 22 / B 5 / G 50 / read the record")
    assert "not entered" in game.said
    assert (game.state.held, game.calls) == ("reconcile", [5, 22])
    assert "Under B: 5. Under I: 22." in game.said
    assert game.play("remove I 22 / yes / resume / G 50").state.round.called == (5, 50)


def test_a_round_can_be_abandoned_once_confirmed():
    game = cage(
        "B 5 / abandon the round / 40 / no / I 22 / new round / silence 20 / new round / yes"
    )
    assert (game.calls, game.winners) == ([5, 22], [[]])


def test_the_set_check_names_what_is_missing_or_double():
    balls = " / ".join(str(ball) for ball in range(1, 76) if ball != 40)
    game = Game("--cage")
    assert "check the set" in game.finish_speaking().said
    game.play(f"check the set / {balls} / 7 / that's all")
    assert "B 7 already" in game.said
    assert "Missing from the set: N 40." in game.said
    assert game.calls == []


def test_the_calling_job_rotates_only_if_the_table_asks():
    assert "turn" not in Game("--cage --players Ann,Bob").play("start").said
    game = Game("--cage --players Ann,Bob").play("let's take turns / start")
    assert "Ann's turn" in game.said
    assert "Bob's turn" in game.play("new round / yes / start").said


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
