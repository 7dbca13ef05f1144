"""One step in the making: the state being changed, and the events so far."""

from dataclasses import replace

from voicecaller.game.events import Event, Hold, Hush, Resume, Say, Weight
from voicecaller.game.inputs import Moment, Table
from voicecaller.game.machine.description import Machine
from voicecaller.game.round import Claim, Round
from voicecaller.game.state import Mode, State
from voicecaller.phrases.commands import Command, Intent


class Turn:
    def __init__(self, machine: Machine, state: State, table: Table, moment: Moment) -> None:
        self.machine = machine
        self.state = state.draft()
        self.table = table
        self.moment = moment
        self.command = Command(Intent.REPEAT)  # The command being obeyed, when there is one.
        self.by_ear = False  # It was spoken, so it may have been misheard.
        self.confirmed = False  # It has had its yes.
        self.events: list[Event] = []

    @property
    def round(self) -> Round:
        assert self.state.round
        return self.state.round

    @property
    def claim(self) -> Claim:
        assert self.round.claim
        return self.round.claim

    @property
    def drawing(self) -> bool:
        """Whether a round is on, with nothing holding its draw."""
        return self.state.in_round and not self.machine.hold(self.state.modes)

    def emit(self, *events: Event) -> None:
        self.events += events

    def say(self, key: str, weight: Weight = Weight.PROMPT, **values: object) -> None:
        self.emit(Say(key, self.state.game.name, values, weight))

    def announce(self, key: str, **values: object) -> None:
        """Say something that must be heard to its end."""
        self.say(key, Weight.VITAL, **values)

    def prompt(self) -> None:
        """Say what the caller is waiting for."""
        next(each.prompt for each in self.machine.downwards(self.state.modes) if each.prompt)(self)

    def obey(self, command: Command) -> bool:
        """Give the command to the topmost mode that takes it. False if none does."""
        state = self.state
        self.command = command
        if command.intent not in self.machine.intents(state.modes, state.cage):
            return False
        while command.intent not in (actions := self.machine[state.mode].actions_for(state.cage)):
            self.pop_unreported()
        actions[command.intent](self)
        return True

    def sure(self, key: str, **values: object) -> bool:
        """Ask before the command is carried out. After a yes it comes again, and this is True."""
        if not self.confirmed:
            self.state.pending = self.command
            self.state.asking = Say(key, self.state.game.name, values)
            self.ask_on_top(Mode.ASK_SURE)
        return self.confirmed

    def interrupt(self) -> None:
        """Stop speaking, even in the middle of a call."""
        unsaid = self.moment.unsaid + self.state.cut
        self.state.call_owed |= any(line.weight is Weight.CALL for line in unsaid)
        self.state.cut = ()
        self.emit(Hush(Weight.CALL))

    def say_what_was_cut(self) -> None:
        self.moment = replace(self.moment, unsaid=self.moment.unsaid + self.state.cut)
        self.emit(*self.state.cut)
        self.state.cut = ()

    def restate_last_call(self) -> None:
        self.state.call_owed = False
        if self.round.called:
            self.say("last_call", Weight.CALL, ball=self.round.called[-1])

    def push(self, mode: Mode) -> None:
        self.set_modes(*self.state.modes, mode)

    def pop(self) -> None:
        self.set_modes(*self.state.modes[:-1])

    def pop_unreported(self) -> None:
        """For a change on the way to another: the draw must not seem to run in between."""
        self._change_modes(self.state.modes[:-1])

    def become(self, mode: Mode) -> None:
        self.set_modes(*self.state.modes[:-1], mode)

    def ask(self, mode: Mode) -> None:
        """Put this question in place of the open one."""
        self.become(mode)
        self.prompt()

    def ask_on_top(self, mode: Mode) -> None:
        self.push(mode)
        self.prompt()

    def set_modes(self, *modes: Mode) -> None:
        self._change_modes(modes)
        self.report_hold()

    def report_hold(self) -> None:
        """The only source of hold and resume events, so they always match the modes."""
        state = self.state
        if not state.in_round:
            state.held = None
        elif (reason := self.machine.hold(state.modes)) != state.held:
            state.held = reason
            state.next_pending = False
            self.emit(Hold(reason) if reason else Resume())

    def _change_modes(self, modes: tuple[Mode, ...]) -> None:
        state = self.state
        stalled = state.new_fault and modes[0] is Mode.DRAWING and not self.machine.hold(modes)
        state.modes = (Mode.DRAWING, Mode.STALLED) if stalled else modes
        state.reminders = 0
        state.question += 1
