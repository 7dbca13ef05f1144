"""Numbered sets, and the cards command."""

import csv
import json
import re
import subprocess
from collections import Counter
from hashlib import sha256
from pathlib import Path
from xml.etree import ElementTree

import pytest

from voicecaller.cli import main
from voicecaller.errors import UserError
from voicecaller.files.cards import load_all_cards, load_cards
from voicecaller.files.cards_pdf import PAPERS
from voicecaller.rules.cards import problem
from voicecaller.rules.layouts import CARD_LAYOUTS

SAMPLES = Path(__file__).parents[1] / "samples"


def cards(*arguments):
    assert main(["cards", *map(str, arguments)]) == 0


def poppler(*command):
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def relabelled(folder, labels):
    rows = list(csv.reader((SAMPLES / "cards-75-v1.csv").read_text().splitlines()))
    path = folder / "typed.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        named = ([label, *row[1:]] for label, row in zip(labels, rows[1:], strict=False))
        csv.writer(file).writerows([rows[0], *named])
    return path


@pytest.mark.parametrize(
    ("game", "digest"),
    [
        ("75", "d3b13ff5b75562c6"),
        ("90", "037493fdc8f91562"),
        ("80", "eada0baf22b652df"),
        ("30", "ea83c37abc8dfa8d"),
    ],
)
def test_printed_sets_never_change(game, digest):
    """If this fails, mend the code: people hold these cards on paper."""
    dealt = [card for name in ("0", "4821:600", "9999999999") for card in load_cards(name, game)]
    assert sha256(b"".join(bytes(card.squares) for card in dealt)).hexdigest()[:16] == digest


@pytest.mark.parametrize("game", CARD_LAYOUTS)
def test_cards_are_legal_and_different_whatever_the_count(game):
    dealt = load_cards("7:600", game)
    assert [problem(card) for card in dealt] == [None] * 600
    assert len({card.squares for card in dealt}) == 600
    assert [card.label for card in dealt] == [str(label) for label in range(1, 601)]
    assert load_cards("Set 007:7", game) == dealt[:7]
    assert load_cards("7", game) == dealt[:60]
    assert not set(load_cards("8", game)) & set(dealt)


def test_no_ball_is_favoured():
    counts = Counter(card.squares[0] for card in load_cards("1:3000", "75"))
    assert sorted(counts) == list(range(1, 16))
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 36  # Chi-squared, p 0.001.


def test_a_strip_holds_every_ball_once_in_the_usual_columns():
    tickets = load_cards("3:120", "90")
    for start in range(0, 120, 6):
        balls = [ball for ticket in tickets[start : start + 6] for ball in ticket.numbers]
        assert sorted(balls) == list(range(1, 91))
    for ticket in tickets:
        for at, ball in enumerate(ticket.squares):
            assert not ball or at % 9 == min(ball // 10, 8)


@pytest.mark.parametrize(
    ("source", "game", "cause"),
    [
        ("1:0", "75", "count"),
        ("1:10001", "75", "10,000"),
        ("9" * 11, "75", "set number"),
        ("1", "race", "takes no cards"),
    ],
)
def test_a_bad_set(source, game, cause):
    with pytest.raises(UserError, match=cause):
        load_cards(source, game)


@pytest.mark.parametrize("suffix", ["csv", "json"])
@pytest.mark.parametrize(("game", "count"), [("75", 4), ("90", 6)])
def test_stored_samples_are_still_read_and_written(tmp_path, game, count, suffix):
    sample, out = SAMPLES / f"cards-{game}-v1.{suffix}", tmp_path / "new" / f"out.{suffix}"
    assert load_cards(str(sample), None) == load_cards(f"4821:{count}", game)
    cards("--game", game, "--count", count, "--seed", 4821, "--out", out)
    assert out.read_text() == sample.read_text()


def test_a_new_set_can_be_had_again_from_its_number(tmp_path, capsys):
    cards("--count", 3, "--out", tmp_path / "a.CSV", "--json")
    report = json.loads(capsys.readouterr().out)
    assert load_cards(report["file"], "75") == load_cards(f"{report['set']}:3", "75")
    cards("--set", f"{report['set']}:3", "--out", tmp_path / "b.csv")
    assert f"--cards {report['set']}:3" in capsys.readouterr().out
    assert (tmp_path / "a.CSV").read_bytes() == (tmp_path / "b.csv").read_bytes()


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("game", "per_page"),
    [(game, count) for game, each in CARD_LAYOUTS.items() for count in each.cards_per_page],
)
def test_the_pdf_shows_each_card_in_large_print(tmp_path, game, per_page, paper):
    out, count = tmp_path / "cards.pdf", per_page + 1
    layout = ["--per-page", per_page, "--paper", paper]
    cards("--game", game, "--set", f"4821:{count}", "--out", out, *layout)
    document = ElementTree.fromstring(poppler("pdftohtml", "-xml", "-zoom", "1", "-stdout", out))
    sizes = {font.get("id"): int(font.get("size")) for font in document.iter("fontspec")}
    pages = document.findall("page")
    assert len(pages) == 2
    width, height = int(pages[0].get("width")), int(pages[0].get("height"))
    assert sorted([width, height]) == {"a4": [595, 841], "letter": [612, 792]}[paper]
    numbers, headings = [], []
    for text in document.iter("text"):
        words = "".join(text.itertext())
        assert text.find("b") is not None
        assert 15 <= int(text.get("left")) <= width - int(text.get("width")) - 15
        assert 0 <= int(text.get("top")) <= height - int(text.get("height"))
        if re.fullmatch(r"[\d ]+", words):
            numbers += map(int, words.split())
            assert sizes[text.get("font")] >= (30 if game == "90" else 48)
        elif re.match("Card|Ticket|Set", words):
            headings.append(words)
    dealt = load_cards(f"4821:{count}", game)
    assert numbers == [number for card in dealt for number in card.numbers]
    noun = "Ticket" if game == "90" else "Card"
    assert headings == [t for card in dealt for t in (f"Set 4821:{count}", f"{noun} {card.label}")]


@pytest.mark.parametrize("game", CARD_LAYOUTS)
def test_names_are_printed_large_and_play_ties_the_same_cards(tmp_path, capsys, game):
    out, players = tmp_path / "cards.pdf", ["Ann", "Łucja"]
    cards("--game", game, "--set", "7:3", "--players", "Ann, Łucja", "--out", out)
    assert "--cards 7:2 --players 'Ann,Łucja'" in capsys.readouterr().out
    document = ElementTree.fromstring(poppler("pdftohtml", "-xml", "-zoom", "1", "-stdout", out))
    sizes = {font.get("id"): int(font.get("size")) for font in document.iter("fontspec")}
    texts = {"".join(text.itertext()): sizes[text.get("font")] for text in document.iter("text")}
    assert min(texts[name] for name in players) >= 36
    headings = [text.split()[-1] for text in texts if re.match("Ann|Łucja|Card|Ticket", text)]
    assert [set(headings[:2]), set(headings[2:4]), headings[4]] == [
        {"Ann", "1"},
        {"Łucja", "2"},
        "3",
    ]
    assert [card.player for card in load_cards("7:3", game, players)] == [*players, None]


@pytest.mark.parametrize("suffix", ["csv", "json"])
@pytest.mark.parametrize("game", CARD_LAYOUTS)
def test_files_carry_the_game_and_the_players(tmp_path, game, suffix):
    out = tmp_path / f"out.{suffix}"
    cards("--game", game, "--set", 7, "--players", "=Zoë,Bob; Jr", "--out", out)
    assert load_cards(str(out), None, ["Cy"]) == load_cards("7:2", game, ["=Zoë", "Bob; Jr"])


def test_an_evening_may_have_cards_of_several_games():
    tickets = str(SAMPLES / "cards-90-v1.csv")
    loaded = load_all_cards(["4821:2", tickets, "30/5:1"], "75")
    assert loaded == load_cards("4821:2", "75") + load_cards("4821:6", "90") + load_cards(
        "5:1", "30"
    )
    with pytest.raises(UserError, match=r"Card 1 of 2:3 .*card 1 of 1:3"):
        load_all_cards(["1:3", "2:3"], "75")
    with pytest.raises(UserError, match="holds 90-ball cards, but the game is 30-ball"):
        load_all_cards([tickets, "75-ball:1"], "30")


def test_labels_reach_the_pdf_as_typed(tmp_path):
    labels = ["Zoë", "Łucja", "<b>(Ann)\\", "=1+1"]
    cards("--cards", relabelled(tmp_path, labels), "--out", tmp_path / "out.pdf")
    text = poppler("pdftotext", tmp_path / "out.pdf", "-")
    assert [label for label in labels if label in text] == labels


@pytest.mark.parametrize("suffix", ["csv", "json"])
@pytest.mark.parametrize(
    "labels",
    [["=1+1", "+Ann", "-Bob", "@SUM(A1)"], ["Zoë", 'Al "Big", Jr', "a;=1+1", "'tis"]],
)
def test_labels_survive_export_and_are_never_formulas(tmp_path, labels, suffix):
    out = tmp_path / f"out.{suffix}"
    cards("--cards", relabelled(tmp_path, labels), "--out", out)
    assert [card.label for card in load_cards(str(out), None)] == labels
    if suffix == "csv":
        lines = out.read_text("utf-8-sig").splitlines()
        for separator in ",;":
            cells = [cell for row in csv.reader(lines, delimiter=separator) for cell in row]
            assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--out a.doc", ".pdf, .csv or .json"),
        ("--out a.pdf --count 0", "from 1 to 10,000"),
        ("--out a.pdf --count 99999999999", "from 1 to 10,000"),
        ("--out a.pdf --set many", "whole number"),
        ("--out a.pdf --per-page 6", "1, 2 or 4"),
        ("--out a.pdf --players Ann,Bob --count 1", "2 players"),
        ("--out a.pdf --players ,", "--players takes names"),
        ("--out a.pdf --game 75 --set 90-ball:1", "not for --game 75"),
        ("--out a.pdf --players Ann-Marie,annmarie", "sound alike"),
        ("--count 2", "--out"),
        ("--out a.pdf --game race", "race"),
        ("--out typed.csv/a.pdf", "cannot be written"),
        ("--out typed.csv --cards typed.csv", "would replace"),
        ("--out a.csv --cards typed.csv --count 1", "--count"),
        ("--out a.pdf --cards typed.csv", "cannot be printed"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(tmp_path, monkeypatch, capsys, arguments, cause):
    typed = relabelled(tmp_path, ["\U00013000"])  # A hieroglyph.
    before = typed.read_bytes()
    monkeypatch.chdir(tmp_path)
    assert main(["cards", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [typed]
    assert typed.read_bytes() == before
