"""When a burst is worth hearing as a sentence, and when that hearing outweighs the first one.

The first listens for the plain commands alone. It is best at short words and drawn-out shouts.
"""

from voicecaller.hearing.acceptance import commands, numbers, voices
from voicecaller.hearing.acceptance.talk import OVER_TALK_CAUTION
from voicecaller.hearing.evidence import Evidence
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import interpret, is_plain, reads_numbers
from voicecaller.phrases.commands import Command, Intent
from voicecaller.phrases.numbers import has_value

SHORTEST_SECONDS = 0.4
WORD_SECONDS = 0.8  # A command in a burst shorter than this is taken as it was first heard.
LONGEST_SECONDS = 5.0
READ_BACK_SECONDS = 2.5  # Longer than this, any likeness to numbers is enough.
WORDY = 3  # Clatter is seldom taken for this many words.
TRACE = 0.02
CONFIRMS = 0.1  # The share that a command of several words must have in the sentence too.
RULED_OUT = 4.0  # The log odds by which clear words must beat a command.


def worth_hearing(speech: Speech, evidence: Evidence, command: Command | None) -> bool:
    wordy = speech.seconds >= WORD_SECONDS and len(evidence.text.split()) >= WORDY
    if speech.voice < (voices.LIKELY if wordy else voices.CERTAIN):
        return False
    if not SHORTEST_SECONDS <= speech.seconds <= LONGEST_SECONDS:
        return False
    if reads_numbers(evidence.expectation):
        if speech.seconds >= READ_BACK_SECONDS:
            return numbers.mostly_numbers(evidence) < numbers.READ_BACK_NEEDS
        several = len(evidence.text.split()) > 1
        return several and not is_plain(evidence.text, evidence.expectation)
    if command:
        return speech.seconds >= WORD_SECONDS or command.intent is Intent.CLAIM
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
        return _no_numbers(sentence)
    return not commands.unclear_claim(first) or _ruled_out(Intent.CLAIM, sentence)


def _no_numbers(sentence: Evidence) -> bool:
    """Whether the second recogniser found words, and no number among them."""
    words = " ".join(sentence.opinions.values()).split()
    unlikely = numbers.mostly_numbers(sentence) < numbers.READ_BACK_NEEDS
    return unlikely and len(words) > 1 and not any(map(has_value, words))


def _ruled_out(intent: Intent, sentence: Evidence) -> bool:
    """Whether the words were beyond doubt, and others: "dingo"."""
    least = max(sentence.clear_words.values(), default=0.0) - RULED_OUT
    likely = (text for text, score in sentence.clear_words.items() if score >= least)
    meant = (interpret(text, sentence.expectation) for text in likely)
    if not sentence.clear_words or any(each and each.intent is intent for each in meant):
        return False
    return sentence.share(intent) < 0.5
