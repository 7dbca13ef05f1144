"""A cage's record is corrected after cards have won, or should have."""

from contextlib import closing

import pytest

from testkit.table import Game, read
from voicecaller.files.cards_csv import write_csv
from voicecaller.files.rounds import read_round, round_files
from voicecaller.hosting.store import DiskStore
from voicecaller.rules.cards import Card

ANNS = (
    1,
    16,
    31,
    46,
    61,
    2,
    17,
    32,
    47,
    62,
    3,
    18,
    0,
    48,
    63,
    4,
    19,
    34,
    49,
    64,
    5,
    20,
    35,
    50,
    65,
)
BOBS = (
    1,
    16,
    31,
    46,
    71,
    7,
    22,
    37,
    52,
    72,
    8,
    23,
    0,
    53,
    73,
    9,
    24,
    39,
    54,
    74,
    10,
    25,
    40,
    55,
    75,
)
FOUR = "start / B 1 / I 16 / N 31 / G 46"


@pytest.fixture
def watched(tmp_path):
    path = tmp_path / "two.csv"
    path.write_bytes(write_csv([Card("1", ANNS, "75", "Ann"), Card("2", BOBS, "75", "Bob")]))
    return f"--cage --cards {path} --spot-winners"


def test_a_correction_after_a_verdict_can_complete_the_hosts_card():
    game = Game("--cage").play(f"add my card / {read(BOBS)} / yes / {FOUR} / O 70 / O 61")
    assert "you have won" in game.play("bingo / 1 16 31 46 61 / 70 should be 71").said
    assert game.play("no / no").winners == [["winner 1", "the host"]]


def test_a_card_that_a_correction_completes_during_a_claim_wins_before_another_ball(watched):
    game = Game(watched).play(f"{FOUR} / O 70 / bingo / 70 should be 71 / yes / never mind")
    assert game.play("silence 20 / O 61 / no / no").winners == [["Bob"]]
    assert 61 not in game.calls


def test_a_correction_can_undo_one_win_and_make_another(watched):
    game = Game(watched).play(f"{FOUR} / O 61 / correction, O 71 / silence 40")
    assert "undoes a win, for Ann" in game.said
    assert game.winners == [["Bob"]]


@pytest.mark.parametrize(("answer", "winners"), [("yes", ("Ann", "Bob")), ("no", ("Bob",))])
def test_the_host_decides_a_closed_win_that_rested_on_a_miscall(watched, tmp_path, answer, winners):
    with closing(DiskStore(tmp_path)) as store:
        game = Game(watched, store).play(f"{FOUR} / O 61 / no / no").play("61 should be 71")
        assert "Ann for one line rested on O 61" in game.said
        game.play(answer)
    saved = read_round(round_files(tmp_path)[0]).round
    (miscall,) = saved.late_miscalls
    assert (miscall.wrong, miscall.wins[0].name, miscall.stands) == (61, "Ann", answer == "yes")
    assert saved.results[0].winners == game.all("amended")[-1]["winners"] == winners
    assert game.state.tonight == saved.results


def test_a_draw_whose_only_win_is_taken_back_can_go_on():
    game = Game("--cage").play(f"{FOUR} / O 61 / bingo / 1 16 31 46 61 / no / no")
    assert "say: play on" in game.play("61 should be 62 / no").said
    game.play("play on for another winner / bingo / 1 16 31 46 62 / no / no")
    assert [(each.rank, len(each.wins)) for each in game.state.round.results] == [(1, 0), (1, 1)]


def test_a_miscall_that_no_closed_win_rested_on_asks_nothing():
    game = Game("--cage").play(f"{FOUR} / B 5 / O 61 / bingo / 1 16 31 46 61 / no / no")
    assert "?" not in game.play("5 should be 6").said
    assert 6 in game.state.round.called


def test_an_earlier_stages_win_is_put_to_the_host_and_the_draw_waits():
    game = Game("--cage --pattern line,two-lines")
    game.play(f"{FOUR} / O 61 / bingo / 1 16 31 46 61 / no / no / B 2 / 61 should be 62")
    assert game.state.held == "correction"
    assert game.play("yes / B 3").calls[-1] == 3


def test_correcting_a_ball_that_came_twice_in_two_breaths_loses_no_entry():
    game = Game("--cage").play("start / B 5 / G 50 / I 18 / B 5 / correction / B 6")
    assert (game.state.round.called, game.state.held) == ((5, 50, 18, 6), None)
