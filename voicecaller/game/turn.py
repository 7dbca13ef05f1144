"""One step in the making: the state being changed, and the events so far."""

from dataclasses import replace

from voicecaller.game import prompts
from voicecaller.game.events import Event, Hold, Hush, Resume, Say, Weight
from voicecaller.game.inputs import Moment, Table
from voicecaller.game.round import Claim, Round
from voicecaller.game.state import Mode, State
from voicecaller.phrases.commands import Command, Intent

# Every other mode that lies on the draw belongs to a claim.
HOLD_REASONS = {
    Mode.DRAWING: None,
    Mode.RESTATING: "correction",
    Mode.REPLACING: "correction",
    Mode.ASK_REMOVE: "correction",
    Mode.PAUSED: "pause",
    Mode.STALLED: "fault",
    Mode.EXHAUSTED: "no balls",
    Mode.RECONCILING: "reconcile",
    Mode.BREAK: "break",
    Mode.OFFER: "saved",
    Mode.ASK_QUIT: "question",
    Mode.ASK_ABANDON: "question",
}


class Turn:
    def __init__(self, state: State, table: Table, moment: Moment) -> None:
        self.state = state.draft()
        self.table = table
        self.moment = moment
        self.command = Command(Intent.REPEAT)  # The command being obeyed, when there is one.
        self.events: list[Event] = []

    @property
    def round(self) -> Round:
        assert self.state.round
        return self.state.round

    @property
    def claim(self) -> Claim:
        assert self.round.claim
        return self.round.claim

    def emit(self, *events: Event) -> None:
        self.events += events

    def say(self, key: str, weight: Weight = Weight.PROMPT, **values: object) -> None:
        self.emit(Say(key, self.state.game.name, values, weight))

    def announce(self, key: str, **values: object) -> None:
        """Say something that must be heard to its end."""
        self.say(key, Weight.VITAL, **values)

    def prompt(self) -> None:
        """Say what the caller is waiting for."""
        self.emit(*prompts.prompt(self.state, self.table))

    def interrupt(self) -> None:
        """Stop speaking, even in the middle of a call."""
        unsaid = self.moment.unsaid + self.state.cut
        self.state.call_owed |= any(line.weight is Weight.CALL for line in unsaid)
        self.state.cut = ()
        self.emit(Hush(Weight.CALL))

    def release(self) -> None:
        """End a hold that was no claim, and say again what it cut off."""
        state = self.state
        state.suspecting = False
        self.report_hold()
        self.moment = replace(self.moment, unsaid=self.moment.unsaid + state.cut)
        self.emit(*state.cut)
        state.cut = ()

    def restate_last_call(self) -> None:
        self.state.call_owed = False
        if self.round.called:
            self.say("last_call", Weight.CALL, ball=self.round.called[-1])

    def push(self, mode: Mode) -> None:
        self.set_modes(*self.state.modes, mode)

    def pop(self) -> None:
        self.set_modes(*self.state.modes[:-1])

    def ask(self, mode: Mode) -> None:
        """Put this question in place of the open one."""
        self.set_modes(*self.state.modes[:-1], mode)
        self.prompt()

    def set_modes(self, *modes: Mode) -> None:
        self.set_modes_unreported(*modes)
        self.report_hold()

    def set_modes_unreported(self, *modes: Mode) -> None:
        """For a change on the way to another: the draw must not seem to run in between."""
        stalled = self.state.new_fault and modes == (Mode.DRAWING,)
        self.state.modes = (*modes, Mode.STALLED) if stalled else modes
        self.state.reminders = 0

    def report_hold(self) -> None:
        """The only source of hold and resume events, so they always match the modes."""
        state = self.state
        if not state.in_round:
            state.held = None
            return
        reason = "claim" if state.suspecting else HOLD_REASONS.get(state.mode, "claim")
        if reason != state.held:
            state.held = reason
            state.next_pending = False
            self.emit(Hold(reason) if reason else Resume())
