"""Cards typed as they look, in text files and in workbooks."""

import re
import zipfile
from dataclasses import replace
from itertools import zip_longest

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow

from voicecaller.errors import UserError
from voicecaller.files.cards import load_cards
from voicecaller.rules.cards import square_names
from voicecaller.rules.layouts import CARD_LAYOUTS

NAMES = ("Zoë", "Mrs Ann Lee", "7")
each_game = pytest.mark.parametrize("game", CARD_LAYOUTS)


def named_cards(game):
    cards = load_cards("4821:3", game)
    return [replace(card, label=name) for card, name in zip(cards, NAMES, strict=True)]


def block(card, blank=""):
    gap = "FREE" if card.layout.free_squares else blank
    return [[number or gap for number in row] for row in card.rows]


def under_names(cards, blank=""):
    heads = [list(cards[0].layout.letters)]
    return [row for card in cards for row in ([card.label], *heads, *block(card, blank), [])]


def side_by_side(cards):
    width = cards[0].layout.columns + 1
    names = [cell for card in cards for cell in [card.label, *[""] * (width - 1)]]
    rows = zip(*map(block, cards), strict=True)
    return [names, *([cell for part in row for cell in [*part, ""]] for row in rows)]


def names_beside(cards):
    return [
        [name, *row]
        for card in cards
        for name, row in zip_longest([card.label], block(card), fillvalue="")
    ]


def with_margins_and_notes(cards):
    rows = [["Bingo", "25 December 2026"], [], *under_names(cards), ["Typed by Ann on 3 May"]]
    return [[], *(["", *row] for row in rows)]


def one_to_a_row(cards):
    rows = ([card.label, *(cell for row in block(card) for cell in row)] for card in cards)
    return [["card", *square_names(cards[0].layout)], *rows]


ARRANGEMENTS = [under_names, side_by_side, names_beside, with_margins_and_notes, one_to_a_row]


def text_of(rows, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in rows)


def load(folder, text):
    (folder / "cards.txt").write_text(text, "utf-8")
    return load_cards(str(folder / "cards.txt"), None)


def save_xlsx(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([cell or None for cell in row])
    book.save(path)


def save_ods(path, *sheets):
    book = OpenDocumentSpreadsheet()
    for number, rows in enumerate(sheets):
        book.spreadsheet.addElement(table := Table(name=f"Sheet{number}"))
        for row in rows:
            table.addElement(cells := TableRow())
            for cell in row or [""]:
                value = {"valuetype": "float", "value": cell}
                if isinstance(cell, str):
                    value = {"valuetype": "string", "stringvalue": cell} if cell else {}
                cells.addElement(TableCell(**value))
    book.save(path)


SAVERS = {"cards.xlsx": save_xlsx, "cards.ods": save_ods}


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("arrange", ARRANGEMENTS)
@each_game
def test_arrangements_in_text(tmp_path, game, arrange, separator):
    cards = named_cards(game)
    assert load(tmp_path, text_of(arrange(cards), separator)) == cards


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.parametrize("arrange", ARRANGEMENTS)
@each_game
def test_arrangements_in_workbooks(tmp_path, game, arrange, name):
    cards = named_cards(game)
    SAVERS[name](tmp_path / name, arrange(cards[:2]), [["Prizes"], ["Gin", 5]], arrange(cards[2:]))
    assert load_cards(str(tmp_path / name), None) == cards


@pytest.mark.parametrize("blank", ["", "-", ".", "_", "x", "0"])
@pytest.mark.parametrize("separator", [" ", "   ", " | ", ", "])
@each_game
def test_typed_by_hand(tmp_path, game, separator, blank):
    cards = named_cards(game)
    text = text_of(under_names(cards, blank), separator).replace("FREE", blank)
    assert load(tmp_path, text.replace("Zoë", "Zoë:\n-----")) == cards


@each_game
def test_blocks_with_no_names_are_numbered(tmp_path, game):
    cards = load_cards("5:5", game)
    assert load(tmp_path, "\n\n".join(text_of(block(card), " ") for card in cards)) == cards


def test_columns_typed_as_rows(tmp_path):
    (card,) = load_cards("5:1", "75")
    rows = [[f"{letter}:", *filter(None, card.column(at))] for at, letter in enumerate("BINGO")]
    assert load(tmp_path, text_of(rows, " ")) == [card]


def test_headings_of_columns_are_not_names(tmp_path):
    (card,) = named_cards("90")[:1]
    bands = [f"{band[0]}-{band[-1]}" for band in card.layout.bandings[0]]
    assert load(tmp_path, text_of([["Zoë"], bands, *block(card)])) == [card]
    (card,) = named_cards("75")[:1]
    rows = [[*row, "checked"] for row in ["BINGO", *block(card)]]
    assert load(tmp_path, text_of([["Zoë"], *rows])) == [card]


def test_of_two_lines_above_a_block_the_nearer_is_its_name(tmp_path, capsys):
    (card,) = named_cards("30")[:1]
    assert load(tmp_path, "Table one\nZoë\n" + text_of(block(card))) == [card]
    assert "takes its name from line 2" in capsys.readouterr().err


def test_a_heading_may_give_the_number_and_the_player(tmp_path):
    (card,) = load_cards("5:1", "30")
    loaded = load(tmp_path, "Card 12: Ann Lee\n" + text_of(block(card), " "))
    assert loaded == [replace(card, label="12", player="Ann Lee")]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("1 29 43 48 75\n", "", "block at line 3 has 4 rows"),
        ("1 29 43", "1 2g 43", r"Zoë \(line 3\): square I1 holds '2g'"),
        ("1 29 43", "29 1 43", "square B1 holds 29"),
        ("48 75", "48", "square O1 has no number"),
        ("48 75", "48 75 70", "more than 5 squares on line 3"),
        ("20 FREE", "20 31", "square N3 is the centre"),
    ],
)
def test_a_fault_in_a_block_is_named(tmp_path, old, new, cause):
    with pytest.raises(UserError, match=cause):
        load(tmp_path, text_of(under_names(named_cards("75")), " ").replace(old, new, 1))


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(list(CARD_LAYOUTS)),
    st.sampled_from(ARRANGEMENTS),
    st.sampled_from(", "),
    st.integers(0, 300),
    st.integers(0, 6),
    st.text(", \n07x-", max_size=3),
)
def test_a_slip_of_the_hand_never_loses_a_card(
    tmp_path_factory, game, arrange, mark, at, cut, slip
):
    text = text_of(arrange(named_cards(game)), mark)
    try:
        cards = load(tmp_path_factory.getbasetemp(), text[:at] + slip + text[at + cut :])
    except UserError as error:
        assert "cards.txt" in str(error)
    else:
        assert [card.game for card in cards] == [game] * 3


def test_a_fault_in_a_workbook_is_named_by_row_and_sheet(tmp_path):
    rows = with_margins_and_notes(named_cards("75"))
    rows[5][1] = 1.5
    save_xlsx(tmp_path / "cards.xlsx", rows)
    with pytest.raises(UserError, match=r"row 6 of sheet Sheet1.*B1 holds '1\.5'"):
        load_cards(str(tmp_path / "cards.xlsx"), None)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("cards.xlsx", rb'r="E3"', b'r="XFD1048576"', "row 1,048,576 and column 16,384"),
        ("cards.xlsx", rb"<sheetData>", b"<<", "damaged"),
        ("cards.ods", rb"<table:table-row", b'\\g<0> table:number-rows-repeated="999999"', "limit"),
    ],
)
def test_an_unusable_workbook(tmp_path, name, old, new, cause):
    SAVERS[name](tmp_path / "sound", under_names(named_cards("75")))
    with zipfile.ZipFile(tmp_path / "sound") as sound, zipfile.ZipFile(tmp_path / name, "w") as out:
        for part in sound.namelist():
            out.writestr(part, re.sub(old, new, sound.read(part)))
    with pytest.raises(UserError, match=cause):
        load_cards(str(tmp_path / name), None)
