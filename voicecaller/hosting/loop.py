"""The one loop. Whoever owns the audio calls `advance` and then `tick` for each 20 ms block."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.game.events import Changed, Event, Hush, Ignored, Report, Say, Weight
from voicecaller.game.expectation import expectation
from voicecaller.game.inputs import Input, Moment, Notice, Table, Tick, Typed
from voicecaller.game.machine import controller
from voicecaller.game.state import State
from voicecaller.hosting.narrator import Narrator, SpeechOutput
from voicecaller.hosting.second_language import without_a_voice
from voicecaller.phrases.commands import Command, Expectation
from voicecaller.phrases.understanding import Understanding
from voicecaller.speech.voice import has_voice

if TYPE_CHECKING:  # A script needs no speech model, and Vosk is slow to import.
    from voicecaller.hearing.listener import Listener

# People pause between the numbers of a card, and the caller must not talk over the next one.
READING_PAUSE = 1.0
LONGEST_WAIT = 10.0
FEW_ITEMS = 8
LONGEST_BACKLOG = 5 * RATE // BLOCK  # The sound that is kept until a first recogniser joins.


class Watcher(Protocol):
    def update(self, t: float, state: State, events: Sequence[Report]) -> None:
        """The state changed, or something happened. This must not block."""


class Store(Protocol):
    def save(self, state: State, events: Sequence[Event]) -> str | None:
        """Keep the change. Returns news about saving, if there is any for the table."""


class Loop:
    def __init__(
        self,
        state: State,
        table: Table,
        output: SpeechOutput,
        watchers: Sequence[Watcher],
        store: Store | None = None,
    ) -> None:
        self.state = state
        self.table = table
        self.narrator = Narrator(output)
        self.understanding = Understanding()
        self.notify: Callable[[str], None] = lambda news: self.handle(Notice(news))
        """Takes the store's news. Live play sends it round by the recording's log."""
        self.explain_ignored: Callable[[Typed, Expectation], None] = lambda line, expected: None
        self.has_voice: Callable[[str], bool] = has_voice
        self.deaf = False
        self.blocks = 0
        self._listener: Listener | None = None
        self._watchers = watchers
        self._store = store
        self._wait_limit = 0.0
        self._games_checked: set[str] = set()

    @property
    def now(self) -> float:
        return self.blocks * BLOCK / RATE

    @property
    def quiet(self) -> float:
        return self.now - self.narrator.silent_since if self.narrator.silent else 0.0

    @property
    def moment(self) -> Moment:
        talking = bool(self._listener and self._listener.talking)
        return Moment(self.now, self.quiet, self.narrator.unsaid, talking, self.deaf)

    @property
    def finished(self) -> bool:
        return self.state.ended and not self.narrator.unsaid

    def begin(self, first_run: bool = False) -> None:
        self._apply(*controller.begin(self.state, self.table, self.moment, first_run))

    def listen_with(self, listener: "Listener") -> None:
        self._listener = listener
        self._note_unknown_names(listener)
        listener.expect(expectation(self.state, self.table))
        if self.blocks:  # Or else the welcome comes first.
            self._name_unheard_items(listener)

    def _name_unheard_items(self, listener: "Listener") -> None:
        game = self.state.game
        if game.theme and game.name not in self._games_checked:
            self._games_checked.add(game.name)
            if names := [item.name for item in game.theme.items if not listener.knows(item.name)]:
                # Many are too long to sit through, so any command may cut them off.
                weight = Weight.VITAL if len(names) <= FEW_ITEMS else Weight.PROMPT
                line = Say("unheard_items", game.name, {"names": tuple(names)}, weight)
                self.narrator.add(line, self.state.settings)

    def _note_unknown_names(self, listener: "Listener") -> None:
        unknown = (name for name in self.state.settings.players if not listener.knows(name))
        self.table = replace(self.table, unknown_names=frozenset(unknown))

    def advance(self) -> None:
        """Let one block of time pass."""
        self.blocks += 1
        self.speak()

    def speak(self) -> None:
        if said := self.narrator.advance(self.now):
            self.report(said)

    def hear(self, heard: Samples, played: Samples, saying: str | None) -> None:
        if not self._listener:
            return
        narrator, now = self.narrator, self.now
        if self._listener.talking and now < min(narrator.prompts_wait_until, self._wait_limit):
            narrator.prompts_wait_until = now + READING_PAUSE
        for hearing in self._listener.feed(heard, played, saying):
            dictating = self.state.checking or self.state.enrolment
            if isinstance(hearing, Command) and hearing.tokens and dictating:
                narrator.prompts_wait_until = now + READING_PAUSE
                self._wait_limit = now + LONGEST_WAIT
            self.handle(hearing)

    def tick(self) -> None:
        if self.narrator.silent:  # Every timer counts the caller's silence.
            self.handle(Tick())

    def handle(self, happening: Input) -> None:
        if isinstance(happening, Typed):
            now = expectation(self.state, self.table)
            meaning = self.understanding.understand(happening.text, now, typed=True)
            happening = replace(happening, meaning=meaning)
        state, events = controller.step(self.state, self.table, self.moment, happening)
        if isinstance(happening, Typed) and any(isinstance(each, Ignored) for each in events):
            self.explain_ignored(happening, now)
        if state is not self.state:
            self._apply(state, events)

    def report(self, events: Sequence[Report]) -> None:
        for watcher in self._watchers:
            watcher.update(self.now, self.state, events)

    def _apply(self, state: State, events: list[Event]) -> None:
        if (language := state.settings.also_in) and not self.has_voice(language):
            state, events = without_a_voice(self.state, state, events)
        self.state = state
        # First, so that nothing is announced that a power cut could take back.
        news = self._store.save(state, events) if self._store else None
        reports: list[Report] = []
        for event in events:
            if isinstance(event, Say):
                self.narrator.add(event, state.settings)
            elif isinstance(event, Hush):
                self.narrator.hush(event.weight, self.now)
            else:
                reports.append(event)
        self.report([*reports, *self.narrator.advance(self.now)])
        if self._listener:
            if any(isinstance(event, Changed) for event in events):
                self._note_unknown_names(self._listener)
            self._listener.expect(expectation(state, self.table))
            self._name_unheard_items(self._listener)
        if news:
            self.notify(news)
