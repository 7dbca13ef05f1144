"""The sets of wordings, and what counts as understanding one.

A model wrote and labelled them all. `table` has the commands that came after aa651af. The errors of
all but `table` and `ninth` have been studied, and some of their lines are among the examples.
"""

import csv
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from voicecaller.game.expectation import listening_for
from voicecaller.phrases.commands import Topic
from voicecaller.rules.patterns import STANDARD

FOLDER = Path(__file__).parent / "wordings"
HELD_OUT = "ninth"
PLAYERS = ("Ann", "Bob")
# A moment's topic, game, and whether there is a cage.
CAGES = {"cage75": (Topic.DRAWING, "75", True), "cage90": (Topic.DRAWING, "90", True)}


@dataclass(frozen=True)
class Line:
    place: int
    moment: str
    phrase: str
    intent: str  # As a `heard` event names it, with "|" between equals; or "talk".
    numbers: str

    @property
    def is_talk(self):
        return self.intent == "talk"

    def met_by(self, obeyed):
        """`obeyed` holds each command's reported intent and its numbers."""
        wanted = [int(number) for number in self.numbers.split()]
        # The game joins a read-back that comes in several breaths.
        if self.moment == "reading" and obeyed and {each for each, _ in obeyed} == {"numbers"}:
            obeyed = [("numbers", [n for _, breath in obeyed for n in breath])]
        return bool(obeyed) and all(
            intent in self.intent.split("|") and (not wanted or _right(intent, numbers) == wanted)
            for intent, numbers in obeyed
        )


def _right(intent, numbers):
    """A correction may name the wrong number first."""
    return list(numbers[-1:] if intent == "correction" else numbers)


def lines(name):
    with (FOLDER / f"{name}.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Line(place, **row) for place, row in enumerate(rows)]


@cache
def expectation(moment):
    topic, game, cage = CAGES.get(moment) or (Topic(moment), "75", False)
    patterns = tuple((said, p.name) for p in STANDARD if p.game == game for said in p.spoken)
    return replace(listening_for(topic, game, cage), players=PLAYERS, patterns=patterns)
