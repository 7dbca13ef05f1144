"""Sound in, commands out. docs/hearing.md explains the steps and has the measurements."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.errors import UserError
from voicecaller.hearing.bursts import KEPT, LAG, UNDER_PEAK, Burst, Bursts
from voicecaller.hearing.chatter import Chatter
from voicecaller.hearing.decoder import Work, shared_decoder
from voicecaller.hearing.echo import LONGEST_RECLEAN, EchoRemover
from voicecaller.hearing.echo_signal import Tape
from voicecaller.hearing.inquiry import Inquiry, reads_numbers
from voicecaller.hearing.looks import Speech
from voicecaller.phrases.commands import (
    ClaimBegun,
    ClaimUnclear,
    Command,
    Expectation,
    Hearing,
    Intent,
    Overheard,
)
from voicecaller.phrases.numbers import LETTER_TOKENS, SOUND_ALIKES
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.phrases.templates import spoken, words_of

# Times are in blocks of 20 ms.
DIP = 7  # After this much quiet, glance for a claim.
GAP = 24  # After this much, decide.
LEAD, TAIL = 16, 12  # Around a burst, for its soft consonants.
SHORTEST = 4
SHORTEST_CLAIM = 13
LONGEST_SHOUT = 95
LONGEST_INTERRUPTION = 75
LONGEST_COMMAND = 200
LONGEST_READING = 750
CAGE_PAUSE = 100  # The longest between a letter and its number.
INSISTING = 300  # The longest between a doubted command and its repetition.

CAGE_LEAD_INS = (*LETTER_TOKENS, *SOUND_ALIKES, "ball", "number", "ball number")

URGENT = (Intent.CLAIM, Intent.PAUSE, Intent.REPEAT, Intent.CORRECTION)
CONVERSATION = 14.0  # A caution.
OVER_TALK_CAUTION = 10.0
CLEAR_OF_ECHO = 12.0  # Decibels.


class Listener:
    def __init__(self, model_folder: Path, expectation: Expectation) -> None:
        self._decoder = shared_decoder(model_folder)
        self._chatter = Chatter()
        self._echo = EchoRemover()
        self._bursts = Bursts()
        self._sound = Tape((KEPT + 200) * BLOCK)
        self._holding = False
        self._lead_in: Burst | None = None
        self._doubted: tuple[str, int] | None = None
        self._latest: Burst | None = None
        self._glanced_until = self._raised_until = -KEPT
        self._glance: tuple[int, int, Inquiry] | None = None  # With the stretch that it saw.
        self._echo_until = -KEPT
        self._said: dict[str, int] = {}  # What the caller said lately, and until when.
        self._found: list[Hearing] = []
        self._work: Iterator[None] | None = None
        self.talking = False
        """Someone at the table is speaking, or what they said is still being worked out."""
        self.expect(expectation)
        if (word := expectation.claim_word) is not None and not self.knows(word):
            raise UserError(
                f'The speech model does not know the claim word "{word}". '
                "Choose a common English word."
            )

    def expect(self, expectation: Expectation) -> None:
        """Speech is decoded when it ends, so what is being said now is heard in the new phase."""
        self._expectation = expectation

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
        self._work = self._work or self._attend()
        if next(self._work, True):
            self._work = None
        found, self._found = self._found, []
        return found

    def flush(self) -> list[Hearing]:
        """Decide on whatever was being said when the recording ended."""
        silence = np.zeros(BLOCK, np.float32)
        found = [
            each for _ in range(GAP + 2 * LAG + 2) for each in self.feed(silence, silence, None)
        ]
        while self._work or self._holding or self.talking:
            found += self.feed(silence, silence, None)
        return found

    def _attend(self) -> Work[None]:
        """Do whatever is due, if anything."""
        burst = self._bursts.pending(GAP)
        self.talking = burst is not None and burst.length >= 2 * SHORTEST
        if burst is None:
            self._conclude(None)
            return
        now = self._bursts.now - LAG
        if now - burst.stop >= GAP:
            yield from self._decide(burst)
        elif burst.length >= LONGEST_READING:
            cut = self._bursts.quietest(burst.stop - 200, burst.stop)
            strong = burst.strong[: max(1, int(burst.strong.searchsorted(cut)))]
            yield from self._decide(replace(burst, stop=cut, strong=strong), tail=0)
        elif self._worth_a_glance(burst, now):
            self._glanced_until = burst.strong[-1]
            inquiry = self._inquiry(burst)
            claim = yield from inquiry.glance(self._speech(burst))
            self._glance = burst.start, now, inquiry
            if claim and self._own(claim, burst):
                self._holding = True
                self._found.append(ClaimBegun())
        elif now % 3 == 0 and (raised := self._bursts.over_talk(self._raised_until)):
            self._raised_until = raised.stop
            if raised.length >= 2 * SHORTEST and self._clear(raised):
                yield from self._decide_over_talk(raised)

    def _decide_over_talk(self, raised: Burst) -> Work[None]:
        """Talk may go on for minutes, so a voice raised over it cannot wait for a silence."""
        # Its soft beginning and end are lost in the talk.
        burst = replace(raised, start=raised.start - 2, stop=raised.stop + 4)
        inquiry = Inquiry(self._decoder, self._expectation, OVER_TALK_CAUTION)
        command = yield from inquiry.examine(self._speech(burst, lead=7, tail=4))
        if command and command.intent in URGENT and not reads_numbers(self._expectation):
            self._bursts.take(burst.stop + DIP)
            self._conclude(command)

    def _worth_a_glance(self, burst: Burst, now: int) -> bool:
        return (
            not self._holding
            and SHORTEST_CLAIM <= burst.length <= LONGEST_SHOUT
            and now - burst.strong[-1] > DIP
            and burst.strong[-1] > self._glanced_until
            and self._claim_matters()
            and not self._in_conversation(burst)
        )

    def _in_conversation(self, burst: Burst) -> bool:
        """Then only a short, very clear phrase could be obeyed, so the rest is not decoded."""
        return self._chatter.caution(burst) >= CONVERSATION

    def _claim_matters(self) -> bool:
        expectation = self._expectation
        return (
            expectation.claim_possible
            and any(entry.intent is Intent.CLAIM for entry in phrasebook(expectation).entries)
            and not reads_numbers(expectation)
        )

    def _decide(self, burst: Burst, tail: int = TAIL) -> Work[None]:
        self._bursts.take(burst.stop + (GAP if tail else 0))
        lead_in, self._lead_in = self._lead_in, None
        if burst.length < SHORTEST or self._dying_away(burst):
            self._conclude(None)
            return
        brief = self._in_conversation(burst) and not self._expectation.cage
        too_long = burst.length > (LONGEST_INTERRUPTION if brief else LONGEST_COMMAND)
        if too_long and not (self._holding or reads_numbers(self._expectation)):
            self._chatter.add(burst)
            self._conclude(None)
            return
        inquiry = self._inquiry(burst)
        command = yield from inquiry.examine(self._speech(burst, tail=tail))
        if lead_in and not command and burst.start - lead_in.stop <= CAGE_PAUSE:
            command = yield from self._cage_entry(lead_in, burst)
        if self._holding and not command:
            command = inquiry.opening_claim()
        command = self._insisted(inquiry, burst, command)
        perhaps = inquiry.unclear_claim() if self._claim_matters() else None
        if command and self._own(command, burst):
            self._conclude(command)
        elif perhaps and self._own(perhaps, burst):
            self._conclude(ClaimUnclear())
        elif inquiry.text and self._clear(burst):
            self._chatter.add(burst)
            self._conclude(Overheard(inquiry.text))
            if self._expectation.cage and inquiry.text in CAGE_LEAD_INS:
                self._lead_in = burst
        else:
            self._conclude(None)

    def _insisted(self, inquiry: Inquiry, burst: Burst, command: Command | None) -> Command | None:
        """A command that was doubted because of talk counts when it is the next thing said."""
        before, self._doubted = self._doubted, None
        if command or not (doubted := inquiry.near_miss()):
            return command
        if before and before[0] == doubted.text and burst.start - before[1] <= INSISTING:
            return doubted
        self._doubted = doubted.text, burst.stop
        return None

    def _cage_entry(self, lead_in: Burst, burst: Burst) -> Work[Command | None]:
        """Hear "G", a pause and "fifty six" as one."""
        yield
        both = replace(burst, start=lead_in.start, strong=np.append(lead_in.strong, burst.strong))
        inquiry = Inquiry(self._decoder, self._expectation, self._chatter.caution(lead_in))
        command = yield from inquiry.examine(self._speech(both))
        return command if command and command.intent is Intent.NUMBERS else None

    def _inquiry(self, burst: Burst) -> Inquiry:
        """The latest glance's, if that took in the whole burst."""
        if self._glance:
            start, stop, inquiry = self._glance
            whole = abs(start - burst.start) <= 3 and burst.stop <= stop + LAG
            if whole and inquiry.expectation == self._expectation:
                return inquiry
        return Inquiry(self._decoder, self._expectation, self._chatter.caution(burst))

    def _dying_away(self, burst: Burst) -> bool:
        """Whether this is only the breath or the ring of what came just before."""
        before, self._latest = self._latest, burst
        if before is None or burst.start > before.stop + GAP + DIP:
            return False
        return burst.peak < before.peak - UNDER_PEAK

    def _conclude(self, hearing: Hearing | None) -> None:
        if hearing == ClaimUnclear() and not self._holding:
            self._found.append(ClaimBegun())
        if hearing or self._holding:
            self._found.append(hearing or Overheard(""))
        self._holding = False

    def _speech(self, burst: Burst, lead: int = LEAD, tail: int = TAIL) -> Speech:
        end, first = self._sound.end, burst.start - lead
        if self._echo_until > first:
            again = self._echo.reclean(min(end - first * BLOCK, LONGEST_RECLEAN))
            self._sound.rewrite(end - len(again), again)
        first = max(first, 0)
        return Speech(
            sound=self._sound.read(first * BLOCK, min((burst.stop + tail) * BLOCK, end)),
            room=self._sound.read(max(0, (burst.start - 50) * BLOCK), end),
            start=(burst.start - first) * BLOCK / RATE,
            stop=(burst.stop - first) * BLOCK / RATE,
            strong=(burst.strong - first) * BLOCK / RATE,
            pauses=(burst.pauses - first) * BLOCK / RATE,
            voiced=burst.voiced >= 3,
        )

    def _clear(self, burst: Burst) -> bool:
        return self._bursts.over_echo(burst) >= CLEAR_OF_ECHO

    def _own(self, command: Command, burst: Burst) -> bool:
        """Whether a person said this, rather than the caller."""
        if self._echo_until <= burst.start or self._clear(burst):
            return True
        said = {
            word
            for text, end in self._said.items()
            if end > burst.start - 50
            for word in spoken(words_of(text))
        }
        urgent = command.intent in (Intent.CLAIM, Intent.PAUSE)
        whole_word = burst.length >= SHORTEST_CLAIM  # Leftover echo comes in shorter flickers.
        return urgent and whole_word and not said & set(words_of(command.text))
