"""A programme, and setting up with no keyboard."""

import re
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from testkit.table import PATTERNS, Game
from voicecaller.errors import UserError
from voicecaller.files.programme_place import progress
from voicecaller.files.rounds import clock
from voicecaller.hosting.store import DiskStore
from voicecaller.phrases.commands import Command, Intent

GAMES = "75-ball: four corners; prize: a box of fudge\n30-ball\nbreak\n90-ball: one line\n"


@pytest.fixture
def options(tmp_path):
    return written(tmp_path, GAMES)


def written(tmp_path, text):
    (tmp_path / "games.txt").write_text(text, encoding="utf-8")
    return f"--programme {tmp_path / 'games.txt'} --pace manual --players Ann,Bob --seed 1"


def win(game, name):
    game.play("start" + " / next" * (game.state.pattern.fewest_balls - 1))
    return game.play(f"bingo / host ruling / yes / yes / {name} / no / no")


def played(game):
    return [(event["game"], event["pattern"]) for event in game.all("started")]


def test_a_programme_is_played_in_order_and_ends_with_its_winners(options):
    game = Game(options).finish_speaking()
    assert "Game 1 of 3: 75-ball, for four corners. The prize is a box of fudge." in game.said
    assert not game.play("silence 60").calls
    assert "Game 2 of 3: 30-ball" in win(game, "Ann").said
    assert "Now there is a break" in win(game, "Bob").said
    ending = win(game, "Ann").said.partition("end of the programme")[2]
    assert played(game) == [("75", "corners"), ("30", "blackout"), ("90", "line")]
    assert "four corners, the winner was Ann" in ending
    assert "the winner was Bob" in ending


def test_a_game_can_be_skipped_repeated_or_put_in(options):
    game = win(Game(options).play("skip this game"), "Ann").play("resume / play that game again")
    win(game, "Ann").play("resume / play seventy five ball")
    win(win(game, "Bob"), "Bob")
    assert [name for name, _ in played(game)] == ["30", "30", "75", "90"]


def test_an_abandoned_game_keeps_its_place(options):
    assert played(Game(options).play("start / new round / yes / start")) == [("75", "corners")] * 2


def test_the_place_and_the_winners_outlast_a_restart(options, tmp_path):
    with closing(DiskStore(tmp_path)) as store:
        win(Game(options, store), "Bob").play("skip this game")
    with closing(DiskStore(tmp_path)) as store:
        game = Game(options, store).play("start / next")
    with closing(DiskStore(tmp_path)) as store:
        game = Game(options, store).play("resume / next / next / next")
        game.play("bingo / host ruling / yes / yes / Ann / no / no")
        assert "end of the programme. Game 1. For four corners, the winner was Bob" in game.said
    with closing(DiskStore(tmp_path)) as store:
        game = Game(options, store).finish_speaking()
        assert "Bob. The prize was a box of fudge. Game 3. For one line" in game.said
        assert game.state.plan.prize is None
        game.play("start the programme again / yes")
        win(game, "Ann")
    with closing(DiskStore(tmp_path)) as store:
        assert "Game 2 of 3" in Game(options, store).finish_speaking().said


def test_a_finished_programme_starts_afresh_some_hours_later(tmp_path):
    options = written(tmp_path, "corners")
    with closing(DiskStore(tmp_path)) as store:
        programme = win(Game(options, store), "Ann").loop.table.programme
    assert progress(tmp_path, programme, clock() + timedelta(hours=2))[0] == 1
    assert progress(tmp_path, programme, clock() + timedelta(hours=4)) == (0, frozenset())


def test_the_place_of_the_second_release_counts_no_title(tmp_path):
    home = Path(__file__).parents[1] / "samples/home-2"
    options = written(tmp_path, "Friday bingo\n" + (home / "games.txt").read_text())
    programme = Game(options).loop.table.programme
    place, _ = progress(home, programme, datetime(2026, 12, 25, 17, tzinfo=UTC))
    assert programme[place].prizes[0].text == "a box of fudge"


def test_notices_are_announced_once_and_in_their_turn(tmp_path):
    text = "Hello all\n1. corners\nRaffle\nTea and cake\nQuiz results\n2. line\nSafe home"
    game = Game(written(tmp_path, text)).finish_speaking()
    assert "Hello all. Game 1 of 2" in game.said
    assert "Raffle. Tea and cake. Now there is a break" in win(game, "Ann").said
    assert "Quiz results. Game 2 of 2" in game.play("resume").said
    assert "the winner was Bob. Safe home." in win(game, "Bob").said
    said = " ".join(event["text"] for event in game.all("say"))
    assert [said.count(notice) for notice in ("Hello all", "Raffle", "Quiz")] == [1, 1, 1]


def test_the_programme_is_read_aloud(tmp_path):
    text = "1. 90-ball: line £5, house £50 in 60 calls, else £9\nBreak\n2. line; 3 winners\nRaffle"
    game = Game(written(tmp_path, text)).finish_speaking()
    said = game.play("read the programme").said
    parts = (
        "one line, the prize is £5",
        "60 calls. It is £50",
        "£9",
        "break",
        "3 winners",
        "Raffle",
    )
    assert re.search(".*".join(parts), said)


def test_a_skip_can_be_undone_even_in_the_break_after_it(options):
    game = Game(options).play("skip this game / skip this game")
    assert "go back a game" in game.said
    assert "Game 2 of 3" in game.play("go back a game").said
    game.play("skip game 3 / start")
    assert played(game) == [("30", "blackout")]


def test_going_back_to_a_game_that_was_won_says_so(options):
    assert "Game 1 has been won already" in win(Game(options), "Ann").play("go back a game").said


def test_each_place_has_its_own_prize_and_unused_columns_are_skipped(tmp_path):
    text = "corners; skip unused columns; 1st prize fudge, 2nd prize soap"
    game = win(Game(written(tmp_path, text)), "Ann")
    game.play("next / bingo / host ruling / yes / yes / Bob / no / no")
    assert re.search("Game 1.*Ann. The prize was fudge.*Bob. The prize was soap", game.said)
    assert all(ball <= 15 or ball > 60 for ball in game.state.round.called)


@pytest.mark.parametrize(("calls", "prize"), [(5, "£100"), (6, "£25")])
def test_a_jackpot_is_won_only_within_its_calls(tmp_path, calls, prize):
    game = Game(written(tmp_path, "line within 5 calls £100, otherwise £25"))
    game.play("start" + " / next" * (calls - 1))
    game.play("bingo / host ruling / yes / yes / Ann / no / no")
    assert f"the winner was Ann. The prize was {prize}." in game.said


def test_a_break_with_no_game_after_it_is_announced(tmp_path):
    assert "Tea and cake." in win(Game(written(tmp_path, "corners\nTea and cake")), "Ann").said


def test_a_games_choices_stay_with_it(tmp_path):
    game = Game(written(tmp_path, "corners; 2 winners; skip unused; prize: gin"))
    plan = game.play("play four corners").state.plan
    assert (plan.winners_wanted, plan.skip_unused, plan.prize) == (2, True, "gin")
    plan = game.play("play blackout").state.plan
    assert (plan.winners_wanted, plan.skip_unused, plan.prize) == (None, None, None)


def test_the_patterns_are_listed_a_few_at_a_time():
    game = Game().play("list the patterns")
    assert "four corners" in game.said
    assert "letters" in game.said
    assert len(game.said.split()) < 45
    heard = game.said
    while "no more patterns" not in game.said:
        heard += game.hear(Command(Intent.MORE_PATTERNS)).finish_speaking().said
    assert all(pattern.title in heard for pattern in PATTERNS if pattern.game == "75")
    game.hear(Command(Intent.LIST_PATTERNS, kind="frames")).finish_speaking()
    assert game.said.startswith("Frames: ")


def test_a_pattern_is_described_without_being_chosen():
    game = Game().finish_speaking().hear(Command(Intent.DESCRIBE_PATTERN, pattern="corners"))
    assert "columns B and O" in game.finish_speaking().said
    assert game.state.pattern.name == "line"


def test_each_game_of_a_programme_has_its_own_cards(options):
    game = Game(f"{options} --cards 75-ball:5:8 --cards 90-ball:5:6")
    assert len(game.state.cards.cards) == 8
    game.play("skip this game / skip this game / start")
    assert [card.game for card in game.state.round.deck.cards] == ["90"] * 6


def test_players_are_named_spelled_or_seated_by_voice():
    game = Game().play("Ann is playing / add a player / Margaret / seat four")
    game.hear(Command(Intent.SPELLING, spelling="zed")).play("yes / that's all")
    assert game.state.settings.players == ("Ann", "Margaret", "Seat 4", "Zed")
    assert game.play("Margaret has left").state.settings.players == ("Ann", "Seat 4", "Zed")
    assert Game().play("there are two of us").state.settings.players == ("Seat 1", "Seat 2")


def test_players_who_sound_alike_are_refused_by_name():
    with pytest.raises(UserError, match="Ann-Marie and Ann Marie"):
        Game("--players 'Ann-Marie,Ann Marie'")
    game = Game("--players Ann").hear(Command(Intent.ADD_PLAYER, player="Anne"))
    assert game.state.settings.players == ("Ann",)
