"""Programs keep working: what the first release printed is still printed."""

import csv
import json
from collections import defaultdict
from dataclasses import replace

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


def _phrases():
    by_phase = defaultdict(list)
    with (FOLDER / "phrases.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            for phase in row["phases"].split():
                by_phase[phase] += [(game, row) for game in row["games"].split()]
    return by_phase


PHRASES = _phrases()


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_gives_the_same_events(name, tmp_path):
    assert released_events(script_events(name, tmp_path), PRINTED[name]) == PRINTED[name]


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_gives_the_same_result(line, tmp_path):
    assert released_part(command_result(line, tmp_path), PRINTED[line]) == PRINTED[line]


@pytest.mark.parametrize("phase", PHRASES)
def test_every_phrase_keeps_its_meaning(phase):
    changed = []
    for variant, row in PHRASES[phase]:
        game, cage = variant.removesuffix("c"), variant.endswith("c")
        known = {"players": ("Ann", "Bob"), "cards": ("7", "Blue"), "patterns": PATTERNS[game]}
        book = phrasebook(Expectation(Topic(phase), game, cage, **known))
        command = book.parse(row["text"], typed=row["how"] == "typed")
        got = command and (command.intent.reported, " ".join(map(str, command.all_numbers)))
        if got != (CORRECTED.get((phase, row["text"]), row["intent"]), row["numbers"]):
            changed.append(f"{variant}: {row['text']!r} was {row['intent']}, and is {got}")
    assert not changed, "\n".join(changed[:40])


def test_phrases_of_the_second_release_keep_their_meanings_at_their_moments():
    with (FOLDER.with_name("release-2") / "phrases.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    changed = []
    for row in rows:
        game, cage = row["game"].removesuffix("c"), row["game"].endswith("c")
        known = {"players": ("Ann", "Bob"), "cards": ("7", "Blue"), "patterns": PATTERNS[game]}
        book = phrasebook(replace(listening_for(Topic(row["phase"]), game, cage), **known))
        command = book.parse(row["text"])
        got = command and (command.intent.reported, " ".join(map(str, command.all_numbers)))
        if got != (row["intent"], row["numbers"]):
            changed.append(f"{row} is now {got}")
    assert rows
    assert not changed, "\n".join(changed[:40])
