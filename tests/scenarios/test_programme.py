"""A programme, and setting up with no keyboard."""

from contextlib import closing

import pytest

from testkit.table import Game
from voicecaller.errors import UserError
from voicecaller.hosting.store import DiskStore
from voicecaller.phrases.commands import Command, Intent

GAMES = "75-ball: four corners; prize: a box of fudge\n30-ball\nbreak\n90-ball: one line\n"


@pytest.fixture
def options(tmp_path):
    (tmp_path / "games.txt").write_text(GAMES)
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
        assert "end of the programme. For four corners, the winner was Bob" in game.said
    with closing(DiskStore(tmp_path)) as store:
        assert "Game 1 of 3" in Game(options, store).finish_speaking().said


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
