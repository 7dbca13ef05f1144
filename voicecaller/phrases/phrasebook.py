"""The listed wordings for one moment of the game: which command some words are, if any."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import islice, product
from typing import NamedTuple

from voicecaller.phrases import grammar, names, numbers
from voicecaller.phrases.commands import Command, Expectation, Intent, Topic, Unsure
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.grammar import Entry
from voicecaller.phrases.matcher import SKIPPED, Fields, Matcher, any_of
from voicecaller.phrases.read_back import read_breath
from voicecaller.phrases.slots import NUMBER_SLOTS as NUMBER_SLOTS
from voicecaller.phrases.slots import Slots
from voicecaller.phrases.templates import Words, expand, folded, spoken, words_of
from voicecaller.rules.layouts import LAYOUTS

LONGEST_UTTERANCE = 200  # Words. A full card, read digit by digit with letters, has about 100.
MOST_PHRASES = 6  # In one breath, as in "wait, wait, hang on, I've got bingo".
MOST_LABEL_SHAPES = 100  # For a recogniser. Ten thousand numbered cards have one shape.
CLAIMS = (Intent.CLAIM, Intent.CLAIM_TOO)
ANSWERS = (Intent.YES, Intent.NO)
READ_BACKS = (Topic.READING, Topic.CONFIRM_NUMBER, Topic.SET_CHECK, Topic.CORRECTING)
# Here a yes or no is the point, and whatever follows it only explains.
QUESTIONS = (Topic.CONFIRM, Topic.SHARING, Topic.OFFER)

_COURTESIES = any_of(*ENGLISH.lists.courtesies)
_IDIOMS = any_of(*ENGLISH.lists.idioms)
_OPENERS = any_of(*ENGLISH.lists.courtesies, *ENGLISH.lists.openers)
_CLOSERS = any_of(*ENGLISH.lists.courtesies, *ENGLISH.lists.closers)


class _Wording(NamedTuple):
    place: int  # Of its entry in the grammar.
    entry: Entry
    typed_only: bool


@dataclass(frozen=True)
class _Parse:
    """The phrases that some words divide into."""

    phrases: tuple[tuple[_Wording, Fields], ...] = ()
    courtesies: int = 0  # Words.
    complete: bool = False  # It has a phrase, and no opener such as "can you" is left hanging.

    @property
    def rank(self) -> tuple[int, int, list[int]]:
        return len(self.phrases), self.courtesies, [wording.place for wording, _ in self.phrases]


def phrasebook(expectation: Expectation) -> "Phrasebook":
    """The phrasebook for this moment, built once."""
    return _cached(replace(expectation, claim_possible=True, legal_balls=None))


class Phrasebook:
    def __init__(self, expectation: Expectation) -> None:
        self.expectation = expectation
        self.entries = [entry for entry in grammar.entries().values() if entry.fits(expectation)]
        self.reads_numbers = (
            expectation.phase in READ_BACKS and Intent.NUMBERS in expectation.intents
        )
        self._keys = {entry.key for entry in self.entries}
        self._game = LAYOUTS[expectation.game]
        self.slots = Slots(expectation)
        self._typed_slots = Slots(expectation, typed=True)

    def parse(self, text: str, typed: bool = False) -> Command | None:
        """The command that the whole text surely is, if any."""
        found = self.wording(text, typed) or self.read_back(text)
        return found if isinstance(found, Command) else None

    def wording(self, text: str, typed: bool = False) -> Command | Unsure | None:
        """The text as listed wordings, with any courtesies and repeats around them."""
        words = folded(words_of(text))
        if len(words) > LONGEST_UTTERANCE or _IDIOMS.longest(words, 0):
            return None
        parse = self._divide(words, typed)
        chosen = parse and self._main_phrase(parse)
        if not chosen:
            return None
        entry, fields = chosen
        command = build(entry, fields, text)
        if command.intent is Intent.NUMBERS and read_breath(words, self._game).corrects:
            return None  # "Sorry" is no courtesy before a number.
        if command.intent is Intent.BARE_NUMBER and parse and parse.courtesies > 1:
            return None  # "Come on, 42" is a wish.
        agrees = fields.get("nickname") in (None, *command.numbers)
        return command if agrees and not entry.unsure else Unsure(command)

    def read_back(self, text: str, plain: bool = False) -> Command | Unsure | None:
        """The text as numbers among other words, when those are read. `plain` allows no odd one."""
        words = folded(words_of(text))
        if not self.reads_numbers or len(words) > LONGEST_UTTERANCE:
            return None
        breath = read_breath(words, self._game)
        balls = breath.balls
        if (breath.asks and len(balls) < 3) or (plain and breath.strange):
            return None
        if not (balls or breath.wrong or numbers.FREE in breath.tokens):
            return None
        intent = Intent.CORRECTION if breath.corrects else Intent.NUMBERS
        if intent not in self.expectation.intents:
            return None
        command = Command(intent, text.strip(), balls, tuple(breath.tokens), wrong=breath.wrong)
        if len(balls) > 1 or breath.strange <= 1:
            return command
        return Unsure(command) if breath.strange <= 3 else None

    def sentences(self) -> list[tuple[Intent, Words]]:
        """The plain wordings, for a recogniser to favour. Number slots are left as they are."""
        found = [
            (entry.intent, tuple(word for part in parts for word in part))
            for entry in self.entries
            for template in entry.say
            for words in expand(template)
            for parts in product(*map(self.fillings, words))
        ]
        return found + [(Intent.NUMBERS, ("{numbers}",))] * self.reads_numbers

    def fillings(self, word: str) -> list[Words]:
        known = self.expectation
        match word:
            case "{claim_word}":
                texts = [known.claim_word or ""]
            case "{player}" | "{name}" | "{recipient}" | "{someone}":
                texts = list(known.players)
            case "{pattern}":
                texts = [said for said, _ in known.patterns]
            case "{game}":
                texts = [name for name in LAYOUTS if name.isdigit()]
            case "{card}":
                shapes = [("",), *islice(names.directory(known.cards).shapes, MOST_LABEL_SHAPES)]
                return [tuple(part or word for part in shape) for shape in dict.fromkeys(shapes)]
            case "{letter}":
                texts = list(numbers.LETTER_TOKENS)
            case _:
                return [(word,)] if word[0] != "{" or word in NUMBER_SLOTS else []
        return [words for text in texts if (words := spoken(words_of(text)))]

    def _divide(self, words: Words, typed: bool) -> _Parse | None:
        """The simplest way to account for every word."""
        reached: list[dict[bool, _Parse]] = [{} for _ in range(len(words) + 1)]
        reached[0][False] = _Parse()
        for at in range(len(words)):
            for before in list(reached[at].values()):
                for end, parse in self._steps(words, at, before, typed):
                    rival = reached[end].get(parse.complete)
                    if rival is None or parse.rank < rival.rank:
                        reached[end][parse.complete] = parse
        return reached[-1].get(True)

    def _steps(
        self, words: Words, at: int, before: _Parse, typed: bool
    ) -> Iterator[tuple[int, _Parse]]:
        if words[at] in SKIPPED:
            yield at + 1, before
            if words[at] == numbers.PAUSE:
                return
        for side in (_OPENERS, _CLOSERS) if before.complete else (_OPENERS,):
            for end in {end for end, _, _ in side.matches(words, at)}:
                yield end, _Parse(before.phrases, before.courtesies + end - at, side is _CLOSERS)
        if len(before.phrases) < MOST_PHRASES:
            slots = self._typed_slots if typed else self.slots
            for end, wording, fields in _wordings().matches(words, at, slots.read):
                if wording.entry.key in self._keys and (typed or not wording.typed_only):
                    yield end, _Parse((*before.phrases, (wording, fields)), before.courtesies, True)

    def _main_phrase(self, parse: _Parse) -> tuple[Entry, Fields] | None:
        """Several phrases are one command if they agree, or if the others only lead up to it."""
        phrases = [(wording.entry, fields) for wording, fields in parse.phrases]
        intents = [entry.intent for entry, _ in phrases]
        if len({fields["numbers"] for _, fields in phrases if "numbers" in fields}) > 1:
            return None
        if any(intent in CLAIMS for intent in intents):
            minor: tuple[Intent, ...] = (Intent.YES, Intent.PAUSE, Intent.PLAYER, Intent.CARD)
            if Intent.CLAIM_TOO in intents:
                minor += (Intent.CLAIM,)
        elif intents[0] in ANSWERS and self.expectation.phase in QUESTIONS:
            minor = tuple(intent for intent in intents if intent not in ANSWERS)
        elif Intent.PLAYER in intents:  # "What did you say, Ann?" names no winner.
            minor = (Intent.YES,)
        else:
            minor = (*ANSWERS, Intent.PAUSE, Intent.REPEAT)
        main = [phrase for phrase in phrases if phrase[0].intent not in minor]
        if not main:
            main = [phrase for phrase in phrases if phrase[0].intent is intents[-1]]
        if len({(entry.intent, str(entry.sets)) for entry, _ in main}) > 1:
            return None
        entry = min((entry for entry, _ in main), key=lambda entry: entry.unsure)
        sources = phrases if entry.intent in CLAIMS else main
        return entry, {name: value for _, fields in sources for name, value in fields.items()}


_cached = lru_cache(maxsize=64)(Phrasebook)


def is_courtesy(words: Words) -> bool:
    """Whether these folded words are only the likes of "oh dear" and "please"."""
    ends = {end for end, _, _ in _COURTESIES.matches(words, 0)}
    return any(end == len(words) or is_courtesy(words[end:]) for end in ends)


def build(entry: Entry, fields: Fields, text: str) -> Command:
    """The entry's command, with what its slots held."""
    fields = entry.sets | fields
    fields.pop("nickname", None)
    tokens = fields.get("tokens", ())
    if fields.pop("marked", False) and tokens and tokens[0] not in _BALL_MARKS:
        fields["tokens"] = (numbers.BALL, *tokens)
    return Command(entry.intent, text.strip(), **fields)


_BALL_MARKS = (numbers.BALL, *numbers.LETTER_TOKENS)


@cache
def _wordings() -> Matcher[_Wording]:
    return Matcher(
        (template, _Wording(place, entry, template in entry.typed))
        for place, entry in enumerate(grammar.entries().values())
        for template in (*entry.say, *entry.also, *entry.typed)
    )
