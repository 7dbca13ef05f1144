"""Programmes as coordinators type them."""

import json
import tomllib
from pathlib import Path
from string import ascii_lowercase

import openpyxl
import pytest

from voicecaller.cli import main
from voicecaller.errors import UserError
from voicecaller.files.patterns import known_patterns
from voicecaller.files.programme import SIZE_LIMIT, read_programme
from voicecaller.files.programme.outline import MOST_ENTRIES
from voicecaller.rules.layouts import LAYOUTS
from voicecaller.rules.programme import Fixture

PATTERNS, _ = known_patterns()
ROOT = Path(__file__).parents[2]
FUDGE = "75 corners: a box of fudge"


def summary(entry):
    """Such as "90 line full-house: gin | rum", with one prize if all the stages have the same."""
    if not isinstance(entry, Fixture):
        return "break" if entry.kind == "break" else f"say {entry.text}"
    prizes = [
        (prize.text or "")
        + (f" in {prize.within}" if prize.within else "")
        + (f" else {prize.otherwise}" if prize.otherwise else "")
        + "".join(f" then {text}" for text in prize.runners_up)
        for prize in entry.prizes
    ]
    offered = " | ".join(prizes if len(set(prizes)) > 1 else prizes[:1])
    return (
        " ".join([entry.layout.name, *(stage.name for stage in entry.stages)])
        + (f" x{entry.winners}" if entry.winners else "")
        + (" skip" if entry.skip_unused else "")
        + (f": {offered}" if offered else "")
    )


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", name="friday.txt", **options):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return list(map(summary, read_programme(tmp_path / name, PATTERNS, **options)))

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
        ("Game 3: (80), prize is 50p", "80 line: 50p"),
        ("80, corners, prize bingo set", "80 corners: bingo set"),
        ("30-ball - prize night out", "30 blackout: night out"),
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
        ("90-ball: line, prize: gin; house, prize: rum", "90 line full-house: gin | rum"),
        ("90-ball: line (prize £5), full house (prize £20)", "90 line full-house: £5 | £20"),
        ("90-ball: line prize £5, full house prize £20", "90 line full-house: £5 | £20"),
        ("90 ball  Line £5 House £1,000", "90 line full-house: £5 | £1,000"),
        ("90-ball: £5 line / £20 house", "90 line full-house: £5 | £20"),
        ("90-ball: jam for a line, wine for a house", "90 line full-house: jam | wine"),
        ("90-ball: line then house (jam / wine)", "90 line full-house: jam | wine"),
        ("90-ball; prizes: £1, £2 and £5", "90 line two-lines full-house: £1 | £2 | £5"),
        ("90-ball: line, house - wine", "90 line full-house:  | wine"),
        ("75-ball: line; a box of fudge", "75 line: a box of fudge"),
        ("Game 2 - two lines - bottle of house red", "75 two-lines: bottle of house red"),
        ("Game 2 - blackout - meal for 2", "75 blackout: meal for 2"),
        ("Game 2 2 Straight lines", "75 two-lines"),
        ("Game 2 (Blue) line; prize: gift card #A12", "75 line: gift card #A12"),
        ("Then four corners for the bath salts.", "75 corners: the bath salts"),
        ("Across, down or diagonal", "75 line"),
        ("Two lines (across, down or diagonal)", "75 two-lines"),
        ("Line (horizontal only)", "75 horizontal-line"),
        ("Full house in 55 calls or less - prize: the hamper", "75 blackout: the hamper in 55"),
        ("Coverall: $500 jackpot in under 50 balls, else $30", "75 blackout: $500 in 49 else $30"),
        ("Coverall £20 (£100 if within 50 calls)", "75 blackout: £100 in 50 else £20"),
        ("Last game - play until everyone has won", "75 line xall"),
        ("Line, three winners, prize = soap", "75 line x3: soap"),
        ("Line: first, second and third bingo", "75 line x3"),
        ("Corners (only call B and O)", "75 corners skip"),
        ("75-ball: corners; skip unused columns; 2 winners", "75 corners x2 skip"),
        ("Line, 1st prize £10, 2nd prize £5", "75 line x2: £10 then £5"),
        ("Line (play on for 2nd and 3rd place)", "75 line x3"),
        ("Coverall $900 in 54 #'s or less - $200 consolation", "75 blackout: $900 in 54 else $200"),
        ("Coverall: $500 (win in 46 calls for a cruise)", "75 blackout: a cruise in 46 else $500"),
        ("Coverall in 50 numbers $900, 51+ numbers $200", "75 blackout: $900 in 50 else $200"),
        ("Full house £10 Jackpot £100 in 45 numbers", "75 blackout: £100 in 45 else £10"),
        ("Jackpot game: full house by the 50th ball wins £200", "75 blackout: £200 in 50"),
        ("Full house, £1 a ticket, £20 prize", "75 blackout: £20"),
        ("Reg into a coverall, pays $20 / $150", "75 line blackout: $20 | $150"),
        ("90-ball: 1L £5 - FH £20", "90 line full-house: £5 | £20"),
        ("90-ball: line, house; prizes: £5 line £9 house", "90 line full-house: £5 | £9"),
        ("Double bingo (no free space)", "75 double-hard-way"),
        ("game 2 four corners bottle of wine", "75 corners: bottle of wine"),
        ("Line - 30 minute massage", "75 line: 30 minute massage"),
        ("Line - meal for one", "75 line: meal for one"),
        ("Line - house red", "75 line: house red"),
        ("Line; prize: basket #B", "75 line: basket #B"),
        ("75-ball; prize: a plant for the house; X", "75 x: a plant for the house"),
        ("Tea dance at 4pm", "say Tea dance at 4pm"),
        ("Rules: a line is any row", "say Rules: a line is any row"),
        ("2.00pm Welcome to Oak House", "say Welcome to Oak House"),
        ("Raffle - prize: a picture frame", "say Raffle - prize: a picture frame"),
        ("Tea is served during the interval", "say Tea is served during the interval"),
        ("3. Notice: a line from the vicar", "say a line from the vicar"),
        ("Half time, bar open", "break"),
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
    assert read(text, encoding) == ["say Spring break bingo", "30 blackout: €5 café"]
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


def test_a_markdown_heading_is_no_comment(read):
    assert read("- line\n## Snack break\n- X", name="fair.md") == ["75 line", "break", "75 x"]


@pytest.mark.parametrize(
    ("text", "theme"),
    [
        ("1. Theme: kitchen - full house - jam\n2. line", "kitchen"),
        ("1. Seaside bingo: full house, prize jam\n2. line", "seaside"),
        ("1. theme my-songs.txt; full house; prize: jam\n2. line", "my songs"),
        ("Game,Theme,Pattern,Prize\n1,Garden,full house,jam\n2,,line,", "garden"),
    ],
)
def test_a_theme_is_for_its_own_game(tmp_path, monkeypatch, text, theme):
    monkeypatch.setenv("VOICECALLER_HOME", str(tmp_path))
    (tmp_path / "my-songs.txt").write_text(
        "\n".join(f"Song {letter}" for letter in ascii_lowercase)
    )
    (tmp_path / "friday.txt").write_text(text)
    themed, plain = read_programme(tmp_path / "friday.txt", PATTERNS)
    assert (themed.layout.theme.name, themed.stages[0].name, themed.prize) == (
        theme,
        "blackout",
        "jam",
    )
    assert summary(plain) == "75 line"


SAMPLES = ROOT / "tests/samples/programmes"


@pytest.mark.parametrize(
    ("name", "entries"), tomllib.loads((SAMPLES / "meanings.toml").read_text("utf-8")).items()
)
def test_whole_programmes(name, entries):
    assert list(map(summary, read_programme(SAMPLES / name, PATTERNS))) == entries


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
        ("1. Snap\n2. race", "line 1.*no pattern called 'Snap'"),
        ("Bingo: zigzag; prize: gin\nrace", "line 1.*no pattern called 'zigzag'"),
        ("Game 1 Zigzag\nGame 2 Coverall", "line 1.*no pattern called 'Zigzag'"),
        ("race\nfull hose", "line 2.*Did you mean full house"),
        ("75-ball: line, four cornes", "line 1.*Did you mean four corners"),
        ("75-ball: zigzag, blackout", "line 1.*no pattern called 'zigzag'"),
        ("75-ball: line then zigzag", "line 1.*no pattern called 'zigzag'"),
        ("75-ball: line (not the top)", "line 1.*no pattern called"),
        ("75-ball: line - picture frame", "line 1.*may be a stage or a prize"),
        ("Line: wine  Full house: gin", "line 1.*not clear what 'wine +Full house"),
        ("Game,Pattern\n#REF!,line\n2,X", "line 2.*spreadsheet error #REF!"),
        ("First to get a line\nFirst to get a zigzag", "line 2.*no pattern called"),
        ("Line - three prizes", "line 1.*not clear what 'three prizes'"),
        ("Line £5 - top two £10", "line 1.*not clear"),
        ("1. Line x2", "line 1.*not clear what 'x2'"),
        ("line\nBonus game: zigzag - £50", "line 2.*no pattern called"),
        ("1. Theme: dinosaurs", "line 1.*no theme, file or folder called 'dinosaurs'"),
        ("1. Kitchen bingo: kite", "line 1.*no pattern called 'kite'"),
        ("90-ball; prizes: £1 and £2", "line 1.*2 prizes for 3 stages"),
        ("75-ball: blackout in 20 calls", "line 1.*from 24 to 75 calls"),
        ("75-ball: line; 0 winners", "line 1.*from 1 to 50 winners"),
        ("75-ball: line; 51 winners", "line 1.*from 1 to 50 winners"),  # A round holds no more.
        ("race; 2 winners", "line 1.*one winner"),
        ("Hello\n" * 101 + "race", "line 101.*limit of 100 notices"),
        ("Hello\n" * 14_000 + "race", "line 501.*limit of 500 lines"),
        ("75-ball: two lines, line", "line 1.*one line cannot follow two lines"),
        ("90-ball: line, prize: gin; prize: rum", "line 1.*two prizes"),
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


@pytest.mark.parametrize(
    "title", ["90-ball bingo", "30 December 2026", "SNOWBALL JACKPOT BINGO", "Christmas tree bingo"]
)
def test_a_title_is_no_game(read, title):
    assert read(f"{title}\n1. 90-ball: line") == [f"say {title}", "90 line"]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        (
            "Game 1: line\nPrize: fudge\n\nGame 2: full house\nPrize: wine",
            ["75 line: fudge", "75 blackout: wine"],
        ),
        (
            "Game 1 - 90 ball\n  Line: £2\n  House: wine\nGame 2\nLine",
            ["90 line full-house: £2 | wine", "90 line"],
        ),
        ("Games 1-3: line\nGame 4: X", ["75 line", "75 line", "75 line", "75 x"]),
        ("#1 Any line\n1st prize - $20\n2nd prize - $9", ["75 line x2: $20 then $9"]),
        ("Game 1\nLine 5.00\nHouse 9.00", ["75 line blackout: 5.00 | 9.00"]),
        ("Prizes: line £5\nEarly bird #1 X", ["say Prizes: line £5", "75 x"]),
        ("Seaside bingo\nline", ["say Seaside bingo", "75 line"]),
        ("All games are 90 ball\nhouse", ["say All games are 90 ball", "90 full-house"]),
        ("corners\n90-ball: line\nline", ["75 corners", "90 line", "75 line"]),
        ("line\nRaffle\nPrize: gin", ["75 line", "say Raffle", "say Prize: gin"]),
        (
            "7.00 Doors open\n7.30 line\n8.00 Interval (20 mins)",
            ["say Doors open", "75 line", "break"],
        ),
    ],
)
def test_lines_that_depend_on_those_above(read, text, entries):
    assert read(text) == entries


@pytest.mark.parametrize(
    ("rows", "entries"),
    [
        ("Game,Winning pattern,Prize value\n75-ball,four corners,£5", ["75 corners: £5"]),
        ("Game type,Pattern,Prize\n90,line,Gift card #A12", ["90 line: Gift card #A12"]),
        ("Game,Pattern,Prize\n90-ball,line,£5\n,house,£9", ["90 line full-house: £5 | £9"]),
        ("Game,Line,House (£)\n1,jam,7.5\nInterval", ["75 line blackout: jam | £7.50", "break"]),
        ('1,80-ball,corners,"Hat, scarf"\n,,Lunch,', ["80 corners: Hat, scarf", "break"]),
        (
            "Pattern,Prize,Calls,Winners\nblackout,Picture frame,60,2",
            ["75 blackout x2: Picture frame in 60"],
        ),
        ("Game,Line prize,House prize\n1,Kite,Gin", ["75 line blackout: Kite | Gin"]),
        ("Game,Stage,Prize\n1,line,\n1,house,gin\n,Total,9", ["75 line blackout:  | gin"]),
        ("House,Game,Line\ngin,1,jam", ["75 line blackout: jam | gin"]),
        ("soap,line\ntalc,X", ["75 line: soap", "75 x: talc"]),
        ("Pattern,1st prize,2nd prize\nline,$9,$5", ["75 line x2: $9 then $5"]),
        (",Game 1,Game 2\nPattern,Line,X\nPrize,Pen,Mug", ["75 line: Pen", "75 x: Mug"]),
        ("What,Prize,Who\nWelcome,,Sue\nline,jam,Al", ["say Welcome", "75 line: jam"]),
        (
            "Pattern,Notes\nline,ask Jo\nX,be quick\nblackout,within 50 calls",
            ["75 line", "75 x", "75 blackout:  in 50"],
        ),
        ("90-ball: line, house; prize: gin", ["90 line full-house: gin"]),
    ],
)
def test_columns_are_known_by_what_they_hold(read, rows, entries):
    assert read(rows, name="friday.csv") == entries


def test_a_workbook_names_what_it_leaves_out(tmp_path, capsys):
    book = openpyxl.Workbook()
    for row in [["March"], [], ["No.", "To get", "Reward", "Donor"], [1, "corners", 5, "Jo"]]:
        book.active.append(row)
    book.create_sheet("Rota").append(["Jo", "Al"])
    book.save(tmp_path / "hall.xlsx")
    entries = read_programme(tmp_path / "hall.xlsx", PATTERNS)
    assert list(map(summary, entries)) == ["say March", "75 corners: 5"]
    told = capsys.readouterr().err
    assert "column 'Donor' is ignored" in told
    assert "sheet Rota is left out" in told


def test_every_faulty_line_is_reported_at_once(read):
    with pytest.raises(UserError, match=r"(?s)lines 1 and 3.*Line 1: .*diamond.*Line 3: .*57-ball"):
        read("1. Dimond\n2. line\n3. 57-ball")


def test_each_guess_is_told(read, capsys):
    assert read("Hello\n1. Early bird - line - soap")[1] == "75 line: soap"
    told = capsys.readouterr().err
    for guess in ("a notice", "so it is 75-ball", "'Early bird' is left out", "as its prize"):
        assert guess in told


def test_the_command_shows_how_a_file_is_read(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("VOICECALLER_HOME", str(tmp_path))
    path = tmp_path / "pub.txt"
    path.write_text("Welcome\n1. line $5, house $50 within 55 calls\nBreak")
    assert main(["programme", str(path), "--game", "90", "--json"]) == 0
    welcome, game, interval = map(json.loads, capsys.readouterr().out.splitlines())
    assert welcome == {"kind": "notice", "text": "Welcome"}
    assert interval == {"kind": "break", "text": "Break"}
    assert (game["kind"], game["game"]) == ("game", "90")
    assert [(stage["pattern"], stage["prize"], stage["within"]) for stage in game["stages"]] == [
        ("line", "$5", None),
        ("full-house", "$50", 55),
    ]
    assert main(["programme", str(path)]) == 0
    assert "Game 1: 75-ball.\n  One line. Prize: $5." in capsys.readouterr().out


def test_prizes_for_every_game_go_to_the_games_that_have_none(read, capsys):
    usual = "Prizes: line £5, two lines £7, full house £10 on every game"
    games = ["90-ball", "75-ball: line, blackout", "30-ball", "30-ball; prize: gin", "80, for fun"]
    assert read("\n".join([usual, *games])) == [
        f"say {usual}",
        "90 line two-lines full-house: £5 | £7 | £10",
        "75 line blackout: £5 | £10",
        "30 blackout: £10",
        "30 blackout: gin",
        "80 line",
    ]
    assert "each game that has none of its own" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "prize"),
    [
        ("Prize for every game: a toffee", ": a toffee"),
        ("Every game: £2 a line, £10 a house", ": £2"),
        ("Prizes for all games are £1, £2 and £5", ""),
        ("Cards are £1 for each game", ""),
        ("Prizes: line £5 on every game but the first", ""),
    ],
)
def test_a_line_about_every_game_may_come_last(read, line, prize):
    first, *_ = read(f"1. line\n2. corners\nTea\n{line}")
    assert first == f"75 line{prize}"
