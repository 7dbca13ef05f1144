"""The listed wordings for one moment of the game: which command some words are, if any."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import islice, product
from typing import NamedTuple

from voicecaller.phrases import grammar, names, numbers, shape
from voicecaller.phrases.agreement import ACTIONS, Phrase, agreed
from voicecaller.phrases.commands import Command, Expectation, Intent, Topic, Understood, Unsure
from voicecaller.phrases.english import ENGLISH, LANGUAGES
from voicecaller.phrases.grammar import Entry
from voicecaller.phrases.matcher import SKIPPED, Fields, Matcher, any_of
from voicecaller.phrases.people import NAME_SLOTS
from voicecaller.phrases.read_back import read_breath
from voicecaller.phrases.slots import NUMBER_SLOTS as NUMBER_SLOTS
from voicecaller.phrases.slots import Slots
from voicecaller.phrases.templates import Words, expand, folded, spoken, unpunctuated, words_of
from voicecaller.rules.layouts import LAYOUTS

LONGEST_UTTERANCE = 200  # Words. A full card, read digit by digit with letters, has about 100.
MOST_PHRASES = 6  # In one breath, as in "wait, wait, hang on, I've got bingo".
MOST_ORDINALS = 3  # For a recogniser to favour.
MOST_LABEL_SHAPES = 100  # For a recogniser. Ten thousand numbered cards have one shape.
READ_BACKS = (Topic.READING, Topic.CONFIRM_NUMBER, Topic.SET_CHECK, Topic.CORRECTING)

_IDIOMS = any_of(*ENGLISH.lists.idioms)


class _Wording(NamedTuple):
    place: int  # Of its entry in the grammar.
    entry: Entry
    typed_only: bool


@dataclass(frozen=True)
class _Parse:
    """The phrases that some words divide into."""

    phrases: tuple[tuple[_Wording, Fields, Words], ...] = ()
    courtesies: int = 0  # Words.
    complete: bool = False  # It has a phrase, and no opener such as "can you" is left hanging.
    joined: bool = False  # An "and" or the like stands between two of them.

    @property
    def rank(self) -> tuple[int, int, list[int]]:
        return len(self.phrases), self.courtesies, [wording.place for wording, *_ in self.phrases]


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
        # What a slot may hold is the same at every topic, so they share their readings.
        known = replace(expectation, phase=Topic.DRAWING, intents=frozenset())
        self.slots, self._typed_slots = _slots(known, False), _slots(known, True)

    def parse(self, text: str, typed: bool = False) -> Command | None:
        """The command that the whole text surely is, if any."""
        found = self.wording(text, typed) or self.read_back(text)
        return found if isinstance(found, Command) else None

    def wording(self, text: str, typed: bool = False) -> Understood | None:
        """The text as listed wordings, with any courtesies and repeats around them."""
        return self.listed(folded(unpunctuated(text)), text.strip(), typed)

    def listed(self, words: Words, text: str, typed: bool = False) -> Understood | None:
        """The same for folded words, which may be only a part of the text."""
        if len(words) > LONGEST_UTTERANCE or _IDIOMS.longest(words, 0):
            return None
        parse = self._divide(words, typed)
        if parse is None:
            return None
        phrases = [
            Phrase(build(each.entry, fields, text), said, _doubtful(each.entry, fields))
            for each, fields, said in parse.phrases
        ]
        found = agreed(phrases, self.expectation.phase, joined=parse.joined)
        if not isinstance(found, Command):
            return found
        if found.intent is Intent.NUMBERS and read_breath(words, self._game).corrects:
            return None  # "Sorry" is no courtesy before a number.
        if found.intent is Intent.BARE_NUMBER and parse.courtesies > 1:
            return None  # "Come on, 42" is a wish.
        if found.intent in ACTIONS and shape.inquires(words) > shape.inquires(phrases[0].words):
            return None  # "Do you know four corners?" does not choose it.
        return found

    def openings(self, words: Words) -> Iterator[int]:
        """Where listed wordings that open the words end, the longest first."""
        reached = self._reach(words, typed=False)
        return (at for at in range(len(words) - 1, 0, -1) if True in reached[at])

    def read_back(self, text: str, plain: bool = False) -> Command | Unsure | None:
        """The text as numbers among other words, when those are read. `plain` allows no odd one."""
        words = folded(unpunctuated(text))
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
            case "{away}":
                texts = list(known.away)
            case _ if word in NAME_SLOTS:
                texts = list(known.players)
            case "{pattern}":
                texts = [said for said, _ in known.patterns]
            case "{usual_pattern}":
                usual = (*self._game.patterns, known.pattern)
                texts = [said for said, name in known.patterns if name in usual]
            case "{kind}":
                texts = list(known.pattern_kinds)
            case "{theme}":
                texts = [said for said, _ in known.themes]
            case "{language}":
                every = (said for each in LANGUAGES.values() for said in each)
                texts = [said for said in every if said not in ENGLISH.by_ear.unheard]
            case "{nth}":
                texts = list(ENGLISH.cards.ordinals)[:MOST_ORDINALS]
            case "{row}":
                texts = [*ENGLISH.cards.rows, *list(ENGLISH.cards.ordinals)[: self._game.rows]]
            case "{column}":
                texts = [*self._game.letters, *self._game.column_colours, *ENGLISH.cards.columns]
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
        return self._reach(words, typed)[-1].get(True)

    def _reach(self, words: Words, typed: bool) -> list[dict[bool, _Parse]]:
        """For each place, the simplest parses up to it, by whether they are complete."""
        reached: list[dict[bool, _Parse]] = [{} for _ in range(len(words) + 1)]
        reached[0][False] = _Parse()
        for at in range(len(words)):
            for before in list(reached[at].values()):
                for end, parse in self._steps(words, at, before, typed):
                    rival = reached[end].get(parse.complete)
                    if rival is None or parse.rank < rival.rank:
                        reached[end][parse.complete] = parse
        return reached

    def _steps(
        self, words: Words, at: int, before: _Parse, typed: bool
    ) -> Iterator[tuple[int, _Parse]]:
        if words[at] in SKIPPED:
            yield at + 1, before
            if words[at] == numbers.PAUSE:
                return
        joined = before.joined or (before.complete and words[at] == numbers.WORDS.joiner)
        for side in (shape.OPENERS, shape.CLOSERS) if before.complete else (shape.OPENERS,):
            for end in {end for end, _, _ in side.matches(words, at)}:
                courtesies = before.courtesies + end - at
                yield end, _Parse(before.phrases, courtesies, side is shape.CLOSERS, joined)
        if len(before.phrases) < MOST_PHRASES:
            slots = self._typed_slots if typed else self.slots
            for end, wording, fields in _matches(words, at, slots):
                if wording.entry.key in self._keys and (typed or not wording.typed_only):
                    phrases = (*before.phrases, (wording, fields, words[at:end]))
                    yield end, _Parse(phrases, before.courtesies, True, before.joined)


_cached = lru_cache(maxsize=64)(Phrasebook)
_slots = lru_cache(maxsize=8)(Slots)


def _doubtful(entry: Entry, fields: Fields) -> bool:
    return entry.unsure or fields.get("nickname") not in (None, *fields.get("numbers", ()))


def build(entry: Entry, fields: Fields, text: str) -> Command:
    """The entry's command, with what its slots held."""
    fields = entry.sets | fields
    fields.pop("nickname", None)
    tokens = fields.get("tokens", ())
    if fields.pop("marked", False) and tokens and tokens[0] not in _BALL_MARKS:
        fields["tokens"] = (numbers.BALL, *tokens)
    return Command(entry.intent, text.strip(), **fields)


_BALL_MARKS = (numbers.BALL, *numbers.LETTER_TOKENS)


@lru_cache(maxsize=256)
def _matches(words: Words, at: int, slots: Slots) -> list[tuple[int, _Wording, Fields]]:
    """Of every topic, since a text that fits no wording of one is tried at others."""
    return list(_wordings().matches(words, at, slots.read))


@cache
def _wordings() -> Matcher[_Wording]:
    return Matcher(
        (template, _Wording(place, entry, template in entry.typed))
        for place, entry in enumerate(grammar.entries().values())
        for template in (*entry.say, *entry.also, *entry.typed)
    )
