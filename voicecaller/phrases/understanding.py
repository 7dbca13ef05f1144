"""What a line of speech or typing meant: a command, a likely command, or talk."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from voicecaller.phrases import items, shape
from voicecaller.phrases.agreement import CLAIMS, FLOW, SETTINGS
from voicecaller.phrases.clauses import divisions
from voicecaller.phrases.commands import (
    Command,
    Expectation,
    Intent,
    Overheard,
    Topic,
    Understood,
    Unsure,
)
from voicecaller.phrases.phrasebook import Phrasebook, phrasebook
from voicecaller.phrases.templates import Words, folded, unpunctuated

if TYPE_CHECKING:  # They need numpy, which is slow to import.
    from voicecaller.phrases.guessing import Guess
    from voicecaller.phrases.meaning import Meaning

REMEMBERED = 4096  # Texts.
LONGEST_SENTENCE = 40  # Words, for it to be divided into clauses.
SHORTEST_ELSEWHERE = 3  # Words, for speech to count at another moment than its own.
UNWEIGHED = 0.5  # The likeness of a doubtful reading that no model has scored.

# These answer a question, so they mean nothing at a moment that has not asked it.
_ONLY_WHEN_ASKED = {
    *(Intent.NUMBERS, Intent.BARE_NUMBER, Intent.YES, Intent.NO),
    *(Intent.PLAYER, Intent.SPELLING, Intent.DONE, Intent.WRONG_NAME),
}


class Weighed(NamedTuple):
    """A text's meaning, and how sure that is."""

    result: Understood
    command: Command | None = None  # The likeliest, even if the result is to ignore it.
    likeness: float = 0.0  # To that command's wordings, from 0 to 1.
    margin: float = -1.0  # Of that likeness over the likeness to mere talk, from -1 to 1.
    listed: bool = False


class Understanding:
    """`meaning` is asked for the sentence model whenever the listed wordings miss a text."""

    def __init__(self, meaning: "Callable[[], Meaning | None]" = lambda: None) -> None:
        self._meaning = meaning
        self.guessing = True  # False while a live or recorded evening has no model yet.

    def understand(self, text: str, expectation: Expectation, typed: bool = False) -> Understood:
        return self.weigh(text, expectation, typed).result

    def weigh(self, text: str, expectation: Expectation, typed: bool = False) -> Weighed:
        """The one way from words to a meaning. `typed` says that no word can be a mishearing."""
        text, book = text.strip(), phrasebook(expectation)

        def weighed(words: str) -> Weighed:
            return _listed(words, book, typed) or _unlisted(words, book, self._model())

        return _themed(text, book, typed, weighed) if expectation.items else weighed(text)

    def _model(self) -> "Meaning | None":
        return self._meaning() if self.guessing else None


def _themed(text: str, book: Phrasebook, typed: bool, weighed: Callable[[str], Weighed]) -> Weighed:
    """Items are read as their numbers, unless the words are a command as they stand."""
    known, plain = book.expectation, _listed(text, book, typed)
    command = plain.command if plain else None
    stands = command and not (command.intent in items.OF_BALLS and command.all_numbers)
    # During a read-back, "robin" alone is the bird, if no Robin is playing.
    stranger = command and command.player not in (None, *known.players) and book.reads_numbers
    numbered = items.with_numerals(text, known.items)
    if (stranger or not stands) and numbered != text:
        found = weighed(numbered)
        if (
            found.command
            and items.names_items(found.command, known)
            and (found.listed or not stands)
        ):
            return _meaning(found, replace(found.command, text=text))
    unknown = Command(Intent.WAS_CALLED, text, (items.NO_BALL,))
    if not plain and numbered == text:
        for asked in (_listed(each, book, typed) for each in items.with_a_stranger(text)):
            if asked and asked.command and asked.command.intent is Intent.WAS_CALLED:
                return _meaning(asked, unknown)
    found = weighed(text)
    said = found.command
    if not (said and said.numbers and said.intent in (Intent.NUMBERS, Intent.WAS_CALLED)):
        return found
    if said.intent is Intent.NUMBERS and not said.numbers[1:] and Intent.CARD in known.intents:
        return _meaning(found, Command(Intent.CARD, text, card=str(said.numbers[0])))
    # A cage's balls have numbers, and a script may give an item by its place in the list.
    if known.cage or (typed and all(map(str.isdigit, filter(str.isalnum, said.tokens)))):
        return found
    if said.intent is Intent.WAS_CALLED:
        return _meaning(found, unknown)
    return Weighed(Overheard(text, addressed=True))


def _meaning(found: Weighed, command: Command) -> Weighed:
    """Just as sure, but of this command."""
    result: Understood = command
    if isinstance(found.result, Unsure):
        result = Unsure(command)
    elif isinstance(found.result, Overheard):
        result = replace(found.result, text=command.text)
    return found._replace(result=result, command=command)


@lru_cache(maxsize=REMEMBERED)
def _listed(text: str, book: Phrasebook, typed: bool) -> Weighed | None:
    found = book.wording(text, typed)
    if not isinstance(found, Command):
        found = book.read_back(text, plain=True) or found
    found = found or _from_another_moment(text, book.expectation, typed)
    if isinstance(found, Command):
        return Weighed(found, found, 1.0, 1.0, listed=True)
    return _unweighed(found)._replace(listed=True) if found else None


@lru_cache(maxsize=REMEMBERED)
def _unlisted(text: str, book: Phrasebook, meaning: "Meaning | None") -> Weighed:
    read = book.read_back(text)
    words = folded(unpunctuated(text))
    if isinstance(read, Command) and len(read.numbers) > 2:
        if any(command.intent in SETTINGS for command, _ in _listed_clauses(words, text, book)):
            return Weighed(Overheard(text, addressed=True, several=True))
        return Weighed(read, read, 1.0, 1.0)
    found = Weighed(Overheard(text))
    if guess := _guess(text, book, meaning):
        command = None if guess.partial else guess.command
        margin = min(max(guess.margin, -1.0), 1.0)
        found = Weighed(guess.judged(text), command, min(guess.likeness, 1.0), margin)
    result = found.result
    if read and not (isinstance(result, Command) and result.numbers):
        return _unweighed(read)
    for command, said in _listed_clauses(words, text, book):
        if command.intent is Intent.PAUSE and _may_wait(found):
            likeness, margin = max(found.likeness, UNWEIGHED), max(found.margin, 0.0)
            return Weighed(command, command, likeness, margin)
        # With no model to weigh the rest, "slow down, my pen is dry" is worth a question.
        telling = command.intent in CLAIMS or (len(said) > 1 and not shape.is_lead_up(said))
        if meaning is None and telling:
            return _unweighed(Unsure(command))
    if isinstance(result, Overheard) and words and shape.for_the_caller(words):
        return found._replace(result=replace(result, addressed=True))
    return found


def _guess(text: str, book: Phrasebook, meaning: "Meaning | None") -> "Guess | None":
    if meaning is None:
        return None
    from voicecaller.phrases.guessing import guess

    return guess(text, book, meaning)


def _unweighed(found: Understood) -> Weighed:
    command = found.command if isinstance(found, Unsure) else found
    return Weighed(found, command if isinstance(command, Command) else None, UNWEIGHED, 0.0)


def _listed_clauses(words: Words, text: str, book: Phrasebook) -> Iterator[tuple[Command, Words]]:
    """Claims come first, then requests to wait."""
    ways = divisions(words, book) if len(words) <= LONGEST_SENTENCE else []
    each = ((book.listed(clause, text), clause) for clauses in ways for clause in clauses)
    found = [(command, clause) for command, clause in each if isinstance(command, Command)]
    urgent = (*CLAIMS, Intent.PAUSE)
    yield from (each for intent in urgent for each in found if each[0].intent is intent)
    yield from (each for each in found if each[0].intent not in urgent)


def _may_wait(found: Weighed) -> bool:
    """Whether the words beside a "hold on" are only its reason, and ask for nothing else."""
    if found.command and found.command.intent in CLAIMS and found.margin > 0:
        return False
    if isinstance(found.result, Command):
        return found.result.intent in FLOW - {Intent.REPEAT, Intent.BREAK, Intent.START_AGAIN}
    return not (isinstance(found.result, Overheard) and found.result.several)


def _from_another_moment(text: str, expectation: Expectation, typed: bool) -> Command | None:
    """The game is told of it, and can say why not now. Speech may be talk, and must be longer."""
    if expectation.phase == Topic.BREAK:
        return None
    if not typed and len(unpunctuated(text)) < SHORTEST_ELSEWHERE:
        return None
    unheard = _ONLY_WHEN_ASKED if typed else {*_ONLY_WHEN_ASKED, *CLAIMS, *FLOW}
    intents = frozenset(Intent) - unheard
    for topic in (expectation.phase, Topic.DRAWING, Topic.LOBBY, Topic.READING):
        found = phrasebook(replace(expectation, phase=topic, intents=intents)).wording(text, typed)
        if isinstance(found, Command):
            return found
    return None
