"""What a line of speech or typing meant: a command, a likely command, or talk."""

from dataclasses import replace

from voicecaller.phrases.commands import Command, Expectation, Intent, Overheard, Topic, Unsure
from voicecaller.phrases.phrasebook import phrasebook

# These answer a question, so they mean nothing at a moment that has not asked it.
_ONLY_WHEN_ASKED = frozenset(
    (Intent.NUMBERS, Intent.BARE_NUMBER, Intent.YES, Intent.NO, Intent.PLAYER, Intent.SPELLING)
) | {Intent.DONE, Intent.WRONG_NAME}


class Understanding:
    def understand(
        self, text: str, expectation: Expectation, typed: bool = False
    ) -> Command | Unsure | Overheard:
        book = phrasebook(expectation)
        found = book.wording(text, typed) or book.read_back(text)
        if found is None and typed and expectation.phase != Topic.BREAK:
            found = _from_another_moment(text, expectation)
        return found or Overheard(text.strip())


def _from_another_moment(text: str, expectation: Expectation) -> Command | None:
    """Typing cannot be misheard, so the game is told of the command and can say why not."""
    intents = frozenset(Intent) - _ONLY_WHEN_ASKED
    for topic in (expectation.phase, Topic.DRAWING, Topic.LOBBY, Topic.READING):
        found = phrasebook(replace(expectation, phase=topic, intents=intents)).wording(text, True)
        if isinstance(found, Command):
            return found
    return None
