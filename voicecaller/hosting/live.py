"""Feed the loop from a real table: microphone, speaker, keyboard and board."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Protocol

from voicecaller.audio import Samples
from voicecaller.audio.devices import Devices
from voicecaller.files.evenings import Entry
from voicecaller.game.inputs import CardOffered, Notice, Pressed, Table
from voicecaller.game.state import State
from voicecaller.hosting.device_news import DeviceNews
from voicecaller.hosting.live_listening import LiveListening
from voicecaller.hosting.loop import LONGEST_BACKLOG, Loop
from voicecaller.hosting.playback import apply
from voicecaller.hosting.recorder import Recorder, as_recorded
from voicecaller.hosting.speaker_output import SpeakerOutput
from voicecaller.hosting.store import DiskStore
from voicecaller.speech.voice import has_voice

Given = str | Pressed | Notice | CardOffered  # A string is a typed line.


class Typist(Protocol):
    present: bool  # There was somewhere for typing to come from.
    ended: bool

    def given(self, state: State, table: Table) -> str | Pressed | None:
        """The next line that was typed, or what the next key asks for. This must not block."""


@dataclass
class Live:
    loop: Loop
    store: DiskStore
    devices: Devices
    device_news: DeviceNews
    output: SpeakerOutput
    listening: LiveListening
    keyboard: Typist
    notices: SimpleQueue[str]
    buttons: Callable[[], Sequence[Given]] | None
    recorder: Recorder | None
    first_run: bool
    show_hearing: Sequence[Callable[[bool], None]]  # Each is told whether the caller can hear.
    interrupted: bool = False  # Set by a signal handler.
    _begun: bool = False
    _listening: bool = False
    _can_hear: bool | None = None
    _had_microphone: bool = False
    _faults: dict[str, str] = field(default_factory=dict)
    _backlog: deque[tuple[Samples, Samples, str | None]] = field(
        default_factory=lambda: deque(maxlen=LONGEST_BACKLOG)
    )

    def run(self) -> None:
        loop = self.loop
        loop.notify, loop.has_voice = self.notices.put, self._has_voice
        while not (loop.finished or self.interrupted or self._nobody_can_reach_us()):
            heard, played = map(as_recorded, self.devices.read())
            if self.recorder:
                self.recorder.sound(heard, played)
            self._backlog.append((heard, played, loop.narrator.saying))
            loop.advance()
            self._hear()
            self._watch_faults()
            if self.listening.meaning and not loop.understanding.guessing:
                self._enter(Entry(t=loop.now, guessing=True))
            if not self.listening.refusal and (news := self.device_news.update(self.devices)):
                self._enter(Entry(t=loop.now, notice=news, holds=True))
            while not self.notices.empty():
                self._enter(Entry(t=loop.now, notice=self.notices.get()))
            given = self._given()
            if self.listening.refusal:
                if not loop.narrator.unsaid:
                    raise self.listening.refusal
                continue
            if not self._begun and (given or not self.listening.downloading):
                self._begun = True
                self._enter(Entry(t=loop.now, begin=self.first_run))
            for each in given:
                self._enter(self._entry_for(each))
            loop.tick()
            self.output.mend(loop.now)
            self.output.prepare(loop.state.game, loop.state.settings)

    def _has_voice(self, language: str) -> bool:
        if not (found := has_voice(language)):
            self._note(Entry(t=self.loop.now, no_voice=language))
        return found

    def _given(self) -> list[Given]:
        typed = self.keyboard.given(self.loop.state, self.loop.table)
        return [*([typed] if typed else []), *(self.buttons() if self.buttons else [])]

    def _entry_for(self, given: Given) -> Entry:
        now = self.loop.now
        match given:
            case Pressed(command, question):
                return Entry(t=now, pressed=command, question=question)
            case Notice(text, holds):
                return Entry(t=now, notice=text, holds=holds)
            case CardOffered():
                return Entry(t=now, offered=given)
        return Entry(t=now, typed=given)

    def _hear(self) -> None:
        for name in self.listening.update():
            self._note(Entry(t=self.loop.now, recogniser=name))
        if self.listening.listener and not self._listening:
            self._listening = True
            self.store.remember({})  # The settings file marks the first run as done.
        while self._listening and self._backlog:
            self.loop.hear(*self._backlog.popleft())

    def _watch_faults(self) -> None:
        devices = self.devices.faults
        self._had_microphone |= "microphone" not in devices
        can_hear = self._listening and devices.keys().isdisjoint({"microphone", "muted"})
        if can_hear != self._can_hear:
            self._can_hear = can_hear
            for show in self.show_hearing:
                show(can_hear)
        found = devices | ({"speech": self.output.fault} if self.output.fault else {})
        # A lost device fails in several ways before it returns, but it is one fault.
        faults = {kind: self._faults.get(kind, message) for kind, message in found.items()}
        unsure = self._begun and (self.devices.unsure or not self._listening)
        deaf = bool(faults or unsure or self.listening.downloading or self.listening.hopeless)
        if deaf != self.loop.deaf:
            self._enter(Entry(t=self.loop.now, deaf=deaf))
        if faults != self._faults:
            self._faults = faults
            self._enter(Entry(t=self.loop.now, faults=tuple(faults.values())))

    def _nobody_can_reach_us(self) -> bool:
        """The typing has ended, and there never was another way in."""
        if not self.keyboard.ended or self.buttons or self.loop.table.stay:
            return False
        if self.loop.narrator.unsaid or not self._begun or self.loop.moment.quiet < 0.1:
            return False
        no_microphone = self._listening and not self._had_microphone and self.keyboard.present
        return self.notices.empty() and (self.listening.hopeless or no_microphone)

    def _enter(self, entry: Entry) -> None:
        """Whatever reaches the game goes through the recording's log, so a replay matches."""
        self._note(entry)
        apply(entry, self.loop)

    def _note(self, entry: Entry) -> None:
        if self.recorder:
            self.recorder.note(entry)
