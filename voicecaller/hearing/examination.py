"""Put one burst of speech to the recognisers, and their hypotheses to acceptance."""

from collections.abc import Sequence
from dataclasses import replace

from voicecaller.hearing.acceptance import commands, numbers
from voicecaller.hearing.acceptance.outcome import Rejection
from voicecaller.hearing.evidence import Evidence, Hypothesis
from voicecaller.hearing.recogniser import Recogniser, Work
from voicecaller.hearing.speech import Speech
from voicecaller.phrases.commands import Command, Intent

# Their numbers can reach the record or a verdict, so they are worth a second opinion.
WEIGHTY = (Intent.NUMBERS, Intent.CORRECTION, Intent.CARD, Intent.CLAIM, Intent.CLAIM_TOO)
WEIGHTY += (Intent.YES, Intent.NO, Intent.BARE_NUMBER)


def examine(
    recognisers: Sequence[Recogniser], speech: Speech, evidence: Evidence
) -> Work[Command | Rejection]:
    """The first recogniser listens. The others are asked only about numbers."""
    listener, *others = recognisers
    yield from listener.examine(speech, evidence)
    outcome = commands.accept(evidence, speech)
    command = outcome if isinstance(outcome, Command) else None
    if numbers.is_reading(evidence, command):
        intent, faint = Intent.NUMBERS, numbers.mostly_numbers(evidence) < numbers.FAINT
        yield
        opinions = [(yield from listener.read_numbers(speech, evidence))]
    elif command and command.all_numbers:
        intent, faint = command.intent, False
        opinions = [[each for each in evidence.of(intent) if each.command.all_numbers]]
    else:
        return outcome
    evidence.opinions[listener.name] = _likeliest(opinions[0])
    for other in others if intent in WEIGHTY else ():
        opinions.append((yield from other.read_numbers(speech, evidence)))
        evidence.opinions[other.name] = _likeliest(opinions[-1])
    settled = numbers.settle(opinions, intent, evidence.expectation)
    if settled is None:
        return Rejection("no clear numbers")
    return replace(settled, doubtful=settled.doubtful or faint)


def _likeliest(opinion: Sequence[Hypothesis]) -> str:
    return max(opinion, key=lambda each: each.weight * bool(each.text)).text if opinion else ""
