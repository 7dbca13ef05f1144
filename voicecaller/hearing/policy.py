"""When to obey, ask or ignore, from what each mistake costs."""

from typing import NamedTuple

from voicecaller.hearing.features import CHATTY, Setting, is_long
from voicecaller.hearing.report import Fate
from voicecaller.phrases.agreement import ANSWERS, CLAIMS, QUESTIONS
from voicecaller.phrases.commands import Command, Intent, Topic
from voicecaller.phrases.phrasebook import phrasebook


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
    "claim in talk": Costs(missed=5, mistaken=2.3),  # The models find one in many a sentence.
    "murmured claim": Costs(missed=4, mistaken=10),  # Winners speak up.
    "shared claim": Costs(missed=7, mistaken=1.3),  # After "anyone else?" it is the last chance.
    "early claim": Costs(missed=1.5, mistaken=2),  # No card can have won yet.
    "stop": Costs(missed=7, mistaken=1.4),
    "stop in talk": Costs(missed=7, mistaken=2),  # The question stops the draw just as well.
    "yes to numbers": Costs(missed=2, mistaken=8),  # It can decide a win.
    "answer": Costs(missed=2, mistaken=2),  # The question is simply asked again.
    "read-back": Costs(missed=2, mistaken=1.5),  # It is echoed, and wins nothing if doubtful.
    "cage entry": Costs(missed=6, mistaken=2.3),
    "bare number": Costs(missed=2, mistaken=2),  # It only earns a reminder, so never a question.
    "next": Costs(missed=3, mistaken=2),  # An early ball loses nobody a win.
    "question": Costs(missed=4, mistaken=1.7),  # It only makes the caller speak.
    "question in talk": Costs(missed=3, mistaken=3),
    "action": Costs(missed=4, mistaken=2),
    "long request": Costs(missed=4, mistaken=1.5),  # It is tiresome to be asked about.
    "action in talk": Costs(missed=2.5, mistaken=8),  # Those who talk may not notice it happen.
}
RAISED = 19.0  # Decibels over the room's noise.
HOLD = 0.3  # The probability at which a glance holds the draw. A false hold releases itself.


def costs(command: Command, setting: Setting) -> Costs:
    return COSTS[_kind(command, setting)]


def _kind(command: Command, setting: Setting) -> str:
    intent, now = command.intent, setting.expectation
    if intent in CLAIMS:
        if now.phase == Topic.SHARING:
            return "shared claim"
        if not now.claim_possible:
            return "early claim"
        if setting.loudness < RAISED:
            return "murmured claim"
        return "claim in talk" if setting.talk_lately > CHATTY else "claim"
    if intent is Intent.PAUSE:
        return "stop in talk" if setting.in_conversation else "stop"
    if intent is Intent.YES and now.phase == Topic.CONFIRM_NUMBER and not now.enrolling:
        return "yes to numbers"
    if intent in ANSWERS:
        return "answer"
    if intent is Intent.NUMBERS:
        return "read-back" if phrasebook(now).reads_numbers else "cage entry"
    if intent is Intent.BARE_NUMBER:
        return "bare number"
    if setting.in_conversation:
        return "question in talk" if intent in QUESTIONS else "action in talk"
    if is_long(command):
        return "long request"
    if intent in QUESTIONS:
        return "question"
    return "next" if intent is Intent.NEXT else "action"
