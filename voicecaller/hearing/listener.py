"""Sound in, commands out. docs/hearing.md explains the steps and has the measurements."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice
from pathlib import Path

import numpy as np

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.hearing import word_weights
from voicecaller.hearing.ballot import Ballot
from voicecaller.hearing.bursts import KEPT, SHORTEST, Burst, Bursts
from voicecaller.hearing.decoder import Decoder
from voicecaller.hearing.echo import LONGEST_RECLEAN, EchoRemover
from voicecaller.hearing.echo_signal import Tape
from voicecaller.hearing.looks import looks
from voicecaller.phrases.commands import (
    ClaimBegun,
    ClaimUnclear,
    Command,
    Expectation,
    Hearing,
    Intent,
    Overheard,
)
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.phrases.templates import spoken, words_of

# Times are in blocks of 20 ms.
DIP = 4  # After this much quiet, glance for a claim.
GAP = 25  # After this much, decide.
LEAD, TAIL = 14, 12  # Around a burst, for its soft consonants.
LONGEST_SHOUT = 90
LONGEST_COMMAND = 200
LONGEST_READING = 750

# Shares of the vote.
HOLD = 0.5
UNCLEAR = 0.2
ACCEPT = 0.35
SURE = 0.85
HOPELESS = 0.02

CLEAR_OF_ECHO = 12.0  # Decibels.


class Listener:
    def __init__(self, model_folder: Path, expectation: Expectation) -> None:
        self._decoder = Decoder(model_folder)
        self._echo = EchoRemover()
        self._bursts = Bursts()
        self._sound = Tape((KEPT + 200) * BLOCK)
        self._grammar = lru_cache(maxsize=16)(self._build_grammar)
        self._holding = False
        self._glanced = 0  # The end of the speech that was last glanced at.
        self._echo_until = -KEPT
        self._said: dict[str, int] = {}  # What the caller said lately, and until when.
        self.talking = False
        """Someone at the table is speaking now."""
        self.expect(expectation)

    def expect(self, expectation: Expectation) -> None:
        """Speech is decoded when it ends, so what is being said now is heard in the new phase."""
        self._expectation = expectation
        self._intents = {entry.intent for entry in phrasebook(expectation).entries}

    def knows(self, phrase: str) -> bool:
        words = spoken(words_of(phrase))
        return bool(words) and all(map(self._decoder.knows, words))

    def feed(self, heard: Samples, played: Samples, saying: str | None) -> list[Hearing]:
        """One block from the microphone, the block played meanwhile, and the caller's text."""
        cleaned = self._echo.process(heard, played)
        self._sound.append(cleaned)
        self._bursts.add(cleaned, self._echo.leftover)
        now = self._bursts.now
        if self._echo.echo_present:
            self._echo_until = now
        if saying:
            self._said = {text: end for text, end in self._said.items() if end > now - KEPT}
            self._said[saying] = now
        return self._advance() if now % 2 else []

    def flush(self) -> list[Hearing]:
        """Decide on whatever was being said when the recording ended."""
        silence = np.zeros(BLOCK, np.float32)
        return [found for _ in range(3 * GAP) for found in self.feed(silence, silence, None)]

    def _advance(self) -> list[Hearing]:
        burst = self._bursts.pending(GAP)
        self.talking = burst is not None and burst.voiced >= 2
        if burst is None:
            return self._released([])
        quiet = self._bursts.now - burst.stop
        if quiet >= GAP or burst.stop - burst.start >= LONGEST_READING:
            self._bursts.take(burst.stop)
            return self._released(self._decide(burst))
        if quiet >= DIP + 2 and burst.stop > self._glanced + 8 and self._glance(burst):
            self._holding = True
            return [ClaimBegun()]
        return []

    def _released(self, found: list[Hearing]) -> list[Hearing]:
        holding, self._holding = self._holding, False
        if holding:
            return found or [Overheard("")]
        return [ClaimBegun(), *found] if found == [ClaimUnclear()] else found

    def _glance(self, burst: Burst) -> bool:
        """Whether to hold the draw already."""
        if self._holding or not self._claim_matters():
            return False
        if not 12 <= burst.stop - burst.start <= LONGEST_SHOUT:
            return False
        self._glanced = burst.stop
        ballot = self._vote(burst.start, burst.stop, most=1)
        leader = ballot.leader()
        return bool(leader and ballot.share(Intent.CLAIM) >= HOLD and self._own(leader[0], burst))

    def _claim_matters(self) -> bool:
        return self._expectation.claim_possible and Intent.CLAIM in self._intents

    def _decide(self, burst: Burst) -> list[Hearing]:
        length = burst.stop - burst.start
        if length < SHORTEST:
            return []
        reading = self._holding or self._expectation.phase in (
            "reading",
            "confirm-number",
            "set-check",
        )
        if length > LONGEST_COMMAND and not reading:
            ballot = self._vote(burst.stop - 60, burst.stop, most=1)
            return [Overheard(ballot.text)] if ballot.text else []
        ballot = self._vote(burst.start, burst.stop, most=4)
        if leader := ballot.leader():
            command, share = leader
            if self._own(command, burst):
                if ballot.share(command.intent) >= ACCEPT:
                    return [replace(command, doubtful=bool(command.numbers) and share < SURE)]
                if self._claim_matters() and ballot.share(Intent.CLAIM) >= UNCLEAR:
                    return [ClaimUnclear()]
        return [Overheard(ballot.text)] if ballot.text and self._clear(burst) else []

    def _vote(self, start: int, stop: int, most: int) -> Ballot:
        end = self._sound.end
        if self._echo_until > start - LEAD:
            again = self._echo.reclean(min(end - (start - LEAD) * BLOCK, LONGEST_RECLEAN))
            self._sound.rewrite(end - len(again), again)
        last = min((stop + TAIL) * BLOCK, end)
        sound = self._sound.read((start - LEAD) * BLOCK, last)
        room = self._sound.read(max(0, (start - 50) * BLOCK), end)
        grammar = self._grammar(replace(self._expectation, claim_possible=True, legal_balls=None))
        ballot = Ballot(self._expectation)
        for look in islice(looks(sound, room, (stop - start) * BLOCK / RATE), most):
            ballot.count(self._decoder.decode(look.sound, grammar), look.tempo)
            leader = ballot.leader()
            if leader and leader[1] > 0.95:
                break
            if (not leader or leader[1] < HOPELESS) and (
                ballot.looks > 1 or stop - start > LONGEST_SHOUT
            ):
                break
        return ballot

    def _clear(self, burst: Burst) -> bool:
        return self._bursts.over_echo(burst.start, burst.stop) >= CLEAR_OF_ECHO

    def _own(self, command: Command, burst: Burst) -> bool:
        """Whether a person said this, rather than the caller."""
        if self._echo_until <= burst.start:
            return True
        said = {
            word
            for text, end in self._said.items()
            if end > burst.start - 50
            for word in spoken(words_of(text))
        }
        if self._clear(burst):
            return True
        urgent = command.intent in (Intent.CLAIM, Intent.PAUSE)
        return urgent and not said & set(words_of(command.text))

    def _build_grammar(self, expectation: Expectation) -> str:
        return word_weights.grammar(expectation, self._decoder.knows)
