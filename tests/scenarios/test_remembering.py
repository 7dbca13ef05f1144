"""What is kept from one run to the next: a round's cards, and the table's own set-up."""

import shutil
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from testkit.table import PATTERNS, Game, read
from voicecaller.files.cards_csv import write_csv
from voicecaller.files.programme import read_programme
from voicecaller.files.programme_place import progress
from voicecaller.files.settings import SettingsFile
from voicecaller.hosting.store import DiskStore
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import DEFAULT

SAMPLES = Path(__file__).parents[1] / "samples"
CARD = card_set(DEFAULT, 5, 1)[0]
DRAWS = f"--pace manual --draws {','.join(map(str, CARD.row(0)))}"
FIVE_CALLS = "start / next / next / next / next"


@contextmanager
def evening(home, options=""):
    with closing(DiskStore(home)) as store:
        yield Game(options, store, settings=SettingsFile(home).load()).finish_speaking()


@pytest.mark.parametrize("change", ["other flag", "no flag", "file changed", "file gone"])
def test_a_round_keeps_the_cards_that_it_was_played_with(tmp_path, change):
    path = tmp_path / "cards.csv"
    path.write_bytes(write_csv([CARD]))
    with evening(tmp_path, f"{DRAWS} --cards {path}") as game:
        game.play(f"{FIVE_CALLS} / bingo")
    if change == "file changed":
        path.write_bytes(write_csv(card_set(DEFAULT, 6, 1)))
    elif change == "file gone":
        path.unlink()
    flags = {"other flag": "--cards 99:12", "file changed": f"--cards {path}"}.get(change, "")
    with evening(tmp_path, flags) as game:
        assert game.play("resume / card 1").verdicts == [(True, [])]
        cards = game.play("no / no / start").state.round.deck.cards
    assert (CARD in cards) == (change == "no flag")


def test_a_new_round_does_not_inherit_the_cards_of_a_saved_one(tmp_path):
    with evening(tmp_path, "--cards 5:1") as game:
        game.play("start")
    with evening(tmp_path, "--cards ''") as game:
        assert not game.play("start").state.round.deck
    with evening(tmp_path) as game:
        assert not game.play("start").state.round.deck


def test_damaged_cards_are_reported_and_the_round_goes_on(tmp_path):
    with evening(tmp_path, f"{DRAWS} --cards 5:1") as game:
        game.play(FIVE_CALLS)
    (path,) = (tmp_path / "rounds" / "cards").iterdir()
    path.write_text(path.read_text().replace("[1", "[2"))
    with closing(DiskStore(tmp_path)) as store:
        game = Game("", store).play(f"resume / bingo / {read(CARD.row(0))}")
        assert ("damaged" in store.problems[0], game.verdicts) == (True, [(True, [])])


def test_the_game_the_cage_the_players_and_the_cards_are_remembered(tmp_path):
    with evening(tmp_path, "--cards 5:3") as game:
        game.play("we have the long tickets / I've got my own cage / Ann is playing")
    with evening(tmp_path) as game:
        assert (game.state.game.name, game.state.cage, game.state.players) == ("90", True, ("Ann",))
        assert game.state.deck.cards == tuple(card_set(DEFAULT, 5, 3))
    with evening(tmp_path, "--pattern corners --draws 7") as game:
        assert game.play("start").calls == [7]


def test_an_enrolled_card_is_kept_from_evening_to_evening(tmp_path):
    with evening(tmp_path) as game:
        game.play(f"add my card / {read(CARD.squares)} / yes")
    with evening(tmp_path, f"{DRAWS} --cards 6:2") as game:
        assert game.play(f"{FIVE_CALLS} / no / no").winners == [["the host"]]
        game.play("put my card aside")
    with evening(tmp_path) as game:
        assert (len(game.state.deck.hosts), game.state.cards.hosts) == (1, ())


def test_an_abandoned_round_can_be_resumed_after_a_restart(tmp_path):
    with evening(tmp_path, f"{DRAWS} --cards 5:1") as game:
        game.play(f"{FIVE_CALLS} / new round / yes")
    with evening(tmp_path) as game:
        assert game.play("resume / bingo / card 1").verdicts == [(True, [])]


def test_the_stored_samples_of_saved_round_version_2_still_open(tmp_path):
    shutil.copytree(SAMPLES / "home-2", tmp_path, dirs_exist_ok=True)
    with evening(tmp_path, f"--programme {tmp_path / 'games.txt'}") as game:
        game.play("resume / " + read(CARD.row(0)[2:]))
        assert game.state.round.prize == "a box of fudge"
        assert game.state.round.wins[0].name == "Ann"
        assert "Now the other claim" in game.said
    programme = read_programme(tmp_path / "games.txt", PATTERNS)
    written = datetime.fromisoformat("2026-12-25T17:00:00Z")
    assert progress(SAMPLES / "home-2", programme, written)[0] == 1
    assert progress(SAMPLES / "home-2", programme, written + timedelta(days=7))[0] == 0
