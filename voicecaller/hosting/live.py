"""Feed the loop from a real table: microphone, speaker, keyboard and board."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue

from voicecaller.audio import Samples
from voicecaller.audio.devices import Devices
from voicecaller.errors import UserError
from voicecaller.files.evenings import Entry
from voicecaller.game.events import Report, Said
from voicecaller.game.expectation import expectation
from voicecaller.game.inputs import Pressed
from voicecaller.game.state import State
from voicecaller.hosting.device_news import DeviceNews
from voicecaller.hosting.live_listening import LiveListening
from voicecaller.hosting.loop import Loop
from voicecaller.hosting.session import LONGEST_BACKLOG, Recorder, apply
from voicecaller.hosting.speaker_output import SpeakerOutput
from voicecaller.hosting.store import DiskStore
from voicecaller.terminal.keyboard import Keyboard
from voicecaller.terminal.keys import Key, command_for


@dataclass
class Live:
    loop: Loop
    store: DiskStore
    devices: Devices
    device_news: DeviceNews
    output: SpeakerOutput
    listening: LiveListening
    keyboard: Keyboard
    notices: SimpleQueue[str]
    buttons: Callable[[], Sequence[str | Pressed]] | None
    recorder: Recorder | None
    first_run: bool
    show_hearing: Sequence[Callable[[bool], None]]  # Each is told whether the caller can hear.
    interrupted: bool = False  # Set by a signal handler.
    _begun: bool = False
    _listening: bool = False
    _can_hear: bool | None = None
    _had_microphone: bool = False
    _saying: str | None = None
    _faults: dict[str, str] = field(default_factory=dict)
    _backlog: deque[tuple[Samples, Samples, str | None]] = field(
        default_factory=lambda: deque(maxlen=LONGEST_BACKLOG)
    )

    def run(self) -> None:
        loop = self.loop
        while not (loop.finished or self.interrupted or self._nobody_can_reach_us()):
            heard, played = self.devices.read()
            self._record(heard, played)
            loop.advance()
            self._hear(heard, played)
            self._watch_faults()
            if self.listening.meaning and not loop.understanding.guessing:
                self._enter(Entry(t=loop.now, guessing=True))
            if not self.listening.refusal:
                self.device_news.update(self.devices)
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
            if self._saying and not loop.narrator.saying:
                self._saying = None
                self._note(Entry(t=loop.now, saying=""))

    def update(self, t: float, state: State, events: Sequence[Report]) -> None:
        for event in events:
            if isinstance(event, Said):
                self._saying = event.text
                self._note(Entry(t=t, saying=event.text))

    def close(self) -> None:
        recorder, self.recorder = self.recorder, None
        with suppress(UserError):
            if recorder:
                recorder.close()

    def _given(self) -> list[str | Key | Pressed]:
        typed = self.keyboard.take()
        return [*([typed] if typed else []), *(self.buttons() if self.buttons else [])]

    def _entry_for(self, given: str | Key | Pressed) -> Entry:
        loop = self.loop
        if isinstance(given, str):
            return Entry(t=loop.now, typed=given)
        if isinstance(given, Key):
            topic = expectation(loop.state, loop.table).phase
            given = Pressed(command_for(given, topic, loop.state.in_round))
        return Entry(t=loop.now, pressed=given.command, question=given.question)

    def _hear(self, heard: Samples, played: Samples) -> None:
        self._backlog.append((heard, played, self.loop.narrator.saying))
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
        self._with_recorder(lambda recorder: recorder.note(entry))

    def _record(self, heard: Samples, played: Samples) -> None:
        self._with_recorder(lambda recorder: recorder.sound(heard, played))

    def _with_recorder(self, write: Callable[[Recorder], None]) -> None:
        try:
            if self.recorder:
                write(self.recorder)
        except UserError as error:
            self.close()
            self.notices.put(f"Recording has stopped. {error} Play goes on.")
