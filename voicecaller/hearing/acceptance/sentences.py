"""When a burst is worth hearing as a sentence, and when that hearing outweighs the first one.

The first listens for the plain commands alone. It is best at short words and drawn-out shouts.
"""

from voicecaller.hearing.acceptance import commands, numbers, voices
from voicecaller.hearing.acceptance.talk import OVER_TALK_CAUTION
from voicecaller.hearing.evidence import Evidence
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import interpret, reads_numbers
from voicecaller.phrases.commands import Command, Intent

SHORTEST_SECONDS = 0.4
WORD_SECONDS = 0.8  # A command in a burst shorter than this is taken as it was first heard.
LONGEST_SECONDS = 5.0
READ_BACK_SECONDS = 2.5  # Longer than this, any likeness to numbers is enough.
MOSTLY = 0.6  # The share of numbers that leaves a read-back to the numbers' own grammar.
TRACE = 0.02
CONFIRMS = 0.1  # The share that a command of several words must have in the sentence too.
RULED_OUT = 4.0  # The log odds by which clear words must beat a command.


def worth_hearing(speech: Speech, evidence: Evidence, command: Command | None) -> bool:
    if speech.voice < voices.CERTAIN or not SHORTEST_SECONDS <= speech.seconds <= LONGEST_SECONDS:
        return False
    brief = speech.seconds < WORD_SECONDS
    if reads_numbers(evidence.expectation):
        most = MOSTLY if speech.seconds < READ_BACK_SECONDS else numbers.READ_BACK_NEEDS
        return not brief and numbers.mostly_numbers(evidence) < most
    if command:
        return not brief or command.intent is Intent.CLAIM
    return evidence.caution < OVER_TALK_CAUTION or evidence.lead() >= TRACE


def outweighs(sentence: Evidence, first: Evidence, speech: Speech) -> bool:
    earlier = commands.accept(first, speech)
    later = commands.accept(sentence, speech)
    if isinstance(earlier, Command):
        if _ruled_out(earlier.intent, sentence):
            return True
        if isinstance(later, Command):
            return sentence.share(later.intent) >= first.share(earlier.intent) / 2 and (
                later.intent is not earlier.intent or not earlier.all_numbers
            )
        shout = earlier.intent is Intent.CLAIM and len(set(earlier.text.split())) == 1
        one_word = len(earlier.text.split()) == 1
        return not (shout or one_word) and sentence.share(earlier.intent) < CONFIRMS
    if isinstance(later, Command):
        return later.intent is not Intent.NUMBERS or not reads_numbers(first.expectation)
    if reads_numbers(first.expectation):
        return bool(sentence.clear_words) and numbers.mostly_numbers(sentence) < TRACE
    return not commands.unclear_claim(first) or _ruled_out(Intent.CLAIM, sentence)


def _ruled_out(intent: Intent, sentence: Evidence) -> bool:
    """Whether the words were beyond doubt, and others: "dingo"."""
    least = max(sentence.clear_words.values(), default=0.0) - RULED_OUT
    likely = (text for text, score in sentence.clear_words.items() if score >= least)
    meant = (interpret(text, sentence.expectation) for text in likely)
    if not sentence.clear_words or any(each and each.intent is intent for each in meant):
        return False
    return sentence.share(intent) < 0.5
