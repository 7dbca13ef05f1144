"""Start listening at a live table as soon as one recogniser is there, and tell how it goes."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from voicecaller.errors import UserError
from voicecaller.game.expectation import expectation
from voicecaller.hosting.listening import Arrivals
from voicecaller.hosting.loop import Loop
from voicecaller.models.catalogue import MEANING, Choices
from voicecaller.models.model import OFF
from voicecaller.phrases.understanding import Understanding

if TYPE_CHECKING:  # Slow to import.
    from voicecaller.hearing.listener import Listener
    from voicecaller.hearing.recogniser import Recogniser
    from voicecaller.phrases.meaning import Meaning

FIRST_PROGRESS_S, PROGRESS_EVERY_S = 15.0, 45.0
FIRST_CHOICE_WAIT_S = 5.0  # For the better listener, when both are loading.


class LiveListening:
    """Nothing here waits: call `update` for each block."""

    def __init__(self, choices: Choices, loop: Loop, notify: Callable[[str], None]) -> None:
        self.listener: Listener | None = None
        self.refusal: UserError | None = None  # The user's own model or claim word will not do.
        self._loop, self._notify = loop, notify
        self._joined: list[Recogniser] = []
        self._told: set[str] = set()
        self._progress_at, self._per_cent_told = FIRST_PROGRESS_S, 0
        loop.understanding = Understanding(lambda: self.meaning)
        loop.understanding.guessing = False
        try:
            self._arrivals = Arrivals(choices)
        except UserError as error:
            self._arrivals = Arrivals(dict.fromkeys(choices, OFF))
            self._refuse(error)

    @property
    def downloading(self) -> bool:
        """The caller cannot hear until a download ends."""
        return not (self.refusal or self.hopeless or self._arrivals.one_is_here)

    @property
    def hopeless(self) -> bool:
        """No recogniser will come."""
        return not self.refusal and all(each.problem for each in self._arrivals.recognisers)

    @property
    def meaning(self) -> "Meaning | None":
        """The sentence model, once it is there."""
        arrivals = [] if self.refusal else self._arrivals.all
        return next((each.loaded for each in arrivals if each.model is MEANING), None)

    def update(self) -> list[str]:
        """Returns the names of the recognisers that have just joined."""
        if self.refusal:
            return []
        before = len(self._joined)
        try:
            self._take_up_recognisers()
        except UserError as error:
            if not self.listener:
                self._refuse(error)
                return []
            self._tell_once("shortfall", f"{error} Play goes on without it.")
        self._tell_of_downloads()
        if shortfall := self._arrivals.shortfall():
            if self.hopeless:
                self._tell_once("deaf", f"I cannot hear, but typing works. {shortfall}")
            else:
                self._tell_once("shortfall", shortfall)
        return [each.name for each in self._joined[before:]]

    def close(self) -> None:
        self._arrivals.close()

    def _take_up_recognisers(self) -> None:
        loop, arrivals = self._loop, self._arrivals
        pending = [each for each in arrivals.all if each.pending()]
        for arrival in arrivals.recognisers:
            if arrival in pending and not arrival.downloading and loop.now < FIRST_CHOICE_WAIT_S:
                return
            if not arrival.loaded or arrival.problem or arrival.loaded in self._joined:
                continue
            if self.listener:
                self.listener.add(arrival.loaded)
            else:
                from voicecaller.hearing.listener import Listener

                now = expectation(loop.state, loop.table)
                self.listener = Listener([arrival.loaded], now, understanding=loop.understanding)
            self._joined.append(arrival.loaded)
            loop.listen_with(self.listener)
            if (word := loop.table.claim_word) and not self.listener.knows(word):
                self._tell_once("word", f'I cannot hear the claim word "{word}". Say "bingo".')

    def _tell_of_downloads(self) -> None:
        if not self.downloading:
            if any(each.downloading and each.share for each in self._arrivals.recognisers):
                news = "I am downloading a second speech model, to hear better. Play need not wait."
                self._tell_once("download", news)
            return
        self._tell_once("download", "First I must download my speech models. This is done once.")
        per_cent = int(self._arrivals.share * 20) * 5
        if self._loop.now >= self._progress_at and per_cent < 100:
            # A wait for a busy server must not pass for a crash.
            slow = "" if per_cent > self._per_cent_told else " It is slow, but I am still trying."
            self._progress_at, self._per_cent_told = self._loop.now + PROGRESS_EVERY_S, per_cent
            self._notify(f"{per_cent} per cent downloaded.{slow}")

    def _tell_once(self, subject: str, news: str) -> None:
        if subject not in self._told:
            self._told.add(subject)
            self._notify(news)

    def _refuse(self, error: UserError) -> None:
        self.refusal = error
        self._notify(f"I cannot start. {error}")
