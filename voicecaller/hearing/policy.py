"""When to obey, ask or ignore, from what each mistake costs."""

from typing import NamedTuple

from voicecaller.hearing.report import Fate
from voicecaller.phrases.agreement import ANSWERS, CLAIMS, QUESTIONS
from voicecaller.phrases.commands import Command, Expectation, Intent, Topic


class Costs(NamedTuple):
    """In questions: it is obeyed from 1 - 1 / mistaken, and asked about from 1 / missed."""

    missed: float  # It was meant, and is ignored.
    mistaken: float  # It was not meant, and is obeyed.

    def fate(self, probability: float) -> Fate:
        expected = {
            Fate.OBEYED: (1 - probability) * self.mistaken,
            Fate.ASKED: 1.0,
            Fate.REFUSED: probability * self.missed,
        }
        return min(expected, key=expected.__getitem__)


COSTS = {
    "claim": Costs(missed=7, mistaken=1.6),
    "shared claim": Costs(missed=7, mistaken=1.3),  # After "anyone else?" it is the last chance.
    "early claim": Costs(missed=1.5, mistaken=2),  # No card can have won yet.
    "stop": Costs(missed=7, mistaken=1.4),
    "answer": Costs(missed=2, mistaken=2),  # The question is simply asked again.
    "read-back": Costs(missed=2, mistaken=1.5),  # It is echoed, and wins nothing if doubtful.
    "cage entry": Costs(missed=6, mistaken=2.3),
    "next": Costs(missed=3, mistaken=2),  # An early ball loses nobody a win.
    "question": Costs(missed=4, mistaken=1.7),  # It only makes the caller speak.
    "action": Costs(missed=4, mistaken=2),
}
HOLD = 0.3  # The probability at which a glance holds the draw. A false hold releases itself.


def costs(command: Command, expectation: Expectation, reading: bool) -> Costs:
    if command.intent in CLAIMS and expectation.phase == Topic.SHARING:
        return COSTS["shared claim"]
    if command.intent in CLAIMS:
        return COSTS["claim" if expectation.claim_possible else "early claim"]
    if command.intent is Intent.PAUSE:
        return COSTS["stop"]
    if command.intent is Intent.NEXT:
        return COSTS["next"]
    if command.intent in ANSWERS:
        return COSTS["answer"]
    if command.intent is Intent.NUMBERS:
        return COSTS["read-back" if reading else "cage entry"]
    return COSTS["question" if command.intent in QUESTIONS else "action"]
