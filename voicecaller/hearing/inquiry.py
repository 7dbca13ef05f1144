"""Decide what one burst of speech meant, by looking at it in several ways."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from voicecaller.hearing import looks, word_weights
from voicecaller.hearing.ballot import Ballot
from voicecaller.hearing.decoder import Decoder, Work
from voicecaller.hearing.looks import BRISK, CLEAN, DEEP, PLAIN, QUICK, Look, Speech
from voicecaller.hearing.word_weights import MINOR_CLAIMS, Grammar
from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.phrases.numbers import PAUSE
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.rules.games import GAMES

# The share of the vote that a command needs. Lower hears more, and obeys more talk.
NEEDED = {
    Intent.CLAIM: 0.07,
    Intent.YES: 0.2,
    Intent.NO: 0.15,
    Intent.REPEAT: 0.15,
    Intent.CORRECTION: 0.15,
    Intent.PAUSE: 0.3,
}
USUALLY_NEEDED = 0.4
READ_BACK_NEEDS = 0.1
SETTLED = 0.9  # No further look is taken.
HOPELESS = 0.003  # Nor below this, unless a shout may be hiding.
CERTAIN = 0.95  # Numbers with a smaller lead are doubtful.
FAINT = 0.3  # So are those that were this unlikely to be numbers at all.

# Each multiplies the odds that a claim needs.
TO_HOLD = 3.0
TO_ASK = 0.4
AGAINST_PLAIN_WORDS = 8.0
TOO_EARLY = 5.0
ORDINARY_WORD = 9.0  # "Line" and "house" are short, and a scraped plate can sound like them.

LESS_URGENT = 2.0  # The power to which commands outside NEEDED raise the caution.
BESIDE_THE_QUESTION = 2.5  # Multiplies the odds of all but yes and no in these phases:
QUESTIONS = ("confirm", "confirm-number", "reading")
WARY = 4.0  # With more caution than this, a word is not hunted for in what sounds like talk.

# Seconds.
LETTER = 0.035  # Nobody speaks faster.
DRAWN_OUT = 0.45
LONGEST_SHOUT = 1.9


class Inquiry:
    """The looks at one burst, and their vote. `caution` multiplies the odds that commands need."""

    def __init__(self, decoder: Decoder, expectation: Expectation, caution: float) -> None:
        self.expectation = expectation
        self._decoder = decoder
        self._caution = caution
        self._ballot = Ballot(expectation)
        self._taken: set[Look] = set()

    @property
    def text(self) -> str:
        return self._ballot.text

    def glance(self, speech: Speech) -> Work[Command | None]:
        """The claim, if the speech so far is likely enough to be one that the draw should wait."""
        yield from self._look(BRISK, speech)
        if self._claim(TO_HOLD) and self._caution > WARY:
            yield from self._look(CLEAN, speech)
        return self._claim(TO_HOLD)

    def examine(self, speech: Speech) -> Work[Command | None]:
        """Look until the vote is settled, and give the command to obey."""
        ballot = self._ballot
        yield from self._look(CLEAN, speech)
        for look in self._second_looks(speech):
            yield from self._look(look, speech)
        command = self._winner()
        if command and self._caution > WARY and speech.seconds < LETTER * len(command.text):
            return None  # One stressed syllable of the talk, too short to be these words.
        share = ballot.mostly_numbers()
        needed = max(
            _needed(READ_BACK_NEEDS, self._caution),
            ballot.lone_letter(),
            ballot.share(command.intent) if command else 0.0,
        )
        if reads_numbers(self.expectation) and share >= needed:
            return (yield from self._which_numbers(speech, faint=share < FAINT))
        return command

    def _second_looks(self, speech: Speech) -> Iterator[Look]:
        """Each is chosen by what the looks before it have found."""
        ballot = self._ballot
        if reads_numbers(self.expectation):
            if self._lead() < SETTLED and ballot.mostly_numbers() < 0.5:
                yield BRISK if speech.seconds < DRAWN_OUT else PLAIN
            return
        # At its own speed a drawn-out shout may leave no trace of the word.
        hopeful = speech.voiced and self._caution <= WARY
        if speech.seconds <= LONGEST_SHOUT and self._lead() < SETTLED:
            if hopeful or self._lead() > HOPELESS * self._caution:
                yield BRISK
            claim = ballot.share(Intent.CLAIM)
            promising = (hopeful or claim > HOPELESS * self._caution) and claim >= self._lead() / 2
            if promising and claim < SETTLED and speech.seconds >= DRAWN_OUT:
                yield DEEP
                return
        for look in PLAIN, QUICK:
            if self._lead() < HOPELESS * self._caution:
                return
            leader = self._ranked()[0]
            if self._lead() * ballot.agreement(leader) >= SETTLED:
                return
            if look is PLAIN or leader.numbers:
                yield look

    def near_miss(self) -> Command | None:
        """What would have been obeyed in a quiet room."""
        return self._winner(wary=False)

    def opening_claim(self) -> Command | None:
        """The claim in "Bingo! That's me!": a first phrase that would be one if it stood alone."""
        command = phrasebook(self.expectation).parse(self.text.partition(PAUSE)[0])
        return command if command and command.intent is Intent.CLAIM else None

    def unclear_claim(self) -> Command | None:
        """A claim that lost the vote, but is worth a question."""
        return self._claim(TO_ASK)

    def _which_numbers(self, speech: Speech, faint: bool) -> Work[Command | None]:
        grammar = _numbers_grammar(self._decoder, self.expectation.game)
        yield
        yield from self._count(PLAIN, speech, grammar)
        if self._ballot.share(Intent.NUMBERS) < SETTLED:
            yield
            yield from self._count(CLEAN, speech, grammar)
        command = self._ballot.leaders().get(Intent.NUMBERS)
        return command and self._marked(command, faint)

    def _lead(self) -> float:
        return max(map(self._ballot.share, self._ballot.leaders()), default=0.0)

    def _claim(self, strictness: float) -> Command | None:
        command = self._winner(strictness)
        return command if command and command.intent is Intent.CLAIM else None

    def _ranked(self) -> list[Command]:
        ballot = self._ballot
        return sorted(ballot.leaders().values(), key=lambda command: -ballot.share(command.intent))

    def _winner(self, strictness: float = 1.0, wary: bool = True) -> Command | None:
        """The likeliest command that has the share it needs. A read-back is judged apart."""
        ballot = self._ballot
        for command in self._ranked():
            intent, caution = command.intent, strictness
            if wary:
                caution *= self._caution ** (1.0 if intent in NEEDED else LESS_URGENT)
            if intent is Intent.NUMBERS and reads_numbers(self.expectation):
                continue
            if intent is Intent.CLAIM and ballot.plainly_talk():
                caution *= AGAINST_PLAIN_WORDS
            if intent is Intent.CLAIM and not self.expectation.claim_possible:
                caution *= TOO_EARLY
            if command.text in MINOR_CLAIMS:
                caution *= ORDINARY_WORD
            if self.expectation.phase in QUESTIONS and intent not in (Intent.YES, Intent.NO):
                caution *= BESIDE_THE_QUESTION
            needed = _needed(NEEDED.get(intent, USUALLY_NEEDED), caution)
            if ballot.share(intent) >= needed and not ballot.quoted(command):
                return self._marked(command)
        return None

    def _marked(self, command: Command, faint: bool = False) -> Command:
        doubtful = faint or self._ballot.certainty(command) < CERTAIN
        return replace(command, doubtful=doubtful and bool(command.numbers))

    def _look(self, look: Look, speech: Speech) -> Work[None]:
        if look not in self._taken:
            if self._taken:
                yield
            self._taken.add(look)
            general = replace(self.expectation, claim_possible=True, legal_balls=None)
            yield from self._count(look, speech, _grammar(self._decoder, general))

    def _count(self, look: Look, speech: Speech, grammar: Grammar) -> Work[None]:
        sound, tempo = looks.render(look, speech)
        guesses = yield from self._decoder.decode(sound, grammar.json)
        self._ballot.count(guesses, grammar, look, tempo, speech)


def _needed(share: float, caution: float) -> float:
    return share * caution / (share * caution + 1 - share)


def reads_numbers(expectation: Expectation) -> bool:
    return any(entry.key == "numbers" for entry in phrasebook(expectation).entries)


@lru_cache(maxsize=16)
def _grammar(decoder: Decoder, expectation: Expectation) -> Grammar:
    return word_weights.grammar(expectation, decoder.knows)


@lru_cache(maxsize=4)
def _numbers_grammar(decoder: Decoder, game: str) -> Grammar:
    return word_weights.numbers_grammar(GAMES[game], decoder.knows)
