"""Sum up a run's events, and find where they differ from what a case expects."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from voicecaller.events import Call, Closed, Corrected, Enrolled, Event, Heard, Hold, Say, Verdict
from voicecaller.files.cases import SPEECH_KEYS, Case, Results

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Difference:
    key: str
    expected: list[object]
    got: list[object]


def results(events: Sequence[Event]) -> dict[str, list[object]]:
    def only(kind: type[E]) -> list[E]:
        return [event for event in events if isinstance(event, kind)]

    return Results(
        intents=[event.intent for event in only(Heard)],
        numbers=[number for event in only(Heard) for number in event.numbers],
        holds=[event.reason for event in only(Hold)],
        calls=[event.ball for event in only(Call)],
        corrected=[(event.wrong, event.ball) for event in only(Corrected)],
        verdicts=[(event.valid, event.uncalled) for event in only(Verdict)],
        winners=[event.winners for event in only(Closed)],
        enrolled=[[n for row in event.rows for n in row if n] for event in only(Enrolled)],
    ).model_dump(mode="json")


def differences(case: Case, events: Sequence[Event], timed: bool) -> list[Difference]:
    """With `timed`, more balls may follow those expected, since voices differ in length."""
    got, found = results(events), []
    for key, expected in case.expected.items():
        if key in SPEECH_KEYS:
            found += _in_speech(key, list(map(str, expected)), events)
            continue
        if key == "intents":
            holds = _joined(got[key]) == _joined(expected)
        elif key == "calls" and timed and expected and case.more_calls:
            holds = got[key][: len(expected)] == expected
        else:
            holds = got[key] == expected
        if not holds:
            found.append(Difference(key, expected, got[key]))
    return found


def _in_speech(key: str, phrases: list[str], events: Sequence[Event]) -> list[Difference]:
    """Whole words count, whatever their case and punctuation. A phrase may span lines."""
    lines = [event.text for event in events if isinstance(event, Say)]
    everything = _words(" ".join(lines))
    wrong = [each for each in phrases if (_words(each) in everything) != (key == "says")]
    guilty = [line for line in lines if any(_words(each) in _words(line) for each in wrong)]
    return [Difference(key, [*wrong], [*(guilty or lines)])] if wrong else []


def _words(text: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())
    return f" {' '.join(words)} "


def _joined(intents: list[object]) -> list[object]:
    """A read-back may arrive in any number of pieces."""
    runs = groupby(intents)
    return [each for intent, run in runs for each in ([intent] if intent == "numbers" else run)]
