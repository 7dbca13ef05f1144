"""Put one burst of speech to the recognisers, and their hypotheses to acceptance."""

from collections.abc import Sequence
from dataclasses import replace

from voicecaller.hearing.acceptance import commands, numbers, sentences, voices
from voicecaller.hearing.acceptance.outcome import Rejection
from voicecaller.hearing.evidence import Evidence, Hypothesis
from voicecaller.hearing.recogniser import Recogniser, Work
from voicecaller.hearing.sentences import hear_sentence
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import reads_numbers
from voicecaller.phrases.commands import Command, Intent
from voicecaller.phrases.understanding import Understanding

# Their numbers can reach the record or a verdict, so they are worth a second opinion.
WEIGHTY = {Intent.NUMBERS, Intent.CORRECTION, Intent.CARD, Intent.CLAIM, Intent.CLAIM_TOO}
WEIGHTY |= {Intent.YES, Intent.NO, Intent.BARE_NUMBER}
LONGEST_LONE_NUMBER_SECONDS = 1.5
OVERRULES = 0.9  # The share with which a second opinion finds numbers that the listener missed.


def examine(
    recognisers: Sequence[Recogniser],
    speech: Speech,
    evidence: Evidence,
    understanding: Understanding,
) -> Work[Command | Rejection]:
    """The first recogniser listens. A second is asked about numbers, and about doubtful voices."""
    listener, second = recognisers[0], next(iter(recognisers[1:]), None)
    seconded = Evidence(evidence.expectation, evidence.caution)
    yield from listener.examine(speech, evidence)
    outcome = commands.accept(evidence, speech)
    first = outcome if isinstance(outcome, Command) else None
    beat_all_words = first and listener.hears_any_words
    if not beat_all_words and sentences.worth_hearing(speech, evidence, first):
        sentence = yield from hear_sentence(recognisers, speech, evidence, understanding)
        if sentences.outweighs(sentence, evidence, speech):
            evidence.become(sentence)
            outcome = commands.accept(evidence, speech)
    command = outcome if isinstance(outcome, Command) else None
    reading = numbers.is_reading(evidence, command)
    if second and not (reading or command) and _may_be_a_number(speech, evidence):
        yield from second.examine(speech, seconded)
        reading = seconded.share(Intent.NUMBERS) >= OVERRULES
    if reading:
        intent = Intent.NUMBERS
    elif command:
        intent = command.intent
    else:
        return outcome

    if evidence.sentence:
        is_voice = True
    elif second and voices.worth_asking(speech, evidence, intent):
        yield from second.examine(speech, seconded)
        evidence.opinions[second.name] = seconded.text
        is_voice = voices.second_confirms(speech, evidence, seconded, intent)
    else:
        is_voice = voices.listener_suffices(speech, evidence, intent)
    if not is_voice:
        return Rejection("not clearly a voice")

    if reading:
        yield
        opinions = {listener.name: (yield from listener.read_numbers(speech, evidence))}
    elif command and command.all_numbers:
        rivals = evidence.of(intent)
        opinions = {listener.name: [h for h in rivals if h.command and h.command.all_numbers]}
    else:
        return outcome
    if second and intent in WEIGHTY:
        opinions[second.name] = yield from second.read_numbers(speech, seconded)
    evidence.opinions |= {name: _likeliest(opinion) for name, opinion in opinions.items()}
    settled = numbers.settle(list(opinions.values()), intent, evidence.expectation)
    if settled is None:
        return Rejection("no clear numbers")
    faint = reading and numbers.mostly_numbers(evidence) < numbers.FAINT
    doubtful = settled.doubtful or faint
    if not voices.bears_numbers(speech, doubtful, numbers.disputed(list(opinions.values()))):
        return Rejection("not clearly a voice", addressed=voices.frail_reader(speech, evidence))
    return replace(settled, doubtful=doubtful)


def _may_be_a_number(speech: Speech, evidence: Evidence) -> bool:
    return (
        reads_numbers(evidence.expectation)
        and speech.voice >= voices.LIKELY
        and speech.seconds <= LONGEST_LONE_NUMBER_SECONDS
        and evidence.caution <= commands.WARY
    )


def _likeliest(opinion: Sequence[Hypothesis]) -> str:
    return max(opinion, key=lambda each: each.weight * bool(each.text)).text if opinion else ""
