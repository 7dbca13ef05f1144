"""Whether what was heard came from a voice, when the voice detector alone cannot tell.

Clatter often half convinces the detector, and often half convinces a model, but seldom both.
Their log odds are added.
"""

import math

from voicecaller.hearing.acceptance.numbers import mostly_numbers
from voicecaller.hearing.evidence import Evidence
from voicecaller.hearing.speech import Speech
from voicecaller.phrases.commands import Expectation, Intent, Topic

POSSIBLE = 0.35  # A burst that is less likely to be a voice is not decoded.
POSSIBLE_IN_THE_DRAW = 0.55  # That is most of the evening, and no answer is awaited.
WITHOUT_A_SECOND = 0.75  # Below this, one model is not believed however sure it is.
SHOUT = 0.85  # Below this, no claim is hunted for.
LIKELY = 0.97  # Words that are no command count as talk from here.
CERTAIN = 0.995
FOR_DOUBTFUL_NUMBERS, FOR_DISPUTED_NUMBERS = 0.85, 0.99

# These only stop the draw. They are short or shouted, and cannot wait for a second opinion.
HALTING = (Intent.CLAIM, Intent.PAUSE)

# Log odds.
NEEDED_OF_LISTENER = 4.3
NEEDED_TO_HALT = 2.8
NEEDED_OF_SECOND = 2.7  # The listener has already found words, so less is asked.
WORTH_ASKING, WORTH_ASKING_IN_THE_DRAW = 1.5, 3.5

PLAIN_WORDS = 0.015  # The most of the second's belief that may go to no words at all.
LEAST_OF_SECOND, SURELY_NUMBERS = 0.05, 0.85  # Shares.
SHORTEST_FRAIL_SECONDS = 0.7
LONGEST_WORD_SECONDS = 1.2
EXTRA_WORDS = 2  # With more than this beyond the listener's, it is making a story of clatter.


def worth_decoding(voice: float, expectation: Expectation) -> bool:
    return voice >= (POSSIBLE_IN_THE_DRAW if expectation.phase == Topic.DRAWING else POSSIBLE)


def listener_suffices(speech: Speech, evidence: Evidence, intent: Intent) -> bool:
    if speech.voice < WITHOUT_A_SECOND:
        return False
    needed = NEEDED_TO_HALT if intent in HALTING else NEEDED_OF_LISTENER
    return speech.voice >= CERTAIN or _log_odds(speech, evidence, intent) >= needed


def worth_asking(speech: Speech, evidence: Evidence, intent: Intent) -> bool:
    """Whether a second opinion should decide."""
    drawing = evidence.expectation.phase == Topic.DRAWING
    least = WORTH_ASKING_IN_THE_DRAW if drawing else WORTH_ASKING
    undecided = speech.voice < CERTAIN and _log_odds(speech, evidence, intent) >= least
    return undecided and intent not in HALTING


def second_confirms(speech: Speech, first: Evidence, second: Evidence, intent: Intent) -> bool:
    """It heard the same kind of command, or at least plain words where the listener was sure."""
    if intent is Intent.NUMBERS and frail_reader(speech, first):
        return True
    if len(second.text.split()) > len(first.text.split()) + EXTRA_WORDS:
        return False
    wordless = second.share_of(each for each in second.hypotheses if not each.text)
    plain = wordless < PLAIN_WORDS and _words_fill(speech, first)
    if plain and listener_suffices(speech, first, intent):
        return True
    return (
        second.share(intent) >= LEAST_OF_SECOND
        and _log_odds(speech, second, intent) >= NEEDED_OF_SECOND
    )


def frail_reader(speech: Speech, first: Evidence) -> bool:
    """The detector and the second model both doubt such a voice, but the listener does not."""
    sure = mostly_numbers(first) >= SURELY_NUMBERS and _words_fill(speech, first)
    return sure and speech.voice >= SHOUT and speech.seconds >= SHORTEST_FRAIL_SECONDS


def bears_numbers(speech: Speech, doubtful: bool, disputed: bool) -> bool:
    """Two models can both find a number in clatter, but hardly ever the same one, clearly."""
    return speech.voice >= max(FOR_DOUBTFUL_NUMBERS * doubtful, FOR_DISPUTED_NUMBERS * disputed)


def _words_fill(speech: Speech, evidence: Evidence) -> bool:
    return speech.seconds <= LONGEST_WORD_SECONDS * len(evidence.text.split())


def _log_odds(speech: Speech, evidence: Evidence, intent: Intent) -> float:
    share = min(max(evidence.share(intent), 0.15), 0.97)  # No model is surer than this.
    voice = min(max(speech.voice, POSSIBLE), CERTAIN)
    return math.log(voice / (1 - voice) * share / (1 - share))
