"""What a line of speech or typing meant: a command, a likely command, or talk."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from voicecaller.phrases.commands import Command, Expectation, Intent, Overheard, Topic, Unsure
from voicecaller.phrases.numbers import PAUSE
from voicecaller.phrases.phrasebook import CLAIMS, Phrasebook, phrasebook

if TYPE_CHECKING:  # They need numpy, which is slow to import.
    from voicecaller.phrases.guessing import Guess
    from voicecaller.phrases.meaning import Meaning

Understood = Command | Unsure | Overheard
MOST_CLAUSES = 4

# These answer a question, so they mean nothing at a moment that has not asked it.
_ONLY_WHEN_ASKED = {
    *(Intent.NUMBERS, Intent.BARE_NUMBER, Intent.YES, Intent.NO),
    *(Intent.PLAYER, Intent.SPELLING, Intent.DONE, Intent.WRONG_NAME),
}


class Understanding:
    """`meaning` is asked for the sentence model whenever the listed wordings miss a text."""

    def __init__(self, meaning: "Callable[[], Meaning | None]" = lambda: None) -> None:
        self._meaning = meaning
        self.guessing = True  # False while a live or recorded evening has no model yet.

    def guess(self, text: str, book: Phrasebook) -> "Guess | None":
        """What an unlisted text is most like. None without the sentence model."""
        meaning = self._meaning() if self.guessing else None
        if meaning is None:
            return None
        from voicecaller.phrases.guessing import guess

        return guess(text, book, meaning)

    def understand(self, text: str, expectation: Expectation, typed: bool = False) -> Understood:
        book = phrasebook(expectation)
        if found := book.wording(text, typed) or book.read_back(text, plain=True):
            return found
        if typed and (found := _from_another_moment(text, expectation)):
            return found
        return self._unlisted(text, book)

    def _unlisted(self, text: str, book: Phrasebook) -> Understood:
        read = book.read_back(text)
        if isinstance(read, Command) and len(read.numbers) > 2:
            return read
        guess = self.guess(text, book)
        found = guess.judged(text) if guess else Overheard(text.strip())
        if not (self.guessing and self._meaning()):
            found = _listed_clause(text, book) or found
        if isinstance(found, Command) and (found.numbers or not read):
            return found
        return read or found


def _listed_clause(text: str, book: Phrasebook) -> Unsure | None:
    """With no model to weigh the rest, "hang on, my pen is dry" is worth a question."""
    for clause in text.split(PAUSE)[:MOST_CLAUSES]:
        command = book.wording(clause)
        if isinstance(command, Command) and (len(clause.split()) > 1 or command.intent in CLAIMS):
            return Unsure(replace(command, text=text.strip()))
    return None


def _from_another_moment(text: str, expectation: Expectation) -> Command | None:
    """Typing cannot be misheard, so the game is told of the command and can say why not."""
    if expectation.phase == Topic.BREAK:
        return None
    intents = frozenset(Intent) - _ONLY_WHEN_ASKED
    for topic in (expectation.phase, Topic.DRAWING, Topic.LOBBY, Topic.READING):
        found = phrasebook(replace(expectation, phase=topic, intents=intents)).wording(text, True)
        if isinstance(found, Command):
            return found
    return None
