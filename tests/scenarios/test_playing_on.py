"""Several winners on one draw, jackpots, and columns that are left out."""

import pytest

from testkit.table import Game, after_calls

BALLS = [1, 16, 31, 46, 61, 2, 17, 32, 47, 62, 3, 18, 33, 48, 63]
FIRST, SECOND, THIRD = (f"bingo / {n} {n + 15} {n + 30} {n + 45} {n + 60}" for n in (1, 2, 3))
DRAWS = f"--pace manual --draws {','.join(map(str, BALLS))}"


def test_each_place_closes_with_its_own_winners():
    game = after_calls(BALLS, "--winners 3 --players Ann,Bob,Cy,Di")
    assert "2 more winners to go" in game.play(f"{FIRST} / Ann / no / no").said
    game.play(f"next / {SECOND} / Bob / {THIRD} / Cy / no / no")
    assert game.winners == [["Ann"], ["Bob", "Cy"]]
    assert [event["place"] for event in game.all("closed")] == [1, 2]
    assert not game.state.in_round


@pytest.mark.parametrize("again", [f"{SECOND} / Ann", f"{FIRST} / no"])
def test_a_card_wins_only_once(again):
    game = after_calls(BALLS, "--winners 2 --players Ann,Bob")
    game.play(f"{FIRST} / Ann / no / no / {again} / silence 30")
    assert (game.winners, game.state.held) == ([["Ann"]], None)


@pytest.mark.parametrize(("players", "count"), [("--players Ann,Bob,Cy", 3), ("", 4)])
def test_it_plays_until_everyone_has_won(players, count):
    options = f"--game 30 --pattern line --cards 7:{count} {players} --seed 1 --pace 1"
    game = Game(f"{options} --winners all --spot-winners").play("start / silence 400")
    winners = [name for place in game.winners for name in place]
    assert (len(winners), len(set(winners)), game.state.in_round) == (count, count, False)


def test_the_round_ends_when_the_last_without_a_win_leaves():
    game = after_calls(BALLS, "--winners all --players Ann,Bob").play(f"{FIRST} / Ann / no / no")
    assert game.play("who hasn't won yet?").said == "Still to win: Bob."
    assert game.play("Bob has left").state.round.status == "closed"


@pytest.mark.parametrize(
    "script",
    [
        f"play for two winners / {FIRST} / no / no",
        f"{FIRST} / play on for another winner / no / no",
        f"{FIRST} / no / no / play on for another winner",
        f"{FIRST} / no / no / carry on / yes",
        f"{FIRST} / no / no / play for two winners / yes",
    ],
)
def test_playing_on_is_asked_for_by_voice(script):
    game = after_calls(BALLS).play(f"{script} / {SECOND} / no / no")
    assert (len(game.winners), len(game.all("started")), game.state.in_round) == (2, 1, False)


def test_it_is_chosen_before_a_round_and_can_be_called_off():
    game = Game(DRAWS).play("play until everybody has won / start" + " / next" * 4)
    assert game.play(f"{FIRST} / no / no").state.in_round
    assert game.play("just one winner").state.round.status == "closed"


def programme(tmp_path, line):
    (tmp_path / "games.txt").write_text(f"1. 75-ball: {line}\n2. 75-ball: corners; prize: fudge\n")
    return Game(f"{DRAWS} --programme {tmp_path / 'games.txt'}")


@pytest.mark.parametrize(("calls", "prize"), [(5, "a hamper"), (6, None)])
def test_a_jackpot_is_won_only_within_its_calls(tmp_path, calls, prize):
    game = programme(tmp_path, "one line; jackpot: a hamper within 5 calls")
    said = game.play("start" + " / next" * (calls - 1) + f" / {FIRST} / no / no").said
    assert "The jackpot is a hamper, within 5 calls." in said
    assert ("That is the jackpot" in said, "jackpot is gone" in said) == (calls == 5, calls == 6)
    assert game.all("closed")[0].get("prize") == prize


def test_a_programme_can_ask_for_several_winners(tmp_path):
    game = programme(tmp_path, "one line; 2 winners").play("start" + " / next" * 9)
    assert "Game 2 of 2" not in game.play(f"{FIRST} / no / no").said
    assert "Game 2 of 2" in game.play(f"{SECOND} / no / no").said


def test_the_prize_is_this_games(tmp_path):
    game = programme(tmp_path, "one line; prize: soap").play("start")
    assert game.play("what's the prize for this game?").said == "The prize is soap."


def test_a_stages_prize_is_given_when_it_begins(tmp_path):
    game = programme(tmp_path, "one line, prize: soap; two lines, prize: wine").finish_speaking()
    assert "wine" not in game.play("start" + " / next" * 4).said
    assert "The prize is wine." in game.play(f"{FIRST} / no / no").said


@pytest.mark.parametrize(
    ("flag", "words"), [("--skip-unused", ""), ("", "skip the unused columns")]
)
def test_unused_columns_are_left_out(flag, words):
    game = Game(f"--pattern corners --pace 1 {flag}").play(f"{words} / start")
    assert "only column B and column O" in game.said
    assert game.play("how many are left?").said == "29 balls are left."
    assert "that this pattern can use have been called" in game.play("silence 150").said
    assert sorted(game.calls) == [*range(1, 16), *range(61, 76)]


def test_who_won_names_an_open_win_and_the_places_of_this_round():
    game = after_calls([1, 16, 31, 46, 61], "--winners 2 --players Ann,Bob")
    game.play("Joan's just walked in / no / bingo / 1 16 31 46 61 / Joan")
    assert "Just now, for one line, the winner was Joan." in game.play("who won").said
    assert "Nobody" not in game.said
    assert "In first place for one line" in game.play("no / no").play("who won").said


def test_a_guest_who_cannot_come_and_then_does_is_waited_for_again():
    game = Game("--pace manual --winners all --players Ann,Bob,Dev")
    game.play("Dev can't make it tonight / start")
    assert "Dev" not in game.play("how many more winners do we need").said
    game.play("Dev's made it after all / no")
    assert "Ann, Bob and Dev" in game.play("how many more winners do we need").said
    assert str(game.calls[0]) in game.play("what's he missed").said
    assert game.play("let's just have the one winner").state.round.winners_wanted == 1


def test_the_winners_to_go_are_counted_where_a_number_of_them_is_wanted():
    game = after_calls(BALLS[:5], "--winners 3").play(f"{FIRST} / no / no")
    assert "2 more winners" in game.play("how many more winners do we need").said
