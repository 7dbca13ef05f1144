"""Hear a burst as a whole sentence, in whatever words, and weigh what each transcript means.

The listener's grammar bends talk towards commands, while a second recogniser knows ordinary English
but hears less well. So the listener proposes transcripts, and the second one rescores them.
"""

from collections.abc import Sequence

from voicecaller.hearing.evidence import Evidence, Hypothesis, weighed
from voicecaller.hearing.recogniser import Recogniser, Work
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import interpret, is_plain, mended
from voicecaller.phrases import examples
from voicecaller.phrases.commands import Command, Expectation, Unsure
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.numbers import PAUSE
from voicecaller.phrases.phrasebook import CLAIMS, phrasebook
from voicecaller.phrases.understanding import Understanding

Scores = dict[str, float]  # Log likelihoods of transcripts.

PROPOSED = 12
# The part of the belief that the listener gives out by itself.
OWN_SAY, OWN_SAY_AGAINST_CLEAR_WORDS = 0.45, 0.3
# Log odds against a transcript that one of the two did not find.
UNFOUND_BY_LISTENER, UNFOUND_BY_SECOND = 11.0, 15.0
TEMPERATURE = 1.5  # Together they are too sure of themselves.
KNOWN = 2.0  # Log odds for a listed wording or an example, which a mishearing seldom makes.
CLEARLY, FAIRLY_CLEARLY = -1.0, -3.0  # The second's log likelihoods, for words beyond doubt.
NONSENSE = -7.0  # And for what it makes of clatter.
WORTH_GUESSING = 0.02  # A transcript's weight.
SURE_GUESS = 0.4  # The lead at which a guess counts as fully as a listed wording.
PERHAPS = 0.25  # A belief that can earn a question, but no more.
BRIEF_GUESSES = {1: PERHAPS, 2: 0.5, 3: 0.5}  # By words. Any sound is near a few words.
GUESSED_CLAIM = 0.7  # Garbled talk of bingo keeps the word, and little else.
ALONE = 0.6  # How much of the belief the listener earns with no second.


def hear_sentence(
    recognisers: Sequence[Recogniser],
    speech: Speech,
    before: Evidence,
    understanding: Understanding,
) -> Work[Evidence]:
    """New evidence. The commands that `before` holds are put to the second recogniser too."""
    listener, *others = recognisers
    expectation = before.expectation
    evidence = Evidence(expectation, before.caution, sentence=True)
    yield
    found = yield from listener.transcribe(speech, expectation, ())
    found = dict(sorted(found.items(), key=lambda each: -each[1])[:PROPOSED])
    weights = _weights(found, ALONE, expectation)
    if others:
        yield
        proposed = [*found, *(command.text for command in before.leaders()[:2])]
        second = yield from others[0].transcribe(speech, expectation, [*map(_bare, proposed)])
        best = max(second, key=second.__getitem__, default="")
        evidence.opinions[others[0].name] = best
        beyond_doubt = best and second[best] >= CLEARLY and best not in ENGLISH.by_ear.inventions
        evidence.clear_words = second if beyond_doubt else {}
        evidence.agreed_words = set(_bare(next(iter(found), "")).split()) & set(best.split())
        if not evidence.agreed_words and second.get(best, NONSENSE) <= NONSENSE:
            return evidence
        clear = best and second[best] >= FAIRLY_CLEARLY
        own_say = OWN_SAY_AGAINST_CLEAR_WORDS if clear else OWN_SAY
        weights = _weights(found, own_say, expectation)
        joined = {text: score / TEMPERATURE for text, score in _joined(found, second).items()}
        for text, weight in _weights(joined, 1 - own_say, expectation).items():
            weights[text] = weights.get(text, 0.0) + weight
    hypotheses = []
    for text, weight in sorted(weights.items(), key=lambda each: -each[1]):
        command, belief = _listed(mended(text), expectation)
        if command is None and weight >= WORTH_GUESSING:
            yield
            command, belief = _guess(mended(text), expectation, understanding)
        hypotheses.append(Hypothesis(text, command, weight * belief))
    evidence.add("sentence", hypotheses)
    evidence.text = next((each.text for each in hypotheses), "")
    return evidence


def _listed(text: str, expectation: Expectation) -> tuple[Command | None, float]:
    """The command, and how far to believe in it, from 0 to 1."""
    book = phrasebook(expectation)
    if command := interpret(text, expectation):
        stray = len(command.numbers) == 1 and not (
            book.wording(text) or is_plain(text, expectation)
        )
        return command, PERHAPS if stray else 1.0
    found = book.wording(text)
    return (found.command, PERHAPS) if isinstance(found, Unsure) else (None, 1.0)


def _guess(
    text: str, expectation: Expectation, understanding: Understanding
) -> tuple[Command | None, float]:
    guess = understanding.guess(text, phrasebook(expectation))
    if guess is None or guess.command is None or guess.lead <= -SURE_GUESS:
        return None, 1.0
    belief = min(1.0, 0.5 + 0.5 * guess.lead / SURE_GUESS)
    belief *= BRIEF_GUESSES.get(len(text.split()), 1.0)
    return guess.command, belief * (GUESSED_CLAIM if guess.command.intent in CLAIMS else 1.0)


def _joined(listener: Scores, second: Scores) -> Scores:
    best, second_best = max(listener.values(), default=0.0), max(second.values(), default=0.0)
    behind = {_bare(text): score - second_best for text, score in second.items()}
    joined = {
        text: score - best + max(behind.get(_bare(text), -UNFOUND_BY_SECOND), -UNFOUND_BY_SECOND)
        for text, score in listener.items()
    }
    known = set(map(_bare, listener))
    own = (text for text in second if _bare(text) not in known)
    return joined | {text: behind[_bare(text)] - UNFOUND_BY_LISTENER for text in own}


def _weights(scores: Scores, total: float, expectation: Expectation) -> dict[str, float]:
    known = {t for t in scores if examples.key_of(t) or _listed(mended(t), expectation)[0]}
    found = weighed([(s + KNOWN * (text in known), text, None) for text, s in scores.items()])
    return {each.text: each.weight * total for each in found}


def _bare(text: str) -> str:
    return text.replace(PAUSE, "")
