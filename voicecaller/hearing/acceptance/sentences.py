"""When a burst is worth hearing as a sentence, and when that hearing outweighs the first one.

The first listens for the plain commands alone. It is best at short words and drawn-out shouts.
"""

from voicecaller.hearing.acceptance import commands, numbers, voices
from voicecaller.hearing.acceptance.talk import OVER_TALK_CAUTION
from voicecaller.hearing.evidence import Evidence
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import interpret, is_plain, is_shout, reads_numbers
from voicecaller.phrases import examples
from voicecaller.phrases.commands import Command, Intent
from voicecaller.phrases.numbers import PAUSE, has_value

SHORTEST_SECONDS = 0.4
WORD_SECONDS = 0.8  # A command in a burst shorter than this is taken as it was first heard.
LONGEST_SECONDS = 5.0
READ_BACK_SECONDS = 2.5  # Longer than this, any likeness to numbers is enough.
WORDY = 3  # Clatter is seldom taken for this many words.
CONFIRMS = 0.1  # The share that a command of several words must have in the sentence too.
CONVINCING = 0.5  # And the share that can overrule a shout.
TRACE = 0.02
SURE_CLAIM = 0.6  # Moonshine can be quite sure that such a shout was "thank you".
RULED_OUT = 4.0  # The log odds by which clear words must beat a command.


def worth_hearing(speech: Speech, evidence: Evidence, command: Command | None) -> bool:
    if speech.voice < (voices.LIKELY if _wordy(speech, evidence) else voices.CERTAIN):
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
    earlier, later = commands.accept(first, speech), commands.accept(sentence, speech)
    kept = earlier if isinstance(earlier, Command) else commands.unclear_claim(first)
    if kept is None:
        if not reads_numbers(first.expectation):
            return True
        other = isinstance(later, Command) and later.intent is not Intent.NUMBERS
        return other or _no_numbers(sentence)
    if kept.all_numbers and len(sentence.text.split()) <= len(kept.text.split()):
        return False  # A letter comes out as any short word: "beep seven".
    sure = kept.intent is Intent.CLAIM and first.share(Intent.CLAIM) >= SURE_CLAIM
    if _agreed_otherwise(kept, first, sentence) or (_ruled_out(kept.intent, sentence) and not sure):
        return True
    if isinstance(later, Command) and later.intent is kept.intent:
        return not (isinstance(earlier, Command) and earlier.all_numbers)
    if kept.intent is Intent.CLAIM and _may_be_a_shout(kept, sentence):
        no_claim = sentence.share(Intent.CLAIM) < CONFIRMS
        return isinstance(later, Command) and _convincing(later, sentence) and no_claim
    if isinstance(later, Command):
        fuller = len(later.text.split()) > len(kept.text.split())
        likelier = sentence.share(later.intent) >= first.share(kept.intent)
        return _convincing(later, sentence) or (fuller and likelier)
    wordy = len(kept.text.split()) > 1 or len(sentence.agreed_words) >= WORDY
    known_talk = examples.TALK in map(examples.key_of, sentence.opinions.values())
    return wordy and sentence.share(kept.intent) < (CONVINCING if known_talk else CONFIRMS)


def _wordy(speech: Speech, evidence: Evidence) -> bool:
    return speech.seconds >= WORD_SECONDS and len(evidence.text.split()) >= WORDY


def _may_be_a_shout(claim: Command, sentence: Evidence) -> bool:
    """A shout comes out of each model as its own nonsense, while talk of bingo keeps the word."""
    word, words = claim.text.split()[-1], sentence.text.replace(PAUSE, "").split()
    quoted = word in words and len(set(words)) >= WORDY
    talk = len(sentence.agreed_words) >= WORDY and word not in words
    return is_shout(word, sentence.expectation) and not (quoted or talk)


def _convincing(command: Command, sentence: Evidence) -> bool:
    return len(command.text.split()) >= WORDY and sentence.share(command.intent) >= CONVINCING


def _no_numbers(sentence: Evidence) -> bool:
    """Whether the second recogniser found a sentence, or a few words that hold no number."""
    words = " ".join(sentence.opinions.values()).split()
    unlikely = numbers.mostly_numbers(sentence) < numbers.READ_BACK_NEEDS
    others = [word for word in words if not has_value(word)]
    return unlikely and (len(others) > WORDY or 1 < len(others) == len(words))


def _agreed_otherwise(command: Command, first: Evidence, sentence: Evidence) -> bool:
    """Whether every way of listening put the same other words first: "flamingo"."""
    texts = {first.text, sentence.text, *sentence.opinions.values()}
    return bool(sentence.opinions) and len(texts) == 1 and sentence.share(command.intent) < TRACE


def _ruled_out(intent: Intent, sentence: Evidence) -> bool:
    """Whether the words were beyond doubt, and others: "dingo"."""
    least = max(sentence.clear_words.values(), default=0.0) - RULED_OUT
    likely = (text for text, score in sentence.clear_words.items() if score >= least)
    meant = (interpret(text, sentence.expectation) for text in likely)
    if not sentence.clear_words or any(each and each.intent is intent for each in meant):
        return False
    return sentence.share(intent) < CONVINCING
