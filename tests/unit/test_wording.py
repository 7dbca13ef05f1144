"""What the caller says, and the manual's list of what people may say."""

import re
from pathlib import Path

from testkit.speeches import every_speech, line
from voicecaller.folders import PACKAGE
from voicecaller.phrases import grammar
from voicecaller.speech.wording import templates

MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"


def test_every_line_has_its_gaps_filled():
    assert not [text for text in every_speech() if re.search(r"[{}]|None", text)]


def test_every_key_that_the_game_names_is_a_line():
    source = "".join(path.read_text() for path in (PACKAGE / "game").glob("*.py"))
    named = set(re.findall(r'(?:say|announce|yield|refuse\(\s*turn,)[( ]\s*"(\w+)"', source))
    assert len(named) > 80
    assert named - set(templates()) == {"call", "call_again"}


def test_the_claim_word_is_spoken_only_to_teach_it():
    assert {key for key in templates() if "bingo" in line(key).lower()} == {
        "welcome",
        "sound_check",
    }


def test_counts_and_lists_read_well():
    assert line("status", count=1) == "Playing for one line, with 1 ball called."
    assert line("winners", winners=("Ann", 1)).endswith("the winners are Ann and one other.")
    assert line("winners", winners=("{0}", 0)).endswith("the winner is {0}.")
    assert "3 days ago" in line("offer", age=3.5 * 86_400)
    assert "less than a minute ago" in line("offer", age=-5)


def test_the_manual_lists_every_command_as_the_grammar_has_it():
    rows = set(re.findall(r"(?m)^\| \*\*(.+)\*\* \| (.+) \|$", MANUAL.read_text()))
    assert rows == {
        (entry.example, entry.does) for entry in grammar.entries().values() if entry.say
    }
