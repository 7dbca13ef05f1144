"""The cards that are kept from evening to evening, and their part of the cards command."""

import json
import shutil
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from filelock import FileLock

from voicecaller.cli import main
from voicecaller.errors import UserError
from voicecaller.files.cards import load_cards
from voicecaller.files.kept_cards import FILE_NAME, Kept, load_kept, save_kept

SAMPLE = Path(__file__).parents[1] / "samples" / "kept-cards-v1.json"
NOON = datetime(2026, 12, 25, 12, tzinfo=UTC)
HOSTS = replace(load_cards("4821:1", "75")[0], hosts=True)
ZOES = replace(load_cards("4821:1", "90")[0], label="2", player="Zoë")
SPARE = replace(load_cards("4821:1", "30")[0], label="3")
KEPT = Kept((HOSTS, ZOES, SPARE), frozenset({"3"}))


@pytest.fixture
def cards(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("VOICECALLER_HOME", str(tmp_path))
    save_kept(tmp_path, KEPT)

    def run(*arguments, status=0):
        assert main(["cards", *map(str, arguments)]) == status
        return capsys.readouterr()[bool(status)]

    return run


def test_version_1_still_opens(tmp_path):
    assert load_kept(tmp_path) == Kept()
    shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    assert load_kept(tmp_path, NOON) == KEPT


def test_putting_aside_wears_off_however_often_the_file_is_saved(tmp_path):
    save_kept(tmp_path, KEPT, NOON)
    save_kept(tmp_path, replace(KEPT, aside=frozenset("23")), NOON + timedelta(hours=11))
    assert load_kept(tmp_path, NOON + timedelta(hours=11)).aside == {"2", "3"}
    assert load_kept(tmp_path, NOON + timedelta(hours=13)) == replace(KEPT, aside={"2"})


@pytest.mark.parametrize(
    ("old", "new"),
    [("]}\n]}", ""), ("[[1,29", "[[16,29"), ('"2"', '"1"'), ('"30"', '"race"'), ("{", "\0")],
)
def test_a_damaged_file_is_reported_and_never_overwritten(tmp_path, old, new):
    damaged = SAMPLE.read_text("utf-8").replace(old, new).encode()
    (tmp_path / FILE_NAME).write_bytes(damaged)
    with pytest.raises(UserError, match="damaged"):
        load_kept(tmp_path)
    save_kept(tmp_path, Kept((ZOES,)))
    assert load_kept(tmp_path).cards == (ZOES,)
    assert (tmp_path / f"{FILE_NAME}.damaged-1").read_bytes() == damaged


def test_a_newer_file_is_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text('{"version": 2}')
    with pytest.raises(UserError, match="newer"):
        save_kept(tmp_path, KEPT)
    assert (tmp_path / FILE_NAME).read_text() == '{"version": 2}'


def test_the_list(cards):
    first, second, third = cards("--kept").splitlines()
    assert first == "Card 1: 75-ball, the host's. Top row: 1, 29, 43, 48, 75."
    assert second.startswith("Ticket 2: 90-ball, held by Zoë.")
    assert "held by nobody, put aside" in third
    (listed,) = map(json.loads, cards("--kept", "--game", "90", "--json").splitlines())
    assert (listed["player"], listed["aside"], listed["rows"]) == ("Zoë", False, ZOES.rows)


def test_each_change_is_saved(cards, tmp_path):
    assert "held by Bob" in cards("--give", "card 1", "--to", "Bob")
    assert json.loads(cards("--give", 3, "--to", "Me", "--json"))["hosts"]
    cards("--put-aside", "bob")
    cards("--bring-back", 3)
    assert cards("--forget", 2) == "Forgot ticket 2.\n"
    changed = replace(HOSTS, hosts=False, player="Bob"), replace(SPARE, hosts=True)
    assert load_kept(tmp_path) == Kept(changed, frozenset({"1"}))


def test_kept_cards_can_be_written_out(cards, tmp_path):
    assert "--game" in cards("--kept", "--out", tmp_path / "a.csv", status=2)
    cards("--kept", "--game", "90", "--out", tmp_path / "a.csv")
    assert load_cards(str(tmp_path / "a.csv"), None) == [ZOES]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--forget 9", "No kept card is called '9'"),
        ("--give 1", "--to"),
        ("--to Ann", "--give"),
        ("--give 1 --to Ann,Bob", "one name"),
        ("--forget 1 --put-aside 2", "not allowed"),
        ("--forget 1 --out a.pdf", "--out"),
    ],
)
def test_a_mistake_changes_nothing(cards, tmp_path, arguments, cause):
    assert cause in cards(*arguments.split(), status=2)
    assert load_kept(tmp_path) == KEPT


def test_nothing_is_changed_under_a_running_caller(cards, tmp_path):
    with FileLock(tmp_path / "caller.lock"):
        assert "is running" in cards("--forget", 1, status=2)
        assert len(cards("--kept").splitlines()) == 3
