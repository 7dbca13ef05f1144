"""The path from a burst of speech to a verdict: transcripts, meanings, probabilities, costs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from voicecaller.hearing import policy
from voicecaller.hearing.features import Setting, candidates
from voicecaller.hearing.meaning import fullest, opinions
from voicecaller.hearing.probability import models, name_of_model
from voicecaller.hearing.recogniser import Recogniser
from voicecaller.hearing.report import Fate
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import Heard, Look, Work, likeliest
from voicecaller.phrases.agreement import CLAIMS, QUESTIONS
from voicecaller.phrases.commands import Command, Intent
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.phrases.understanding import Understanding

# Probabilities.
SETTLED, SETTLED_QUESTION = 0.98, 0.75  # Moonshine is not asked from here up,
HOPELESS = 0.03  # nor from here down in a chatty room, or of a faint voice.
UNCLEAR = 0.75  # Numbers that were less likely to be numbers at all are doubtful.
ADDRESSED = 0.4  # Of being for the caller, for speech that is not understood to get a reply.


class Verdict(NamedTuple):
    fate: Fate
    reason: str
    command: Command | None = None  # The likeliest, whatever its fate.
    probability: float | None = None
    because: str | None = None
    text: str = ""  # The likeliest words.
    opinions: tuple[tuple[str, str], ...] = ()
    addressed: bool = False


class Examiner:
    def __init__(self, recognisers: Sequence[Recogniser], understanding: Understanding) -> None:
        self.recognisers = sorted(recognisers, key=lambda each: each.rank)
        self.understanding = understanding

    def glance(self, speech: Speech, setting: Setting) -> Work[tuple[Heard, Verdict]]:
        heard = yield from self.recognisers[0].glance(speech, phrasebook(setting.expectation))
        return heard, (yield from self.judge(heard, setting))

    def examine(self, speech: Speech, setting: Setting, glanced: Heard) -> Work[Verdict]:
        book, (first, *others) = phrasebook(setting.expectation), self.recognisers
        if others and book.reads_numbers and not speech.is_short:
            # Both work at once, since a long read-back needs both and someone is waiting.
            second = others[0].transcribe(speech, book, {})
            next(second)
            heard = yield from first.transcribe(speech, book, {})
            return (yield from self.judge(heard | (yield from second), setting))
        heard = glanced | (yield from first.transcribe(speech, book, glanced))
        verdict = yield from self.judge(heard, setting)
        if not others or self.settled(verdict, setting):
            return verdict
        heard |= yield from others[0].transcribe(speech, book, heard)
        return (yield from self.judge(heard, setting))

    def settled(self, verdict: Verdict, setting: Setting) -> bool:
        """Whether a second opinion would change nothing. Numbers always get one."""
        if verdict.command and verdict.fate is Fate.OBEYED:
            intent, probability = verdict.command.intent, verdict.probability or 0.0
            named = intent in (Intent.PLAYER, Intent.CARD)  # Moonshine knows few names.
            enough = SETTLED_QUESTION if intent in QUESTIONS else SETTLED
            sure = named or (probability >= enough and verdict.text == verdict.command.text)
            return sure and not (verdict.command.all_numbers or verdict.command.tokens)
        hopeless = (verdict.probability or 0.0) <= HOPELESS
        return hopeless and (setting.in_a_chatty_room or setting.faint)

    def judge(self, heard: Heard, setting: Setting) -> Work[Verdict]:
        found = yield from opinions(heard, setting.expectation, self.understanding)
        model = models()[name_of_model(heard)]
        verdicts, for_caller = [], 0.0
        for command, features, sure, leads in candidates(found, setting):
            probability = model.probability(features)
            fate = policy.costs(command, setting).fate(probability)
            if fate is Fate.OBEYED and not sure:
                fate = Fate.ASKED
            if leads or command.intent in CLAIMS:  # A wild shout may be every look's second guess.
                for_caller += probability
            else:
                fate = Fate.REFUSED
            if command.tokens and probability < UNCLEAR:
                command = replace(command, doubtful=True)
            because = model.reason(features, fate is Fate.OBEYED)
            verdicts.append(Verdict(fate, _reason(fate, command), command, probability, because))
        best = max(verdicts, key=_urgency, default=Verdict(Fate.REFUSED, "no command"))
        last = found[fullest(found)]
        for_caller += sum(h.weight for h in last if h.addressed) * (1 - setting.talk_lately)
        looks = {"Vosk": Look.SENTENCE, "Moonshine": Look.FREE}
        return best._replace(
            text=next((each.text for each in last if each.text), ""),
            opinions=tuple(
                (name, likeliest(heard[at])) for name, at in looks.items() if at in heard
            ),
            addressed=for_caller >= ADDRESSED,
        )


def _urgency(verdict: Verdict) -> tuple[bool, bool, bool, float]:
    """A number with no letter only earns a reminder, so even a question is of more use."""
    heeded, obeyed = verdict.fate is not Fate.REFUSED, verdict.fate is Fate.OBEYED
    bare = verdict.command is not None and verdict.command.intent is Intent.BARE_NUMBER
    return heeded, heeded and not bare, obeyed, verdict.probability or 0.0


def _reason(fate: Fate, command: Command) -> str:
    if fate is Fate.OBEYED:
        return "heard, but doubtful" if command.doubtful else "heard"
    return "too unclear to obey" if fate is Fate.ASKED else "no likely command"
