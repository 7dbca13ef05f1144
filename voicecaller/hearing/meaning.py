"""What each transcript means: the same as if it were typed, once the models' slips are mended."""

import re
from functools import lru_cache
from typing import NamedTuple

from voicecaller.hearing.expected import shout_words
from voicecaller.hearing.transcripts import Heard, Look, Transcripts, Work, shares
from voicecaller.phrases import examples, numbers
from voicecaller.phrases.commands import Command, Expectation, Intent, Overheard, Unsure
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.phrasebook import Phrasebook, phrasebook
from voicecaller.phrases.understanding import Understanding

# A transcript's share, for it to be read at all, and to be put to the sentence model.
WORTH_READING, WORTH_GUESSING = 0.001, 0.01
# Log odds.
KNOWN = 2.0  # For a listed wording or an example, which a mishearing seldom makes.
UNFOUND_BY_VOSK, UNFOUND_BY_MOONSHINE = 11.0, 15.0
TEMPERATURE = 1.5  # Together they are too sure of themselves.

SENTENCE_LOOKS = (Look.SENTENCE, Look.FREE, Look.JOINED)
_AFTER_TENS = re.compile(rf"\b({'|'.join(numbers.TENS)}) ({'|'.join(ENGLISH.homophones)})\b")


class Hypothesis(NamedTuple):
    text: str
    command: Command | None
    weight: float  # Those of one look add up to 1.
    sure: bool = True  # Typed, it would be obeyed and not asked about.
    margin: float = 1.0  # Of its likeness to the command over its likeness to talk.
    addressed: bool = False  # It is no command, but it is for the caller.


Opinions = dict[Look, list[Hypothesis]]


def opinions(heard: Heard, expectation: Expectation, words: Understanding) -> Work[Opinions]:
    """Each look's hypotheses, the likeliest first."""
    book = phrasebook(expectation)
    if Look.SENTENCE in heard and Look.FREE in heard:
        heard = heard | {Look.JOINED: _joined(heard[Look.SENTENCE], heard[Look.FREE])}
    found: Opinions = {}
    for look, scores in heard.items():
        if look is not Look.FREE:
            scores = {t: scores[t] for t, share in shares(scores).items() if share > WORTH_READING}
        if look in SENTENCE_LOOKS:
            scores = {text: score + KNOWN * _known(text, book) for text, score in scores.items()}
        found[look] = []
        for text, weight in shares(scores).items():
            guessed = look in SENTENCE_LOOKS and weight >= WORTH_GUESSING
            found[look].append(hypothesis(text, weight, book, words if guessed else None))
        yield
    return found


def fullest(found: Opinions) -> Look:
    """The look that knows most of what was said."""
    return [look for look in (Look.BRISK, *SENTENCE_LOOKS) if look in found][-1]


def hypothesis(
    text: str, weight: float, book: Phrasebook, words: Understanding | None = None
) -> Hypothesis:
    """Without `words` only the listed wordings count, which is far quicker."""
    mended, listed = _mended(text, book)
    if not (words and mended):
        return Hypothesis(text, listed, weight)
    weighed = words.weigh(mended, book.expectation)
    match weighed.result:
        case Overheard(addressed=addressed):
            return Hypothesis(text, None, weight, addressed=addressed)
        case Unsure(command):
            return Hypothesis(text, command, weight, False, weighed.margin)
        case command:
            return Hypothesis(text, command, weight, True, weighed.margin)


def _known(text: str, book: Phrasebook) -> bool:
    return bool(examples.key_of(text)) or _mended(text, book)[1] is not None


def _joined(vosk: Transcripts, moonshine: Transcripts) -> Transcripts:
    """Vosk's grammar bends talk towards commands. Moonshine knows English, but hears less well."""
    best, best_second = max(vosk.values(), default=0.0), max(moonshine.values())
    behind = {_bare(text): score - best_second for text, score in moonshine.items() if text}
    joined = {text: each - UNFOUND_BY_VOSK for text, each in behind.items()}
    for text, score in vosk.items():
        joined.pop(_bare(text), None)
        second = max(behind.get(_bare(text), -UNFOUND_BY_MOONSHINE), -UNFOUND_BY_MOONSHINE)
        joined[text] = score - best + second
    return {text: score / TEMPERATURE for text, score in joined.items()}


def _bare(text: str) -> str:
    return text.replace(numbers.PAUSE, "")


@lru_cache(maxsize=4096)
def _mended(text: str, book: Phrasebook) -> tuple[str, Command | None]:
    """With the listed command that it is, if any."""
    if not text or text.endswith(ENGLISH.by_ear.unfinished):
        return "", None
    text = _AFTER_TENS.sub(lambda said: f"{said[1]} {ENGLISH.homophones[said[2]]}", text)
    for each in dict.fromkeys([_as_card(text, book), _shout_in(text, book), _as_numbers(text)]):
        if command := book.parse(each):
            return each, command
    return text, None


def _as_card(text: str, book: Phrasebook) -> str:
    """Where a card may be named, "called seven" means "card seven"."""
    first, _, rest = text.partition(" ")
    if word := ENGLISH.by_ear.before_a_number.get(first):
        command = book.parse(f"{word} {rest}")
        if command and command.intent is Intent.CARD:
            return f"{word} {rest}"
    return text


def _as_numbers(text: str) -> str:
    """Among numbers "won" means "one"."""
    if sum(word in numbers.VALUES for word in _bare(text).split()) >= 2:
        text = re.sub(r"[a-z']+", lambda word: ENGLISH.homophones.get(word[0], word[0]), text)
    return text


def _shout_in(text: str, book: Phrasebook) -> str:
    """The claim in "whoa, bingo", or in "bingo, they go, bingo", where one shout was misheard."""
    words = _bare(text).split()
    word = max(reversed(words), key=words.count)
    repeated = 2 <= words.count(word) >= len(words) - 2
    cried = len(words) == 2 and words[0] in ENGLISH.by_ear.cries
    return word if (repeated or cried) and word in shout_words(book) else text
