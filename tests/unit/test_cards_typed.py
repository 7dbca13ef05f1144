"""Card files as people type and save them."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicecaller.errors import UserError
from voicecaller.files.cards import SIZE_LIMIT, load_cards
from voicecaller.files.cards_csv import write_csv
from voicecaller.rules.cards import problem

SAMPLES = Path(__file__).parents[1] / "samples"
CSV = {game: (SAMPLES / f"cards-{game}-v1.csv").read_text() for game in ("75", "90")}
JSON = (SAMPLES / "cards-75-v1.json").read_text()
CARDS = {"75": load_cards("4821:4", "75"), "90": load_cards("4821:6", "90")}
for small in ("30", "80"):
    CARDS[small] = load_cards("4821:4", small)
    CSV[small] = write_csv(CARDS[small]).decode().replace("\r", "")
HEADER, FIRST, *_ = CSV["75"].splitlines()


def load(folder, text, encoding="utf-8", game=None, name="cards.csv"):
    (folder / name).write_bytes(text.encode(encoding))
    return load_cards(str(folder / name), game)


def each_row(change):
    return lambda text: "\n".join(",".join(change(row.split(","))) for row in text.splitlines())


def each_number(change):
    return lambda text: re.sub(r"\b\d+\b", lambda number: change(int(number[0])), text)


HABITS = {
    "semicolons": lambda text: "sep=;\n" + text.replace(",", ";"),
    "bars": lambda text: text.replace(",", " | "),
    "decimal commas": lambda text: each_number("{},0".format)(text.replace(",", ";")),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces after commas": lambda text: text.replace(",", ", "),
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "title": lambda text: "Bingo, 25 December 2026\n\n" + text,
    "footer": lambda text: text + "-----\nTyped by Ann in 2026\n",
    "empty rows": lambda text: text.replace("\n", "\n,,,\n\n"),
    "lower case": str.lower,
    "upper case": str.upper,
    "blank centre": lambda text: text.replace("FREE", ""),
    "star in the centre": lambda text: text.replace("FREE", "\u2605"),
    "no header": lambda text: text.partition("\n")[2],
    "trailing blanks dropped": lambda text: re.sub(",+\n", "\n", text),
    "quotes": each_row(lambda row: [f'"{cell}"' for cell in row]),
    "margins": each_row(lambda row: ["", *row, "", ""]),
    "columns reversed": each_row(reversed),
    "a column of notes": each_row(lambda row: [*row, "note"]),
    "leading zeros": each_number("{:02}".format),
    "decimals": each_number("{:.1f}".format),
    "exponents": each_number("{:.2E}".format),
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("game", CSV)
def test_habits_change_nothing(tmp_path, game, habit):
    assert load(tmp_path, HABITS[habit](CSV[game])) == CARDS[game]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_accents_survive(tmp_path, encoding):
    text = CSV["75"].replace("\n1,", "\nZoë Muñoz,").replace(",", ";")
    first = load(tmp_path, text, encoding)[0]
    assert (first.label, first.squares) == ("Zoë Muñoz", CARDS["75"][0].squares)


@pytest.mark.parametrize("label", ["07", "Card 7", "#7", "'07", '"=""07"""', " 7\u00a0"])
def test_a_numbered_label_is_its_number(tmp_path, label):
    assert load(tmp_path, f"{HEADER}\n{label}{FIRST[1:]}")[0].label == "7"


@pytest.mark.parametrize(
    ("encoding", "label", "noticed"),
    [("mac-roman", "Ren\u017de", True), ("cp1252", "Renée", True), ("utf-8", "Renée", False)],
)
def test_a_file_that_is_not_unicode_is_pointed_out(tmp_path, capsys, encoding, label, noticed):
    assert load(tmp_path, f"{HEADER}\nRenée{FIRST[1:]}", encoding)[0].label == label
    assert bool(re.search("not Unicode.*Windows-1252.*UTF-8", capsys.readouterr().err)) == noticed


@pytest.mark.parametrize("labels", [("A-1", "A1"), ("7", "Seven"), ("Zoë", "ZOE"), ("Ann", "Anne")])
def test_labels_that_sound_alike_are_refused_by_name(tmp_path, labels):
    text = CSV["75"].replace("\n1,", f"\n{labels[0]},").replace("\n3,", f"\n{labels[1]},")
    with pytest.raises(UserError, match=r"{} \(line 2\) and {} \(line 4\).*alike".format(*labels)):
        load(tmp_path, text)


@pytest.mark.parametrize("column", ["Player", "name", "Resident"])
def test_a_column_of_players(tmp_path, column):
    def with_players(*players):
        rows = zip([column, *players], CSV["75"].splitlines(), strict=True)
        return load(tmp_path, "\n".join(map(",".join, rows)))

    loaded = [(card.label, card.player) for card in with_players("Ann", "", "Ann", "-")]
    assert loaded == [("1", "Ann"), ("2", None), ("3", "Ann"), ("4", None)]
    with pytest.raises(UserError, match="Ann-Marie and Ann Marie sound alike"):
        with_players("Ann-Marie", "Ann Marie", "", "")


def test_no_control_character_gets_through(tmp_path):
    label = json.dumps("\x1b[2J\x1b]0;title\x07A\x9bn\u202en")
    first = load(tmp_path, JSON.replace('"label": "1"', f'"label": {label}, "player": {label}'))[0]
    assert (first.label, first.player) == ("Ann", "Ann")
    with pytest.raises(UserError) as refusal:
        load(tmp_path, CSV["75"].replace(",29,", ",\x1b[5mx\x08y,"), name="\x1b[2Jcards.csv")
    assert all(map(str.isprintable, str(refusal.value).split("\n")))


def test_tickets_banded_from_one_to_ten_are_accepted(tmp_path):
    rows = ["1,11,21,31,41,,,,", "9,,,,,59,70,80,89", "10,20,30,,,60,,,90"]
    (card,) = load(tmp_path, f"{CSV['90'].splitlines()[0]}\nAnn,{','.join(rows)}")
    assert card.row(2) == (10, 20, 30, 0, 0, 60, 0, 0, 90)


@pytest.mark.parametrize(
    ("game", "old", "new", "cause"),
    [
        ("75", "\n1,1,29,", "\n1,16,29,", r"Card 1 \(line 2\): square B1 holds 16.*1 to 15"),
        ("75", "\n1,1,29,", "\n1,7,29,", "Card 1 .*square B2 repeats 7"),
        ("75", "\n1,1,29,", "\n1,,29,", "Card 1 .*square B1 has no number"),
        ("75", "\n1,1,29,", "\n1,1,2g,", "Card 1 .*square I1 holds '2g'"),
        ("75", "\n1,1,29,", "\n1,1.5,29,", "square B1 holds '1.5'"),
        ("75", "\n1,1,29,", "\n1,-1,29,", "square B1 holds '-1'"),
        ("75", "\n1,1,29,", "\n1,1,G29,", "square I1 .*wrong letter"),
        ("75", "\n1,1,29,", "\n,1,29,", "line 2: it has no label"),
        ("75", "\n1,1,29,", "\n02,1,29,", "duplicate label"),
        ("75", "20,FREE,57", "20,31,57", "square N3 is the centre"),
        ("75", FIRST, FIRST + ",5", "26 squares"),
        ("75", FIRST, f"{FIRST}\nAnn{FIRST[1:]}", r"Ann \(line 3\) is a duplicate of card 1"),
        ("75", FIRST, f"{FIRST}\nAnn", "Card Ann .*square B1 has no number"),
        ("75", "G2", "G22", "no column G2"),
        ("75", "O5", "O5,B1", "column B1 twice"),
        ("75", FIRST, FIRST + "\n" + CSV["90"], "90-ball, unlike"),
        ("75", "\n1,1,29,", "\n???,1,29,", "nobody could say it"),
        ("30", "\n1,5,", "\n1,11,", "square R1C1 holds 11, but column 1 takes 1 to 10"),
        ("30", "\n1,5,", "\n1,FREE,", "square R1C1 has no number"),
        ("30", "R2C2", "R2", "no column R2C2"),
        ("90", "\n1,1,,", "\n1,,,", "Card 1 .*row 1 has 4 numbers"),
        ("90", "\n1,1,,", "\n1,,1,", "square R1C2 holds 1, which belongs in another column"),
        ("90", "\n1,1,,,32", "\n1,1,,,36", "square R2C4 holds 35, but columns must rise"),
    ],
)
def test_a_fault_is_refused_with_the_card_square_and_reason(tmp_path, game, old, new, cause):
    assert old in CSV[game]
    with pytest.raises(UserError, match=cause):
        load(tmp_path, CSV[game].replace(old, new))


def test_several_faults_are_named_at_once(tmp_path):
    with pytest.raises(UserError, match=r"(?s)Card 1 .*Card 4 "):
        load(tmp_path, CSV["75"].replace("FREE", "99"))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "", "no cards"),
        ("a.csv", HEADER, "no cards"),
        ("a.csv", "Dear Ann", "one card to a row"),
        ("a.csv", CSV["90"], "Use --game 90"),
        ("a.csv", "x" * (SIZE_LIMIT + 1), "5,000 kB"),
        ("a.csv", "x\n" * 100_001, "100,000 lines"),
        ("a.xlsx", "PK", "not a workbook"),
        ("a.csv", "1," * 2_400_000, "Line 1 is past the limit of 50,000 characters"),
        ("a.csv", ("1," * 20_000 + "\n") * 100, "500 cells, the limit, on line 1"),
        ("a.numbers", "PK", "Excel or CSV"),
        ("a.pdf", "%PDF", "set number"),
        ("a.json", JSON[:-9], "not valid JSON at line"),
        ("a.json", JSON.replace('"version": 1', '"version": 2'), "version"),
        ("a.json", "[" * 100_000, "nested"),
        ("a.json", '{"cards": [7]}', "Entry 1"),
        ("a.json", '{"set": NaN}', "no list"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unusable_file(tmp_path, name, text, cause):
    with pytest.raises(UserError, match=f"{name}.*{cause}"):
        load(tmp_path, text, game="75", name=name)


def test_the_limit_on_cards(tmp_path, monkeypatch):
    monkeypatch.setattr("voicecaller.files.cards.MOST_CARDS", 4)
    assert len(load(tmp_path, CSV["75"])) == 4
    with pytest.raises(UserError, match="more than 4 cards"):
        load(tmp_path, CSV["90"])


def test_json_may_be_a_bare_list_with_any_suffix(tmp_path):
    entries = json.dumps(json.loads(JSON)["cards"]).replace("null", '"Free"')
    assert load(tmp_path, entries, name="cards.txt") == CARDS["75"]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([*CSV.values(), JSON]),
    st.integers(0, 500),
    st.integers(0, 30),
    st.text(',;\t\n"019x =[]{}:é\u0663\u00b2', max_size=6),
)
def test_a_damaged_file_gives_legal_cards_or_a_message(tmp_path_factory, text, at, cut, typed):
    try:
        loaded = load(tmp_path_factory.getbasetemp(), text[:at] + typed + text[at + cut :])
    except UserError as error:
        assert "cards.csv" in str(error)
    else:
        assert {problem(card) for card in loaded} == {None}
