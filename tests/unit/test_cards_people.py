"""Card files as different people lay them out, and whose each card is."""

import json

import openpyxl
import pytest

from testkit.table import after_calls
from tests.unit.test_cards_blocks import block, load, save_xlsx, text_of
from voicecaller.cli import main
from voicecaller.errors import UserError
from voicecaller.files.cards import load_cards
from voicecaller.photo import PicturedCard, Reading

CARDS = load_cards("4821:3", "75")
TICKETS = load_cards("4821:2", "90")
A, B, C = (text_of(block(card), " ") for card in CARDS)


def whose(cards, dealt=CARDS):
    assert [card.squares for card in cards] == [card.squares for card in dealt[: len(cards)]]
    return [card.player or card.label for card in cards]


def listed(numbers, separator=","):
    return separator.join(map(str, numbers))


@pytest.mark.parametrize(
    ("text", "names", "noticed"),
    [
        ("{A}\nAnn\n\n{B}\nBob", ["Ann", "Bob"], "from below"),
        ("{A}\nAnn\n{B}\nBob", ["Ann", "Bob"], "from below"),
        ("{A}\nAnn", ["Ann"], "from below"),
        ("Friday Club\n\n{A}\nAnn\n\n{B}\nBob", ["Ann", "Bob"], "from below"),
        ("Card 1\n{A}\nAnn\n\nCard 2\n{B}\nBob", ["Ann", "Bob"], "from below"),
        ("{A}\nAnn\n\n{B}\nBob\n\n{C}", ["Ann", "Bob", "3"], "from below"),
        ("{A}\n\nBob\n{B}\n\nThanks", ["1", "Bob"], ""),
        ("Ann\n{A}\nBob\n{B}\nThanks", ["Ann", "Bob"], "line 13 names none"),
        ("Ann\n{A}\nChecked\n\nBob\n{B}\nChecked", ["Ann", "Bob"], "from above"),
        ("{A}\nGood luck everyone!", ["1"], ""),
        ("Ann\n{A}\n\nann\n{B}\n\nBob\n{C}", ["Ann", "Ann", "Bob"], "Ann has 2"),
        ("Ann\n{A}\n\n{B}\n\nBob\n{C}", ["Ann", "Ann", "Bob"], "taken as Ann's"),
        ("Ann's card\n{A}\nAnn's second card\n{B}\nAnn (3)\n{C}", ["Ann"] * 3, ""),
        (
            "Ann 1\n{A}\nTable 1\n{B}\nTable 2, card 1\n{C}",
            ["Ann", "Table 1", "Table 2, card 1"],
            "",
        ),
        ("Name: Ann\nRoom 4\n{A}\n\nBob\nRoom 11\n{B}", ["Ann", "Bob"], "from line 9"),
        ("Your cards!\n\n### Card 7\n{A}\n### Card 9\n{B}", ["7", "9"], "from line 3"),
        ("1) Ann\n{A}\n2) Bob\n{B}", ["Ann", "Bob"], ""),
        ("[09/01/2027, 18:05:11] Ann: my card\n{A}", ["Ann"], ""),
        ("## Card 1 - Ann\n{A}\n# retyped\n{B}", ["Ann", "2"], ""),
    ],
)
def test_names_around_blocks(tmp_path, capsys, text, names, noticed):
    assert whose(load(tmp_path, text.format(A=A, B=B, C=C))) == names
    errors = capsys.readouterr().err
    assert noticed in errors if noticed else not errors


@pytest.mark.parametrize(
    "beside",
    [
        "18/12/2026",
        "2026-12-18 19:30:00",
        "Friday 18th December 2026",
        "Dec 18",
        "Room 4",
        "£2.50,paid",
        "may@example.org",
        ",,Oak",
        "Oak Lodge",
    ],
)
def test_what_stands_beside_a_name(tmp_path, beside):
    assert whose(load(tmp_path, f"May Lee,{beside}\n{text_of(block(CARDS[0]))}")) == ["May Lee"]


@pytest.mark.parametrize("free", ["FREE SPACE", "* FREE *", "case libre", "F R E E", "Gratis"])
def test_other_words_for_the_free_square(tmp_path, free):
    assert whose(load(tmp_path, A.replace("FREE", free))) == ["1"]


@pytest.mark.parametrize("separator", [" ", ", ", "-"])
@pytest.mark.parametrize("form", ["Row {count}: ", "{which} line: ", ""])
def test_rows_with_headings(tmp_path, form, separator):
    rows = (
        form.format(count=at + 1, which=which) + listed(filter(None, row), separator)
        for at, (which, row) in enumerate(
            zip(["Top", "Middle", "Bottom"], TICKETS[0].rows, strict=True)
        )
    )
    assert whose(load(tmp_path, "\n".join(["Ann", *rows])), TICKETS) == ["Ann"]


@pytest.mark.parametrize("form", ["{} column: ", "Column {}: ", "{} - "])
def test_columns_with_headings(tmp_path, form):
    columns = zip("BINGO", zip(*block(CARDS[0]), strict=True), strict=True)
    lines = (form.format(letter) + listed(column, " ") for letter, column in columns)
    assert whose(load(tmp_path, "\n".join(["Ann", *lines]))) == ["Ann"]


def test_a_header_says_what_the_other_columns_are(tmp_path):
    small = load_cards("4821:1", "30")
    rows = [["Wing", "First name", "Surname", *range(1, 10)], ["Oak", "Ivy", "Hall"]]
    rows[1] += small[0].numbers
    assert whose(load(tmp_path, text_of(rows)), small) == ["Ivy Hall"]
    rows = [["player", "row", *"BINGO"]]
    for name, card in zip(["Ann", "Bob"], CARDS, strict=False):
        rows += [[name, count, *row] for count, row in enumerate(block(card), 1)]
    assert whose(load(tmp_path, text_of(rows))) == ["Ann", "Bob"]


def test_any_card_of_one_person_wins_for_her(tmp_path):
    load(tmp_path, f"Ann\n{A}\n\nAnn\n{B}\n\nBob\n{C}")
    game = after_calls(list(CARDS[1].row(0)), f"--cards {tmp_path / 'cards.txt'}")
    assert game.play("bingo / Ann / no / no").winners == [["Ann"]]


@pytest.mark.parametrize(
    "line",
    [
        lambda name, card: f"{name},{listed(card.numbers)}",
        lambda name, card: f"{listed(card.numbers, ';')};{name}",
        lambda name, card: f"{name}\n{listed(card.numbers, ' ')}",
        lambda name, card: f"{card.label},{name},{listed(card.numbers)}",
        lambda name, card: (
            f"{name}: " + " / ".join(listed(filter(None, r), " ") for r in card.rows)
        ),
        lambda name, card: (
            f"2026/12/01 10:14:07,{name},"
            + ",".join(f'"{listed(filter(None, row), ", ")}"' for row in block(card))
        ),
    ],
)
@pytest.mark.parametrize("dealt", [CARDS[:2], TICKETS], ids=["75", "90"])
def test_cards_as_plain_lists(tmp_path, dealt, line):
    text = "\n".join(map(line, ["Ann", "Bob"], dealt))
    assert whose(load(tmp_path, text), dealt) == ["Ann", "Bob"]


@pytest.mark.parametrize("column", ["n{}", "{}", "Number {}"])
def test_fifteen_numbers_under_a_header(tmp_path, column):
    rows = [["card", *map(column.format, range(1, 16))], [7, *TICKETS[0].numbers]]
    assert whose(load(tmp_path, text_of(rows)), TICKETS) == ["7"]
    rows = [[*rows[0], "notes"], [*rows[1], "checked"]]
    assert whose(load(tmp_path, text_of(rows)), TICKETS) == ["7"]


ROWS = [card.rows for card in CARDS]
COLUMNS = [list(map(list, zip(*rows, strict=True))) for rows in ROWS]


@pytest.mark.parametrize(
    ("data", "names"),
    [
        ([{"id": "A1", "grid": ROWS[0]}], ["A1"]),
        ([{"ticketId": 5, "ownerName": "Ann", "matrix": ROWS[0]}], ["Ann"]),
        ([{"owner": "Ann", "feld": ROWS[0]}], ["Ann"]),
        ({"name": "Ann", "numbers": list(CARDS[0].numbers)}, ["Ann"]),
        ({"Ann": ROWS[0], "Bob": ROWS[1:]}, ["Ann", "Bob", "Bob"]),
        ({"name": "Friday", "called": list(range(1, 25)), "tickets": ROWS[:2]}, ["1", "2"]),
        (
            {"players": [{"name": "Ann", "cards": ROWS[:2]}, {"name": "Cy", "cards": []}]},
            ["Ann"] * 2,
        ),
        ([{"name": "Ann", **dict(zip("BINGO", COLUMNS[0], strict=True))}], ["Ann"]),
        ([{"label": 4, "columns": COLUMNS[0]}], ["4"]),
        (
            [{"cells": [[{"number": ball, "marked": False} for ball in row] for row in ROWS[0]]}],
            ["1"],
        ),
    ],
)
def test_json_of_other_programs(tmp_path, data, names):
    assert whose(load(tmp_path, json.dumps(data))) == names


def test_merged_squares_side_by_side(tmp_path):
    rows = [["", "Ann", *[""] * 10, "Bob"]]
    for left, right in zip(block(CARDS[0]), block(CARDS[1]), strict=True):
        rows += [[cell for square in [*left, "", *right] for cell in (square, "")], []]
    save_xlsx(tmp_path / "cards.xlsx", rows)
    assert whose(load_cards(str(tmp_path / "cards.xlsx"), None)) == ["Ann", "Bob"]


def test_only_a_sheet_without_cards_is_left_out(tmp_path, capsys):
    path, tally = tmp_path / "cards.xlsx", [["Ann", 1, 3, 2, 1, 7], ["Bob", 2, 4, 5, 3, 14]]
    save_xlsx(path, block(CARDS[0]), tally)
    assert whose(load_cards(str(path), None)) == ["1"]
    assert "sheet Sheet2 holds no cards" in capsys.readouterr().err
    save_xlsx(path, block(CARDS[0]), block(CARDS[1])[:4])
    with pytest.raises(UserError, match="sheet Sheet2 has 4 rows"):
        load_cards(str(path), None)


def test_a_sheet_named_for_a_player_and_an_endless_duration(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "cards.xlsx"
    book.active.title = "Doris"
    for row in block(CARDS[0]):
        book.active.append(row)
    book.save(path)
    assert whose(load_cards(str(path), None)) == ["Doris"]
    book.active.title = "Xan"
    book.create_sheet("Quill")
    for row in block(CARDS[1]):
        book["Quill"].append(row)
    book.save(path)
    assert whose(load_cards(str(path), None)) == ["Xan", "Quill"]
    book.active["H1"] = 1e10
    book.active["H1"].number_format = "[h]:mm:ss"
    book.save(path)
    with pytest.raises(UserError, match="duration that is too long"):
        load_cards(str(path), None)


@pytest.mark.parametrize(("encoding", "name"), [("mac-roman", "François"), ("cp850", "Jürgen")])
def test_an_old_encoding_is_named_as_the_cause(tmp_path, encoding, name):
    (tmp_path / "cards.txt").write_text(f"{name}\n{A}", encoding)
    with pytest.raises(UserError, match=r"old Mac or DOS.*UTF-8"):
        load_cards(str(tmp_path / "cards.txt"), None)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("\n".join([A, B, C]).replace("FREE", "45"), "square N3"),
        (
            text_of([range(at, at + 5) for at in range(1, 26, 5)]).replace("13", ""),
            "column I takes",
        ),
        (text_of([range(at, at + 6) for at in range(1, 37, 6)]), "6 rows of 6.*a card has 5 rows"),
        (A.rpartition("\n")[0], "4 rows, but its numbers are those of 75-ball"),
        (listed(sorted(TICKETS[0].numbers)), "one number at most in each column"),
        (listed(TICKETS[0].numbers[1:]), "14 numbers, not 15"),
        ("3 21 24 62 81\n12 35 47 56 73\n8 19 28 59 88", "line 1, a row has one number at most"),
        ("name,Row 3,Row 2,Row 1\nAnn," + listed(TICKETS[0].numbers), "out of order"),
        (f"Bingo night\n{A}\n\nBingo night\n{B}", "duplicate label"),
    ],
)
def test_the_broken_rule_is_named(tmp_path, text, rule):
    with pytest.raises(UserError, match=rule):
        load(tmp_path, text)


def test_only_the_sure_cards_of_a_picture_are_written(tmp_path, monkeypatch, capsys):
    seen = (PicturedCard(CARDS[0], ()), PicturedCard(CARDS[1], (5,)), PicturedCard(TICKETS[0], ()))
    monkeypatch.setattr("voicecaller.photo.read_file", lambda path: Reading(seen, ("One is cut.",)))
    out = tmp_path / "cards.csv"
    assert main(["cards", "--cards", "sheet.jpg", "--out", str(out), "--game", "30"]) == 2
    assert not out.exists()
    assert main(["cards", "--cards", "sheet.jpg", "--out", str(out)]) == 0
    assert load_cards(str(out), None) == CARDS[:1]
    printed, errors = capsys.readouterr()
    assert A in printed
    assert all(part in errors for part in ("doubt about B2", "for 90-ball", "One is cut."))
