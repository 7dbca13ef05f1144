from pathlib import Path

import pytest

from voicecaller.errors import UserError
from voicecaller.files.patterns import (
    SIZE_LIMIT,
    choose_patterns,
    find_pattern,
    known_patterns,
    read_pattern,
)

KITE = "XX...\nXX...\n..X..\n...X.\n....X\n"
KITE_SQUARES = (0, 1, 5, 6, 12, 18, 24)
SHIPPED, _ = known_patterns()


def saved(folder, text, name="kite.txt", encoding="utf-8"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def squares(pattern):
    return [shape.squares for shape in pattern.shapes]


def test_shipped_grids_load_and_need_the_right_count_of_balls():
    patterns, problems = known_patterns()
    assert problems == []
    balls = {pattern.name: pattern.fewest_balls for pattern in patterns if pattern.game == "75"}
    expected = {"x": 8, "plus": 8, "frame": 16, "postage-stamp": 4, "letter-l": 9, "letter-t": 8}
    assert expected.items() <= balls.items()


def test_every_name_of_a_shipped_pattern_chooses_it():
    for pattern in SHIPPED:
        for name in (pattern.name, pattern.name.upper(), *pattern.spoken):
            assert choose_patterns(name, pattern.game, SHIPPED) == (pattern,)


@pytest.mark.parametrize(
    "text",
    [
        KITE.lower().rstrip(),
        KITE.replace("\n", "\r\n"),
        KITE.replace("\n", "\r"),
        KITE.replace("\n", "  \n\n"),
        KITE.replace("X", "#").replace(".", "-"),
        KITE.replace("X", "1").replace(".", "0"),
        KITE.replace("X", "\u25a0").replace(".", "\u25a1"),
        KITE.replace("...", "\u2026"),
        "B I N G O\n" + " ".join(KITE),
        "|".join(KITE),
        "# 2024\n#\n# name: ignored\n" + KITE,
        "Granny's kite\n\n" + KITE,
        *(
            "X,X,,,\nX,X,,,\n,,X,,\n,,,X,\n,,,,X\n,,,,\n".replace(",", separator)
            for separator in ",;\t"
        ),
    ],
)
def test_a_grid_as_people_type_it(tmp_path, text):
    pattern = read_pattern(saved(tmp_path, text))
    assert squares(pattern) == [KITE_SQUARES]
    assert pattern.spoken == ("kite",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_fields(tmp_path, encoding):
    text = f"Name: Zoë's kite\nalso: flyer, the kite\ndescription: A box: and a tail.\n{KITE}"
    pattern = read_pattern(saved(tmp_path, text, "My_Kite.TXT", encoding))
    assert pattern.name == "my-kite"
    assert pattern.spoken == ("Zoë's kite", "flyer", "the kite", "my kite")
    assert pattern.description == "A box: and a tail."


def test_escape_codes_are_dropped(tmp_path):
    text = f"name: \x1b[1;31mbox\x1b]2;title\x1b\\ kite\x07\ndescription: A\x9b tail\x7f.\n{KITE}"
    pattern = read_pattern(saved(tmp_path, text, "fly\x1b[Her.txt"))
    assert (pattern.spoken, pattern.description) == (("box kite", "flyer"), "A tail.")


def test_a_spreadsheets_empty_rows_count_in_a_grid_of_five(tmp_path):
    pattern = read_pattern(saved(tmp_path, ";;;;\nX;;;;\n;;;;\n;;;;\n;;;;X\n"))
    assert squares(pattern) == [(5, 24)]


def test_a_grid_with_no_description_is_described(tmp_path):
    pattern = read_pattern(saved(tmp_path, "XXXXX\n.....\n..FREE..\n.....\nX...X"))
    assert pattern.description == "Row 1: all. Row 5: B, O."


def test_only_a_shape_that_sits_in_a_corner_is_named_after_it(tmp_path):
    text = "...XX\n...XX\n.....\n.....\n.....\n\nXXXX.\n.....\n.....\n.....\n....."
    shapes = read_pattern(saved(tmp_path, text)).shapes
    assert [shape.name for shape in shapes] == ["the top right corner", ""]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it has 0"),
        (KITE[6:], "it has 4"),
        (KITE + "X....", "it has 6"),
        ("X,X,X,X,X\n,,,,\n" * 5, "needs five dots"),
        (KITE.replace("..X..", "..X."), "line 3 is not five"),
        (KITE.replace("..X..", "..Y.."), "line 3 is not five"),
        ("####\n" + KITE, "line 1 is not five"),
        ("nmae: kite\n" + KITE, "line 1 is not five"),
        (KITE.replace("...X.", "...F."), "FREE is the centre"),
        (".....\n.....\n..X..\n.....\n.....", "covers no number"),
        ("version: 3\n" + KITE, "newer"),
        ("may be: stretched\n" + KITE, "not 'stretched'"),
        ("It may be turned\n" + KITE, "line 1 needs a colon"),
        ("rotate: yes\n" + KITE, "The fields are"),
        ("may be: moved\n" + KITE.replace("..X..", "..F.."), "cannot show FREE"),
        ("hard way: yes\n" + KITE, "always covers the free square"),
        ("hard way: perhaps\n" + KITE, "yes or no"),
        ("times: 2\n" + KITE, "has 1 to choose"),
        ("times: many\n" + KITE, "from 1 to 9"),
        ("times: 9\nmay be: moved, turned\nXX...\n" + ".....\n" * 4, "1,000 ways"),
        ("\0\1\2" + KITE, "not a text file"),
        pytest.param(KITE * SIZE_LIMIT, "too big", id="too big"),
    ],
)
def test_a_bad_grid_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(UserError, match=rf"kite\.txt.*{cause}"):
        read_pattern(saved(tmp_path, text))


def test_the_users_folder(tmp_path):
    for name in ("kite.txt", "x.txt", "stamp.txt", "blackout.txt"):
        saved(tmp_path / "patterns", KITE, name)
    saved(tmp_path / "patterns", "XX", "broken.txt")
    known, problems = known_patterns(tmp_path)
    for pattern in choose_patterns("kite, x, stamp", "75", known):
        assert squares(pattern) == [KITE_SQUARES]
    assert choose_patterns("blackout", "75", known)[0].fewest_balls == 24
    assert len(problems) == 2
    assert "called blackout" in problems[0]
    assert "broken.txt" in problems[1]


def test_the_users_names_come_before_the_shipped_ones(tmp_path, monkeypatch):
    saved(tmp_path / "patterns", f"name: a heart\nalso: triangle\n{KITE}", "mine.txt")
    known, _ = known_patterns(tmp_path)
    chosen = choose_patterns("heart, triangle, pyramid", "75", known)
    assert [pattern.name for pattern in chosen] == ["mine", "mine", "pyramid"]
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, KITE, "anchor")
    saved(tmp_path, "Not a grid.", "x")
    anchor, x = choose_patterns("anchor, x", "75", known)
    assert (squares(anchor), x.fewest_balls) == ([KITE_SQUARES], 8)


HOOK = "XXX..\nX....\n" + ".....\n" * 3


@pytest.mark.parametrize(
    ("fields", "count", "one"),
    [
        ("may be: moved", 12, (17, 18, 19, 22)),
        ("may be: turned", 4, (3, 4, 9, 14)),
        ("may be: mirrored", 2, (2, 3, 4, 9)),
        ("May be: turned\nMay be: Mirrored", 8, (0, 1, 5, 10)),
        ("may be: moved, turned or mirrored", 96, (6, 7, 11, 16)),
        ("may be: moved\nhard-way: Yes", 8, (0, 1, 2, 5)),
        ("may be: mirrored\ntimes: 2", 1, (0, 1, 2, 3, 4, 5, 9)),
    ],
)
def test_a_shape_that_may_lie_elsewhere(tmp_path, fields, count, one):
    pattern = read_pattern(saved(tmp_path, f"version: 2\n{fields}\n{HOOK}"))
    assert len(squares(pattern)) == len(set(squares(pattern))) == count
    assert one in squares(pattern)
    assert pattern.description.startswith("Row 1: B, I, N. Row 2: B. The shape may")


def test_the_sample_of_version_2():
    pattern = read_pattern(Path(__file__).parent.parent / "samples" / "pattern-v2.txt")
    assert (pattern.title, pattern.kind, len(pattern.shapes)) == ("two hooks", "blocks", 28)


@pytest.mark.parametrize(
    ("said", "name", "ways"),
    [
        ("6-pack", "six-pack", 24),
        ("Sixpack", "six-pack", 24),
        ("block of 9", "block-of-nine", 9),
        ("crazy kite", "kite", 4),
        ("Crazy T", "crazy-t", 4),
        ("crazy letter E", "crazy-letter-e", 4),
        ("crazy X", "x", 1),
        ("hardway", "hard-way", 8),
        ("6 pack (hard way)", "hard-way-six-pack", 12),
        ("block of four, the hard way", "hard-way-block-of-four", 12),
        ("double bingo", "two-lines", 66),
        ("cover the card", "blackout", 1),
    ],
)
def test_names_as_halls_write_them(said, name, ways):
    pattern = find_pattern(said, "75", SHIPPED)
    assert (pattern.name, len(pattern.shapes)) == (name, ways)


def test_no_two_shipped_patterns_are_the_same():
    assert len({(pattern.game, frozenset(squares(pattern))) for pattern in SHIPPED}) == len(SHIPPED)


def test_a_path_is_never_taken_for_a_name(tmp_path, monkeypatch):
    saved(tmp_path / "letter", KITE, "t")
    monkeypatch.chdir(tmp_path)
    line, kite = choose_patterns("line,letter/t", "75", SHIPPED)
    assert (line.name, squares(kite)) == ("line", [KITE_SQUARES])


@pytest.mark.parametrize(
    ("choice", "game", "cause"),
    [
        ("zigzag", "75", "Choose from: line, corners"),
        ("butterflie", "75", "Did you mean butterfly"),
        ("blackout the hard way", "75", "no pattern called"),
        ("crazy line", "90", "no pattern called"),
        ("corners", "90", "Choose from: line, two-lines, full-house"),
        ("", "75", "no pattern called"),
        ("z" * 300, "75", "no pattern called"),
        ("missing.txt", "75", "does not exist"),
        ("kite.txt", "90", "only in 75-ball"),
    ],
)
def test_a_bad_choice(choice, game, cause):
    with pytest.raises(UserError, match=cause):
        choose_patterns(choice, game, SHIPPED)
