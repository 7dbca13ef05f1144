"""Programmes as coordinators type them."""

from pathlib import Path

import pytest

from voicecaller.errors import UserError
from voicecaller.files.patterns import known_patterns
from voicecaller.files.programme import MOST_ENTRIES, SIZE_LIMIT, read_programme
from voicecaller.rules.layouts import LAYOUTS
from voicecaller.rules.programme import Interval

PATTERNS, _ = known_patterns()
ROOT = Path(__file__).parents[2]
FUDGE = "75 corners: a box of fudge"


def summary(entry):
    if entry == Interval():
        return "break"
    stages = " ".join(stage.name for stage in entry.stages)
    return f"{entry.layout.name} {stages}" + (f": {entry.prize}" if entry.prize else "")


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        (tmp_path / "friday.txt").write_bytes(text.encode(encoding))
        return list(map(summary, read_programme(tmp_path / "friday.txt", PATTERNS, **options)))

    return read


def test_the_example(capsys):
    assert list(map(summary, read_programme(ROOT / "examples/programme.txt", PATTERNS))) == [
        "30 blackout: a packet of shortbread",
        "75 line: a bar of soap",
        FUDGE,
        "break",
        "90 line two-lines full-house: a pot plant",
        "75 x blackout: the hamper",
    ]
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "line",
    [
        "75-ball: four corners; prize: a box of fudge",
        "75 ball - four corners, prize: a box of fudge",
        "75 BALL \u2013 4 Corners \u2013 Prize \u2013 a box of fudge.",
        "75ball corners (prize: a box of fudge)",
        "75: the four corners. Prize is a box of fudge",
        "Seventy-five ball bingo: corners; prize = a box of fudge",
        "Four corners (75-ball); prize: a box of fudge",
        "75-ball; prize: a box of fudge; four corners",
        "75\u2011ball:\u00a0four corners\tprize: a box of fudge  # Ask the cook",
        '"75-ball: four corners, prize: a box of fudge",,',
        "75-ball: corners; prize: a box of \x1b[31mfudge\x07",
    ],
)
def test_ways_to_type_a_game(read, line):
    assert read(line) == [FUDGE]


MARKS = "1.|12)|(3)|#4|5 -|6|30.|-|*|\u2022|o|a)|iv.|Game 7:|Round two -|1st game:|Last:"
TIMES = "2:30|2.30pm -|14:00 \u2013 14:30|3 p.m.|1. 2:30"


@pytest.mark.parametrize("mark", f"{MARKS}|{TIMES}".split("|"))
def test_numbering_bullets_and_times_are_ignored(read, mark):
    lines = ["75 ball: 2 lines", "30-ball", "Break", "90", "race"]
    assert read("\n".join(f"{mark} {line}" for line in lines)) == [
        "75 two-lines",
        "30 blackout",
        "break",
        "90 line two-lines full-house",
        "race race",
    ]


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("1.75-ball", "75 line"),
        ("Game: 75-ball", "75 line"),
        ("90-ball: 1 line then 2 lines and house", "90 line two-lines full-house"),
        ("90-ball: line/full house", "90 line full-house"),
        ("90-ball: blackout", "90 full-house"),
        ("30-ball: full house; no prize", "30 blackout"),
        ("75-ball: line -> corners -> full house; prize:", "75 line corners blackout"),
        ("The last game: 75-ball, a straight line; star prize: gin", "75 line: gin"),
        ("75-ball: line; prize: gin; a frame", "75 line: gin; a frame"),
        ("75-ball: T", "75 letter-t"),
        ("75-ball: corners + frame", "75 corners frame"),
        ("The computer race; prize: a 90-ball set", "race race: a 90-ball set"),
        ("30-ball; prize: tea, and a break; or gin", "30 blackout: tea, and a break; or gin"),
        ("30-ball; prize: hamper #2 (large)", "30 blackout: hamper #2 (large)"),
        ("30-ball; prize: a mystery prize", "30 blackout: a mystery prize"),
        ("30-ball; prizes: £1.50 each", "30 blackout: £1.50 each"),
        ("--- INTERVAL ---", "break"),
        ("30 minute break", "break"),
        ("Break (15 minutes)", "break"),
        ("Tea and biscuits", "break"),
    ],
)
def test_a_line(read, line, entry):
    assert read(f"race\n{line}")[1] == entry


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_title_a_version_and_comments(read, capsys, encoding):
    text = "Spring break bingo\r\n=====\r\nVersion: 1\r\n# 90-ball\r\n\r\n30-ball; prize: €5 café"
    assert read(text, encoding) == ["30 blackout: €5 café"]
    assert "Line 1 of the programme" in capsys.readouterr().err


def test_a_list_of_patterns_alone_is_for_the_default_game(read):
    assert read("4 corners\nbreak\n2. Full house") == ["75 corners", "break", "75 blackout"]
    assert read("1 line\nhouse", default=LAYOUTS["90"]) == ["90 line", "90 full-house"]


@pytest.mark.parametrize("separator", ",;\t")
def test_a_table(read, separator):
    rows = "Time|Game|Pattern|Prize\n2pm|75|corners|a box of fudge\n|break||\n|90-ball|line|"
    assert read(rows.replace("|", separator)) == [FUDGE, "break", "90 line"]


def test_a_table_with_numbered_games_and_a_cell_of_two_lines(read):
    rows = 'Prize,Game,Kind,Pattern\n"gin\nor rum",1,90-ball,line\n'
    assert read(rows) == ["90 line: gin or rum"]
    with pytest.raises(UserError, match="line 4"):
        read(rows + ",2,90-ball,zigzag")


def test_a_word_processors_file_is_refused_with_the_remedy(tmp_path):
    with pytest.raises(UserError, match="as plain text"):
        read_programme(tmp_path / "friday.docx", PATTERNS)


def test_a_pattern_file_is_found_beside_the_programme(read, tmp_path):
    (tmp_path / "kite.txt").write_text("XX...\nXX...\n..X..\n...X.\n....X\n")
    assert read("75-ball: kite.txt, blackout") == ["75 kite blackout"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("race\n\n75-ball: zigzag", "line 3.*no pattern called 'zigzag'"),
        ("90-ball: four corners", "line 1.*90-ball has no pattern"),
        ("57-ball: line\nrace", "line 1.*no game called 57-ball"),
        ("1. 100 ball\nrace", "line 1.*no game called 100 ball"),
        ("1. Snap\n2. race", "line 1.*names no game"),
        ("Bingo: zigzag; prize: gin\nrace", "line 1.*names no game"),
        ("corners\n90-ball", "line 1.*names no game"),
        ("race\nsnap", "line 2.*names no game"),
        ("75-ball: line; a box of fudge", 'line 1.*needs "prize:"'),
        ("75-ball: two lines, line", "line 1.*one line cannot follow two lines"),
        ("90-ball: line, prize: gin; house, prize: rum", "line 1.*two prizes"),
        ("30-ball; prize: " + "gin " * 40, "line 1.*prize is longer"),
        ("race\n" + "1 . " * 5000, "line 2.*longer than 300"),
        ("version 2\nrace", "line 1.*newer"),
        ("race\n" * (MOST_ENTRIES + 1), "line 101.*limit of 100"),
        ("#" * (SIZE_LIMIT + 1), "100 kB"),
        ("break\n# race", "no games"),
        ("", "no games"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_refused_with_its_line(read, text, cause):
    with pytest.raises(UserError, match=f"friday.txt.*{cause}"):
        read(text)
