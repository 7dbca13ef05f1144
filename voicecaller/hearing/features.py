"""The commands that a burst may have been, each with the facts that speak for and against it."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from voicecaller.hearing import numbers
from voicecaller.hearing.meaning import Hypothesis, Opinions, fullest
from voicecaller.hearing.segmenter import blocks
from voicecaller.hearing.transcripts import Look
from voicecaller.hearing.voice import SURE_VOICE
from voicecaller.phrases.agreement import ANSWERS, CLAIMS, particulars
from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.numbers import PAUSE
from voicecaller.phrases.phrasebook import phrasebook

MOST_CANDIDATES = 3
SENTENCE_WORDS, LONG_WORDS = 3, 5
CONVERSATION, CHATTY = 0.7, 0.5  # Of talk just now, and of talk lately.
WORDY = 0.2
SECOND = blocks(1)
HURRIED = (Look.BRISK, Look.DEEP)
BIASED = {*HURRIED, Look.NUMBERS, Look.QUICK}  # They find a command in almost anything.


class Setting(NamedTuple):
    """What is known of a burst before its words are."""

    expectation: Expectation
    length: int
    voice: float  # Log odds.
    talk_just_now: float = 0.0
    talk_lately: float = 0.0
    among_talk: bool = False  # It was cut out of talk that went on around it.
    loudness: float = math.inf  # Decibels over the room's noise.

    @property
    def faint(self) -> bool:
        """It may be no voice, or one from across the room."""
        return self.voice < SURE_VOICE

    @property
    def in_conversation(self) -> bool:
        return self.talk_just_now > CONVERSATION

    @property
    def in_a_chatty_room(self) -> bool:
        return self.among_talk or self.talk_lately > CHATTY


class Features(NamedTuple):
    """A look's feature is the log odds of the command in it."""

    voice: float
    hurried: float
    least_hurried: float  # In the worse of those two looks.
    plain: float
    sentence: float
    free: float
    joined: float
    margin: float
    agreement: float  # On the command's numbers, names and other particulars.
    rival: float  # The share of other commands.
    surplus: float  # How much more was said than the command.
    quoted: float  # How far its last word is in other talk, as in "I love bingo".
    words: float
    length: float
    pace: float
    talk_just_now: float
    talk_lately: float
    among_talk: float
    reading: float
    claim: float
    answer: float
    numbers: float
    halt: float


class Candidate(NamedTuple):
    command: Command
    features: Features
    sure: bool  # Its words would be obeyed if they were typed.
    leads: bool  # Some look put it first.


def candidates(opinions: Opinions, setting: Setting) -> list[Candidate]:
    """One for each of the likeliest intents."""
    by_intent: dict[str, Opinions] = defaultdict(lambda: {look: [] for look in opinions})
    for look, found in opinions.items():
        for each in found:
            if each.command:
                by_intent[each.command.intent.reported][look].append(each)
    ranked = sorted(by_intent, key=lambda each: (each != Intent.CLAIM, -_votes(by_intent[each])))
    return [_candidate(by_intent[each], opinions, setting) for each in ranked[:MOST_CANDIDATES]]


def is_long(command: Command) -> bool:
    """Then the models seldom agree on every word, and talk seldom makes it by chance."""
    return len(command.text.split()) >= LONG_WORDS


def _votes(own: Opinions) -> float:
    return sum(map(_weight, own.values()))


def _candidate(own: Opinions, opinions: Opinions, setting: Setting) -> Candidate:
    command, sure = _likeliest(own)
    if command.all_numbers or command.intent is Intent.NUMBERS:
        command = numbers.settle(_by_model(_for_numbers(opinions)), command, setting.expectation)
    odds = {look: _log_odds(_weight(own[look]), look) for look in own}
    sentence = odds.get(Look.SENTENCE, 0.0)
    plain = odds.get(Look.PLAIN, sentence)
    sped = [odds[look] for look in HURRIED if look in odds]
    hurried = sum(sped) / len(sped) if sped else plain
    if len(command.text.split()) >= SENTENCE_WORDS and Look.SENTENCE in odds:
        # Those looks listen only for short commands, so they cannot speak against a sentence.
        hurried, plain = max(hurried, sentence), max(plain, sentence)
    calm = [look for look in own if look not in BIASED] or list(own)
    others = (_weight(h for h in opinions[at] if h.command) - _weight(own[at]) for at in calm)
    last = fullest(opinions)
    last_word = command.text.split()[-1]
    meant = [each for found in own.values() for each in found]
    features = Features(
        voice=min(setting.voice, 7.0),
        hurried=hurried,
        least_hurried=min(sped, default=_log_odds(0.0, Look.BRISK)),
        plain=plain,
        sentence=sentence,
        free=odds.get(Look.FREE, 0.0),
        joined=odds.get(Look.JOINED, 0.0),
        margin=sum(each.weight * each.margin for each in meant) / _weight(meant),
        agreement=min((_agreement(command, found) for found in _by_model(own)), default=1.0),
        rival=sum(others) / len(calm),
        surplus=_surplus(command, opinions),
        quoted=max(_quoted(command, found) for found in opinions.values()),
        words=math.log(len(command.text.split())),
        length=math.log(setting.length / SECOND),
        pace=math.log(_letters(command.text) / setting.length),
        talk_just_now=setting.talk_just_now,
        talk_lately=setting.talk_lately,
        among_talk=setting.among_talk,
        reading=phrasebook(setting.expectation).reads_numbers,
        claim=command.intent in CLAIMS and command.text not in ENGLISH.by_ear.minor_claims,
        answer=command.intent in ANSWERS,
        numbers=command.intent in (Intent.NUMBERS, Intent.BARE_NUMBER),
        halt=command.intent is Intent.PAUSE and last_word not in ENGLISH.by_ear.minor_halts,
    )
    # Typed, the likeliest words would be asked about, or are talk that holds the command.
    perhaps = _weight(each for each in own[last] if not each.sure)
    quoted = not is_long(command) and _quoted(command, opinions[last]) > 0.9
    doubted = perhaps > _weight(own[last]) / 2 or quoted
    leads = any(found[0] is opinions[look][0] for look, found in own.items() if found)
    return Candidate(command, features, sure and not doubted, leads)


def _likeliest(own: Opinions) -> tuple[Command, bool]:
    """The likeliest wording of the likeliest particulars. The sentences' looks hear those best."""
    weights: dict[str, float] = defaultdict(float)
    wordings: dict[Command, float] = defaultdict(float)
    sure = set()
    for look, found in own.items():
        for each in found:
            assert each.command
            weight = each.weight * (2.0 if look is Look.JOINED else 1.0)
            weights[_meaning(each.command)] += weight
            wordings[each.command] += weight
            sure |= {each.command} if each.sure else set()
    best = max(wordings, key=lambda command: (weights[_meaning(command)], wordings[command]))
    return best, best in sure


def _by_model(opinions: Opinions) -> list[list[Hypothesis]]:
    vosk = [h for look in opinions if look not in (Look.FREE, Look.JOINED) for h in opinions[look]]
    return [each for each in (vosk, opinions.get(Look.FREE)) if each]


def _for_numbers(opinions: Opinions) -> Opinions:
    """Vosk's other looks bend numbers into words, so they count for little beside its best two."""
    best = (Look.NUMBERS, Look.QUICK) if Look.NUMBERS in opinions else (Look.SENTENCE, Look.PLAIN)
    return {
        look: [each._replace(weight=each.weight * (1 if look in best else WORDY)) for each in found]
        for look, found in opinions.items()
    }


def _meaning(command: Command) -> str:
    said = particulars(command)
    return str(
        [command.intent, *(said[k] for k in said if k not in ("tokens", "doubtful", "rivals"))]
    )


def _agreement(command: Command, found: list[Hypothesis]) -> float:
    same = (h for h in found if h.command and _meaning(h.command) == _meaning(command))
    return _weight(same) / _weight(found)


def _quoted(command: Command, found: list[Hypothesis]) -> float:
    word = command.text.split()[-1]
    return _weight(h for h in found if not h.command and word in h.text.replace(PAUSE, "").split())


def _surplus(command: Command, opinions: Opinions) -> float:
    """Talk can be bent into a short command, but then both models hear more letters than its."""
    looks = [opinions[look] for look in (Look.SENTENCE, Look.FREE) if look in opinions]
    texts = [next((each.text for each in found if each.text), "") for found in looks]
    return math.log(min(map(_letters, texts or [command.text])) / _letters(command.text))


def _letters(text: str) -> int:
    return len(text.replace(PAUSE, "")) + 3


def _weight(found: Iterable[Hypothesis]) -> float:
    return sum(each.weight for each in found)


def _log_odds(share: float, look: Look) -> float:
    """Moonshine scores what it is asked to, however unlikely. Vosk gives only its best."""
    least = 1e-5 if look is Look.FREE else 1e-3
    return math.log(
        (share + least) / (max(1 - share, 0.0) + (least if look is Look.FREE else 0.01))
    )
