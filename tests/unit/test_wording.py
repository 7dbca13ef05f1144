"""What the caller says."""

import re
import tomllib

from testkit.speeches import every_speech, line
from voicecaller.folders import PACKAGE
from voicecaller.game.round import Win
from voicecaller.speech.english import templates


def test_every_line_has_its_gaps_filled():
    assert not [text for text in every_speech() if re.search(r"[{}]|None(?! of)", text)]


def test_every_key_that_the_game_names_is_a_line():
    source = "".join(path.read_text() for path in (PACKAGE / "game").rglob("*.py"))
    named = set(
        re.findall(r'(?:say|announce|yield|(?:refuse|_call)\(\s*turn,)[( ]\s*"(\w+)"', source)
    )
    assert len(named) > 80
    assert named - set(templates()) == {"call", "call_again"}


def test_the_claim_word_is_spoken_only_to_teach_it():
    assert {key for key in templates() if "bingo" in line(key).lower()} == {
        "welcome",
        "sound_check",
    }


def test_counts_and_lists_read_well():
    assert line("status", count=1) == "Playing for one line, with 1 ball called."
    assert line("winners", winners=(Win(name="Ann"), Win())).endswith(
        "the winners are Ann and one other."
    )
    assert line("winners", winners=(Win(name="{0}"),)).endswith("the winner is {0}.")
    assert "3 days ago" in line("offer", age=3.5 * 86_400)
    assert "less than a minute ago" in line("offer", age=-5)


def test_no_two_files_of_lines_have_the_same_key():
    files = (PACKAGE / "speech/lines").glob("*.toml")
    assert sum(len(tomllib.loads(file.read_text("utf-8"))) for file in files) == len(templates())
