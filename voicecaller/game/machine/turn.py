"""One step in the making: the state being changed, and the events so far."""

from collections.abc import Callable
from dataclasses import replace

from voicecaller.game.events import Event, Hold, Hush, Resume, Say, Weight
from voicecaller.game.inputs import Moment, Table
from voicecaller.game.machine.description import Machine
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.round import Claim, Correction, Result, Round, Win
from voicecaller.game.state import Mode, State
from voicecaller.phrases.commands import Command, Intent

NEW_CARD = "card"  # The hold of the modes that add one.


def _record(state: State) -> tuple[object, ...]:
    """All that decides who has won."""
    if not (round_ := state.round):
        return ()
    playing = state.in_round and Mode.OFFER not in state.modes
    balls = round_.called, round_.corrections, round_.stage
    people = round_.deck, round_.away, state.settings.spot_winners, state.settings.players
    return playing, *balls, *people, round_.wins, round_.results, round_.winners_wanted


class Turn:
    def __init__(
        self, machine: "Machine[Turn]", state: State, table: Table, moment: Moment
    ) -> None:
        self.machine = machine
        self.state = state.draft()
        self.table = table
        self.moment = moment
        self.command = Command(Intent.REPEAT)  # The command being obeyed, when there is one.
        self.by_ear = False  # It was spoken, so it may have been misheard.
        self.confirmed = False  # It has had its yes.
        self.events: list[Event] = []
        self.new_corrections: list[Correction] = []  # Since the winners were last worked out.
        self._counted = _record(state)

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
        self.emit(self._line(key, values, weight))

    def _line(self, key: str, values: dict[str, object], weight: Weight = Weight.PROMPT) -> Say:
        state = self.state
        if "card" in values or "cards" in values:
            values["ordinals"] = (self.round.deck if state.in_round else state.deck).ordinals
        game = state.enrolment.game if state.enrolment else state.game
        return Say(key, game.name, values, weight)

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
        self.run(actions[command.intent])
        return True

    def run(self, action: "Action") -> None:
        """Take a step, and each that follows from its outcome, until the table must speak."""
        while True:
            outcome = action(self)
            if _record(self.state) != self._counted:
                outcome = self.machine.recount(self) or outcome
                self._counted, self.new_corrections = _record(self.state), []
            if not isinstance(outcome, Outcome):
                break
            action = self.machine.follows[outcome]
        if outcome:
            self.ask(outcome)

    def amend_result(self, at: int, wins: tuple[Win, ...]) -> Result:
        """Change a closed place, in the round and in the evening's list."""
        results, tonight = list(self.round.results), list(self.state.tonight)
        results[at] = results[at].model_copy(update={"wins": wins})
        if count := min(len(tonight), len(results)):  # The round's are the last of them.
            tonight[-count:] = results[-count:]
        self.round.results, self.state.tonight = tuple(results), tuple(tonight)
        return results[at]

    def sure(self, key: str, **values: object) -> bool:
        """Ask before the command is carried out. After a yes it comes again, and this is True."""
        if not self.confirmed:
            self.offer(self.command, key, **values)
        return self.confirmed

    def offer(self, command: Command, key: str, **values: object) -> None:
        """Ask a question to which a yes gives this command."""
        self.state.pending, self.state.asking = command, self._line(key, values)
        self.ask_on_top(Mode.ASK_SURE)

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
        if all(self.machine[mode].hold != NEW_CARD for mode in state.modes):
            state.enrolment = None


Action = Callable[[Turn], Next]
