"""The game as a pure function: a state and one input give a new state and events."""

from voicecaller.game.cards import pictures
from voicecaller.game.claims import readback, suspicion
from voicecaller.game.draw import presence
from voicecaller.game.events import Event, Heard, Hush, Ignored, Weight
from voicecaller.game.inputs import (
    CardOffered,
    Faults,
    Input,
    Moment,
    Notice,
    Pressed,
    Table,
    Tick,
    Typed,
)
from voicecaller.game.lobby import evening, faults
from voicecaller.game.machine import timing
from voicecaller.game.machine.modes import MACHINE
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode, State
from voicecaller.game.talk import misunderstood
from voicecaller.phrases.commands import (
    ClaimBegun,
    ClaimUnclear,
    Command,
    Hearing,
    Intent,
    Overheard,
    Unsure,
)

Step = tuple[State, list[Event]]


def begin(state: State, table: Table, moment: Moment, first_run: bool = False) -> Step:
    """The evening's first words."""
    turn = Turn(MACHINE, state, table, moment)
    evening.welcome(turn, first_run)
    pictures.take_up_if_free(turn)
    return turn.state, turn.events


def step(state: State, table: Table, moment: Moment, happening: Input) -> Step:
    """The state that is passed in is never changed. It is returned as it is if nothing happens."""
    action = timing.due(state, moment) if isinstance(happening, Tick) else None
    late = isinstance(happening, Pressed) and happening.question not in (None, state.question)
    if state.ended or late or (isinstance(happening, Tick) and not action):
        return state, []
    turn = Turn(MACHINE, state, table, moment)
    match happening:
        case Tick():
            assert action
            turn.run(action)
        case Typed(text, meaning):
            _read(turn, text, meaning or Overheard(text))
        case Pressed(command, question):
            turn.state.question += question is not None  # It has had its answer.
            _obey(turn, command)
        case Faults(messages):
            faults.changed(turn, messages)
        case Notice(text, holds):
            turn.announce("text", text=text)
            if holds:
                suspicion.drop(turn)
                presence.speaker_changed(turn)
        case CardOffered():
            pictures.offered(turn, happening)
        case _:
            turn.by_ear = True
            _hear(turn, happening)
    pictures.take_up_if_free(turn)
    return turn.state, turn.events


def _read(turn: Turn, text: str, meaning: Hearing) -> None:
    intent = meaning.intent if isinstance(meaning, Command) else None
    if intent is Intent.CLAIM_TOO and not turn.state.checking:
        intent, meaning = None, Overheard(text)  # With no claim to join, "me too" is talk.
    if intent in (None, Intent.BARE_NUMBER):
        turn.emit(Ignored(text))
    _hear(turn, meaning)


def _hear(turn: Turn, hearing: Hearing) -> None:
    turn.state.quiet_calls = 0
    match hearing:
        case Command(Intent.BARE_NUMBER):
            suspicion.drop(turn)
            if Intent.BARE_NUMBER in MACHINE.intents(turn.state.modes, turn.state.cage):
                turn.obey(hearing)
                turn.report_hold()
        case Command():
            _obey(turn, hearing)
        case ClaimBegun():
            suspicion.hold(turn)
        case ClaimUnclear():
            suspicion.ask(turn, Command(Intent.CLAIM))
        case Unsure(Command(Intent.CLAIM | Intent.CLAIM_TOO) as command):
            suspicion.ask(turn, command)
        case Unsure(command):
            suspicion.drop(turn)
            misunderstood.unsure(turn, command)
        case Overheard():
            suspicion.drop(turn)
            misunderstood.overheard(turn, hearing)


def _obey(turn: Turn, command: Command) -> None:
    state, intent = turn.state, command.intent
    numbers = readback.numbers_meant(state, command)
    turn.emit(Heard(command.text, intent.reported, numbers, command.doubtful), Hush(Weight.PROMPT))
    state.reminders = state.unheard = state.quiet_calls = 0
    state.hushed_until, state.speaker_changed = 0.0, False
    if state.mode is Mode.SUSPECTING:
        suspicion.settle(turn, command)
    if not turn.obey(command):
        misunderstood.out_of_place(turn)
    turn.report_hold()
    turn.say_what_was_cut()
    if intent is not Intent.PREVIOUS:
        state.looked_back = 0
    if intent is not Intent.WHAT_HEARD:
        misunderstood.remember(turn, command.text, understood=True)
