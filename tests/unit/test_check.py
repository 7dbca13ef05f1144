"""`voicecaller check`, on scripts."""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from voicecaller.cli import main
from voicecaller.files.cases import read_cases

SAMPLES = Path(__file__).parents[1] / "samples"
SCRIPT = "start\nnext\nnext\nnext\nnext\nbingo\n1 29 43 48 62\nyes\nbingo\n1 29\n43 48 75\nno\nno\n"
WIN = 'file = "win.txt"\noptions = "--pace manual --draws 1,29,43,48,75"\n'
RIGHT = {
    "intents": [
        *("start", "next", "next", "next", "next", "claim", "numbers", "yes"),
        *("claim", "numbers", "no", "no"),
    ],
    "numbers": [1, 29, 43, 48, 62, 1, 29, 43, 48, 75],
    "holds": ["claim", "claim"],
    "calls": [1, 29, 43, 48, 75],
    "corrected": [],
    "verdicts": [[False, [62]], [True, []]],
    "winners": [["winner 1"]],
    "enrolled": [],
}
WRONG = {
    "intents": RIGHT["intents"][:-1],
    "numbers": [],
    "holds": ["claim"],
    "calls": [1, 29, 43, 48],
    "corrected": [[1, 2]],
    "verdicts": [[False, [61]], [True, []]],
    "winners": [],
    "enrolled": [[1]],
}


def keys(results):
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in results.items())


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("VOICECALLER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("VOICECALLER_MEANING_MODEL", "none")
    (tmp_path / "win.txt").write_text(SCRIPT)

    def run(text, *options, encoding="utf-8"):
        (tmp_path / "cases.toml").write_text(text, encoding)
        return main(
            ["check", str(tmp_path / "cases.toml"), *map(str, options)]
        ), *capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_right_results_pass(check, encoding):
    text = f'version = 1\n["Zoë wins"]\n{WIN}{keys(RIGHT)}'
    assert check(text, encoding=encoding) == (0, "1 of 1, Zoë wins: passed\n1 of 1 passed.\n", "")


@pytest.mark.parametrize("key", WRONG)
def test_each_kind_of_result_can_fail(check, key):
    code, out, _ = check(f"[a]\n{WIN}{keys(RIGHT | {key: WRONG[key]})}", "--json")
    (difference,) = json.loads(out)["differences"]
    assert (code, difference["key"], difference["expected"]) == (1, key, WRONG[key])


def test_every_case_is_run_and_each_failure_is_shown_and_written(check, tmp_path):
    cases = f'["<bad>\\u001b"]\n{WIN}calls = [9]\n[lost]\ncalls = [1]\n[good]\n{WIN}{keys(RIGHT)}'
    code, out, err = check(cases, "--junit", tmp_path / "reports/out.xml")
    assert code == 1
    assert "  calls expected: [9]\n  calls got:      [1, 29, 43, 48, 75]\n" in out
    assert out.endswith("3 of 3, good: passed\n1 of 3 passed. Failed: <bad>, lost.\n")
    assert "is named lost" in err
    (suite,) = ElementTree.parse(tmp_path / "reports/out.xml").getroot()
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [(case.get("name"), [part.tag for part in case]) for case in suite] == [
        ("<bad>", ["failure"]),
        ("lost", ["error"]),
        ("good", []),
    ]
    assert check(cases, "--case", "good")[0] == 0
    assert check(cases, "--case", "god")[0] == 2


@pytest.mark.parametrize(("calls", "code"), [([5, 6], 0), ([6], 1), ([], 1)])
def test_at_a_timed_pace_more_balls_may_follow(check, tmp_path, calls, code):
    (tmp_path / "timed.txt").write_text("start\nsilence 60\n")
    assert check(f'[timed]\noptions = "--pace 2 --draws 5,6"\ncalls = {calls}')[0] == code


@pytest.mark.parametrize(("silence", "code"), [(3, 0), (30, 1)])
def test_a_case_may_require_that_no_further_ball_is_drawn(check, tmp_path, silence, code):
    (tmp_path / "timed.txt").write_text(f"start\nsilence {silence}\n")
    case = '[timed]\noptions = "--pace 20 --draws 5,6"\ncalls = [5]\nmore_calls = false'
    assert check(case)[0] == code


@pytest.mark.parametrize(
    ("expected", "wrong"),
    [
        ('says = "we have a CLAIM"', None),
        ('says = ["B 1", "O, 75."]\nnever_says = ["B 10", "clai"]', None),
        ('says = ["a claim", "fudge", "O 7"]', ["fudge", "O 7"]),
        ('never_says = ["fudge", "A claim!"]', ["A claim!"]),
    ],
)
def test_a_case_may_expect_or_forbid_whole_words(check, expected, wrong):
    code, out, _ = check(f"[a]\n{WIN}{expected}", "--json")
    found = json.loads(out)["differences"]
    assert (code, [each["expected"] for each in found]) == ((1, [wrong]) if wrong else (0, []))
    assert all("We have a claim." in each["got"] for each in found)


def test_the_sample_of_version_2_passes(check):
    assert main(["check", str(SAMPLES / "recording-3/cases.toml"), "--case", "paused"]) == 0


def test_files_are_found_beside_the_cases(check, tmp_path):
    shutil.copy(SAMPLES / "cards-75-v1.csv", tmp_path / "our cards.csv")
    (tmp_path / "top.txt").write_text("XX...\n" + ".....\n" * 4)
    (tmp_path / "a.txt").write_text("start\nnext\nbingo\ncard 1\n")
    options = "--cards 'our cards.csv' --pattern top.txt --pace manual --draws 1,29"
    assert check(f'[a]\noptions = "{options}"\nverdicts = [[true, []]]')[0] == 0


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("", 2, "no cases"),
        ("[win", 2, "not valid TOML"),
        ("calls = [1]", 2, "outside any case"),
        ("version = 3\n[win]\ncalls = [1]", 2, "newer voicecaller"),
        (f"[win]\n{WIN}", 2, "'win' expects nothing"),
        ("[win]\ncalls = [1]\nverdict = []", 2, "'verdict'. Did you mean verdicts?"),
        ("[win]\nverdicts = [true]", 2, "verdicts = [[false, [62]], [true, []]]"),
        ("[win]\ncalls = [true]", 2, "wrong value for calls"),
        ('[win]\ncommand = "hear"\nwinners = []', 2, "hear plays no game"),
        ('[win]\ncommand = "hear"\nsays = "wins"', 2, "hear plays no game"),
        ('[win]\nsays = ["?"]', 2, "wrong value for says"),
        ("[win]\nnever_says = []", 2, "wrong value for never_says"),
        ("[win]\nholds = []\nmore_calls = false", 2, "needs the calls"),
        ('[win]\noptions = "--pase 3"\ncalls = []', 1, "--pase"),
        ('[win]\noptions = "--help"\ncalls = []', 1, "--help"),
        ('[win]\noptions = "--save-audio a.wav"\ncalls = []', 1, "writes no files"),
        ('[win]\noptions = "--players \\"Ann"\ncalls = []', 1, "quotation"),
        ('[win]\nfile = "gone.flac"\ncalls = []', 1, "gone.flac does not exist"),
    ],
)
def test_a_mistake_is_named(check, text, code, cause):
    result, _, err = check(text)
    assert (result, err.count("\n")) == (code, 1)
    assert cause in err


def test_the_first_releases_fixtures_are_a_file_of_cases():
    cases = read_cases(SAMPLES / "release-1/fixtures.toml")
    assert len(cases) == 8
    assert cases["cage"].words == ["--cage", "--pattern", "corners"]
    assert cases["cage"].expected["corrected"] == [[11, 12]]
