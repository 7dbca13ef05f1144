"""Themes as people write them, and their cards."""

import csv
import json

import numpy as np
import pypdfium2
import pytest
import soundfile
from PIL import Image

from tests.unit.test_cards_blocks import save_xlsx
from voicecaller.cli import main
from voicecaller.errors import UserError
from voicecaller.files.cards import load_all_cards, load_cards
from voicecaller.files.themes import known_themes, load_theme
from voicecaller.phrases.items import with_numerals

NAMES = ["Cat", "Dog", "Guinea pig", "Hen", "Goat", "Pony", "Duck", "Lamb", "Rabbit", "Mouse"]
CLUES = [f"This is the clue, number {count} of them" for count in range(len(NAMES))]


def lines(form, head=""):
    rows = (form.format(n=at + 1, name=name, clue=CLUES[at]) for at, name in enumerate(NAMES))
    return head + "\n".join(rows) + "\n"


def theme_of(tmp_path, text, name="pets.txt"):
    (tmp_path / name).write_text(text, "utf-8")
    return load_theme(str(tmp_path / name))


def pictures(folder, names=NAMES):
    folder.mkdir(exist_ok=True)
    for at, name in enumerate(names):
        Image.new("RGB", (40, 30), (25 * at, 0, 0)).save(folder / f"{name}.png")
    return folder


def clips(folder, names=NAMES, seconds=0.1):
    folder.mkdir(exist_ok=True)
    for at, name in enumerate(names):
        tone = np.sin(np.arange(int(8000 * seconds)) * (0.2 + at / 20)) / 2
        soundfile.write(folder / f"{name}.wav", tone, 8000)
    return folder


def written(tmp_path, suffix, *options):
    out = tmp_path / f"cards.{suffix}"
    assert main(["cards", "--set", "7", "--count", "3", "--out", str(out), *map(str, options)]) == 0
    return out


@pytest.mark.parametrize(
    ("name", "form", "head", "noticed"),
    [
        ("pets.txt", "{name}", "", ""),
        ("pets.txt", "{n}. {name}\n", "# For Friday\n", ""),
        ("pets.txt", "{n} {name}", "Our pets\n\n", "'Our pets' on line 1"),
        ("pets.txt", "\u2022 {name}: {clue}", "Pet bingo\n", "'Pet bingo' on line 1"),
        ("pets.txt", "{name} - {clue}", "Indoors:\n", "heading"),
        ("pets.txt", "{name}\t{clue}", "Word\tClue\n", ""),
        ("pets.txt", "{name}, {clue}", "", ""),
        ("pets.txt", "{name}: {clue}", "Theme: pets\n", "heading"),
        ("pets.md", "| {name} | {clue} |", "| Item | Hint |\n|---|---|\n", ""),
        ("pets.csv", "{name}", "Words\n", "'Words' on line 1"),
        ("pets.csv", '{n},{name},"{clue}"', "", ""),
        ("pets.csv", "{clue};{name};farm", "Our pets\nQuestion;Answer;Kind\n", "'Kind' is ignored"),
        ("pets.csv", '"{clue}",{name}', "", "taken as the clues"),
        ("pets.csv", '{name},"{clue}"', "Animal,Clue\n", ""),
    ],
)
def test_lists_as_people_write_them(tmp_path, capsys, name, form, head, noticed):
    items = theme_of(tmp_path, lines(form, head), name).theme.items
    assert [item.name for item in items] == NAMES
    assert [item.clue for item in items] == (CLUES if "clue" in form else [""] * len(NAMES))
    errors = capsys.readouterr().err
    assert noticed in errors if noticed else not errors


def test_punctuation_and_numbers_within_an_item_are_kept(tmp_path, capsys):
    odd = ["101 Dalmatians", "Hello, Dolly!", "Moon River - Andy Williams", "1966", "Song"]
    layout = theme_of(tmp_path, "\n".join([*NAMES, *odd]))
    assert [item.name for item in layout.theme.items] == NAMES + odd
    assert not capsys.readouterr().err
    assert theme_of(tmp_path, ", ".join(NAMES)).top == len(NAMES)


def test_a_workbook_may_name_pictures(tmp_path):
    pictures(tmp_path / "photos")
    rows = ([name, clue, f"photos/{name}.png"] for name, clue in zip(NAMES, CLUES, strict=True))
    save_xlsx(tmp_path / "pets.xlsx", [["Item", "Clue", "Picture"], *rows])
    item = load_theme(str(tmp_path / "pets.xlsx")).item(2)
    assert (item.name, item.clue, item.picture) == ("Dog", CLUES[1], f"{tmp_path}/photos/Dog.png")


def test_a_folder_is_in_counting_order_and_joins_pictures_clips_and_clues(tmp_path, capsys):
    numbered = [f"{at} - {name.replace(' ', '_')}" for at, name in enumerate(NAMES, 1)]
    folder = pictures(clips(tmp_path / "pets", numbered), ["Dog"])
    for name in (".DS_Store", "Thumbs.db", "notes.docx"):
        (folder / name).write_text("x")
    (folder / "clues.txt").write_text("dog: It barks\ncat: It purrs")
    layout = load_theme(str(folder))
    assert [item.name for item in layout.theme.items] == NAMES
    dog = layout.item(2)
    assert (dog.clue, dog.picture[-7:], dog.clip[-7:]) == ("It barks", "Dog.png", "Dog.wav")
    assert capsys.readouterr().err.endswith("left out: notes.docx.\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "too few items: 0"),
        ("\n".join(NAMES[:8]), "too few items: 8. A 3x3 card needs at least 9"),
        ("\n".join([*NAMES, "the guinea-pig"]), r"line 11\) is a duplicate of 'Guinea pig'"),
        ("\n".join([*NAMES, "x" * 61]), "line 11 is longer than 60"),
        ("\n".join([*NAMES, "Owl: " + "x" * 301]), "line 11 is longer than 300"),
        ("\n".join([*NAMES, "\U0001f600"]), "no letter or digit"),
        ("\n".join(f"item {at}" for at in range(201)), "more than 200 items"),
        (lines("{name}\tred\tbig"), "3 columns of words"),
        ("x\n" * 150_000, "too big"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_list_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(UserError, match=cause):
        theme_of(tmp_path, text)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Owl.jpg", r"picture \S+Owl.jpg cannot be read"),
        ("Owl.mp3", "Owl.mp3 is not an audio file"),
        ("cat.jpg", "duplicate"),
        ("IMG_2041.jpg", "Name each file for its item"),
        ("clues.txt", "No file is named for 'nonsense'"),
    ],
)
def test_a_bad_folder_is_refused_with_the_cause(tmp_path, name, cause):
    (pictures(tmp_path / "pets") / name).write_text("nonsense")
    with pytest.raises(UserError, match=cause):
        load_theme(str(tmp_path / "pets"))


def test_themes_by_name(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECALLER_HOME", str(tmp_path))
    (tmp_path / "themes").mkdir()
    own = theme_of(tmp_path / "themes", lines("{name}"), "Farm_bingo.txt")
    (tmp_path / "themes" / "short.txt").write_text("one\ntwo")
    themes, (problem,) = known_themes(tmp_path)
    assert [each.theme.name for each in themes] == ["garden", "kitchen", "seaside", "Farm"]
    assert "short.txt" in problem
    assert load_theme("the farm theme") is own
    assert (load_theme("Kitchen").rows, load_theme("kitchen 4x4").rows) == (3, 4)
    with pytest.raises(UserError, match="A 5x5 card needs at least 25"):
        load_theme("kitchen", 5)
    with pytest.raises(UserError, match="Themes: Farm, garden"):
        load_theme("zoo")


@pytest.mark.parametrize(("count", "side"), [(9, 3), (31, 3), (32, 4), (49, 4), (50, 5), (200, 5)])
def test_the_size_follows_from_the_count(tmp_path, count, side):
    layout = theme_of(tmp_path, "\n".join(f"item {at}" for at in range(count)))
    assert {len(set(card.numbers)) for card in load_cards("1:20", layout.name)} == {side**2}


def test_a_set_never_changes_and_outlasts_a_new_spelling(tmp_path):
    (card,) = load_all_cards(["kitchen/6888:1"], None)
    assert card.written_rows == [
        ["Toaster", "Oven", "Butter"],
        ["Potato", "Frying pan", "Onion"],
        ["Pepper", "Cheese", "Porridge"],
    ]
    before, after = (theme_of(tmp_path, lines(form)) for form in ("{name}", "{name}s: {clue}"))
    assert load_cards("5:1", before.name)[0].squares == load_cards("5:1", after.name)[0].squares


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_written_cards_hold_the_items_as_text_and_load_again(tmp_path, suffix):
    layout = theme_of(tmp_path, "\n".join(["=1+1", 'a "b", c; d', "Ёлка", *NAMES[:6]]))
    out = written(tmp_path, suffix, "--theme", tmp_path / "pets.txt", "--players", "Ann")
    text = out.read_text("utf-8-sig")
    if suffix == "csv":
        assert {"'=1+1", "Ёлка"} < set(list(csv.reader(text.splitlines()))[1])
    else:
        assert "Ёлка" in [name for row in json.loads(text)["cards"][0]["rows"] for name in row]
    assert load_cards(str(out), layout.name) == load_cards("7:3", layout.name, ["Ann"])
    with pytest.raises(UserError, match="which the kitchen theme lacks"):
        load_cards(str(out), load_theme("kitchen").name)


def test_cards_typed_as_they_look(tmp_path):
    layout = theme_of(tmp_path, lines("{name}"))
    (tmp_path / "own.txt").write_text("Ann\ncat, dog, hen\ngoat, pony, duck\nlamb, rabbit, mouse")
    (card,) = load_cards(str(tmp_path / "own.txt"), layout.name)
    assert (card.label, card.squares) == ("Ann", (1, 2, 4, 5, 6, 7, 8, 9, 10))


def test_the_pdf_has_each_item_as_large_text_within_its_square(tmp_path):
    names = ["<b>x</b>", "a) \\n (b", "Ёлка", "Łódź", "Chrysanthemum", *NAMES[:4]]
    theme_of(tmp_path, "\n".join(names))
    page = pypdfium2.PdfDocument(written(tmp_path, "pdf", "--theme", tmp_path / "pets.txt"))[0]
    text = page.get_textpage()
    assert all(name in " ".join(text.get_text_range().split()) for name in names)
    first, count = text.search("Chrysanthemum").get_next()
    left, bottom, _, top = text.get_charbox(first)
    assert top - bottom > 20
    assert text.get_charbox(first + count - 1)[2] - left < page.get_width() / 3


def test_the_pdf_stores_each_picture_once(tmp_path):
    out = written(tmp_path, "pdf", "--theme", pictures(tmp_path / "pets", NAMES[:9]))
    kinds = [type(each) for each in pypdfium2.PdfDocument(out)[2].get_objects()]
    assert kinds.count(pypdfium2.PdfImage) == 9 == out.read_bytes().count(b"/DCTDecode")


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Have we had the tea pot?", "Have we had 1?"),
        ("egg cup, egg, cup and teapots", "4, 2, 3 and 1"),
        ("fish and chips, then moon river", "5, then 6"),
        ("seven up", "7"),
        ("card twenty two has two, egg and cup", "card twenty two has , 2 and 3"),
        ("hello, dolly", "8"),
        ("nothing of the kind", "nothing of the kind"),
    ],
)
def test_items_become_numerals(said, meant):
    items = ("Teapot", "Egg", "Cup", "Egg cup", "Fish & chips", "Moon River (1961)", "7 Up")
    assert with_numerals(said, (*items, "Hello Dolly")) == meant
