"""Programs keep working: what the first release printed is still printed."""

import csv
import json
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from tests.promises.release import COMMANDS, FOLDER, SCRIPTS, command_result, script_events
from tests.promises.released_part import released_events, released_part
from voicecaller.game.expectation import listening_for
from voicecaller.phrases.commands import Expectation, Topic
from voicecaller.phrases.phrasebook import phrasebook

PRINTED = json.loads((FOLDER / "printed.json").read_bytes())
# Released results that were wrong. This one ends a read-back, and disagrees with nothing.
CORRECTED = {("reading", "that's all"): "next"}
PATTERNS = {
    "75": (("four corners", "corners"), ("blackout", "blackout")),
    "90": (("two lines", "two-lines"),),
    "race": (),
}


def _phrases(folder):
    with (folder / "phrases.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    return rows


@cache
def _book(expectation_of, phase, variant):
    game, cage = variant.removesuffix("c"), variant.endswith("c")
    known = {"players": ("Ann", "Bob"), "cards": ("7", "Blue"), "patterns": PATTERNS[game]}
    return phrasebook(replace(expectation_of(Topic(phase), game, cage), **known))


def _heard(command):
    return command and (command.intent.reported, " ".join(map(str, command.all_numbers)))


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_gives_the_same_events(name, tmp_path):
    assert released_events(script_events(name, tmp_path), PRINTED[name]) == PRINTED[name]


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_gives_the_same_result(line, tmp_path):
    assert released_part(command_result(line, tmp_path), PRINTED[line]) == PRINTED[line]


def test_every_phrase_keeps_its_meaning():
    changed = []
    for row in _phrases(FOLDER):
        for variant, phase in product(row["games"].split(), row["phases"].split()):
            book = _book(Expectation, phase, variant)
            got = _heard(book.parse(row["text"], typed=row["how"] == "typed"))
            if got != (CORRECTED.get((phase, row["text"]), row["intent"]), row["numbers"]):
                changed.append(f"{variant}, {phase}: {row['text']!r} was {row['intent']}: {got}")
    assert not changed, "\n".join(changed[:40])


def test_phrases_of_the_second_release_keep_their_meanings_at_their_moments():
    changed = []
    for row in _phrases(FOLDER.with_name("release-2")):
        got = _heard(_book(listening_for, row["phase"], row["game"]).parse(row["text"]))
        if got != (row["intent"], row["numbers"]):
            changed.append(f"{row}: {got}")
    assert not changed, "\n".join(changed[:40])
