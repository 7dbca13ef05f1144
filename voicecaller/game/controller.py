"""The game as a pure function: a state and one input give a new state and events."""

from dataclasses import replace

from voicecaller.game import evening, readback, timing
from voicecaller.game.events import Event, Heard, Hush, Ignored, Weight
from voicecaller.game.expectation import expectation, parse_typed
from voicecaller.game.inputs import Faults, Input, Moment, Notice, Table, Tick, Typed
from voicecaller.game.modes import ANY_TIME, RULES
from voicecaller.game.state import Mode, State
from voicecaller.game.turn import Turn
from voicecaller.phrases import grammar
from voicecaller.phrases.commands import ClaimBegun, ClaimUnclear, Command, Intent, Overheard

MOST_APOLOGIES = 2  # In a row, so that a chatty table is not answered for ever.
LONGEST_REMEMBERED = 120  # Characters of what was heard.
_OPEN_TO_CLAIMS = (Mode.DRAWING, Mode.RESTATING, Mode.PAUSED, Mode.STALLED, Mode.EXHAUSTED)
_ANSWERS = (Intent.YES, Intent.NO, Intent.NUMBERS)

Step = tuple[State, list[Event]]


def begin(state: State, table: Table, moment: Moment, first_run: bool = False) -> Step:
    """The evening's first words."""
    turn = Turn(state, table, moment)
    evening.welcome(turn, first_run)
    return turn.state, turn.events


def step(state: State, table: Table, moment: Moment, happening: Input) -> Step:
    """The state that is passed in is never changed. It is returned as it is if nothing happens."""
    action = timing.due(state, moment) if isinstance(happening, Tick) else None
    if state.ended or (isinstance(happening, Tick) and not action):
        return state, []
    turn = Turn(state, table, moment)
    match happening:
        case Tick() if action:
            action(turn)
        case Typed(text):
            if command := parse_typed(text, state, table):
                _obey(turn, command)
            else:
                turn.emit(Ignored(text))
                _overhear(turn, text)
        case Command():
            _obey(turn, happening)
        case ClaimBegun():
            _suspect(turn)
        case ClaimUnclear():
            _ask_if_claim(turn)
        case Overheard(text):
            _overhear(turn, text)
        case Faults(messages):
            evening.faults_changed(turn, messages)
        case Notice(text):
            turn.announce("text", text=text)
    return turn.state, turn.events


def _obey(turn: Turn, command: Command) -> None:
    state, intent = turn.state, command.intent
    turn.command = command
    turn.emit(Heard(command.text, intent.value, command.numbers))
    if not _brings_nothing_new(state, command):
        turn.emit(Hush(Weight.PROMPT))
    state.reminders = state.unheard = 0
    state.waiting &= intent is Intent.HELP or intent in ANY_TIME
    if state.follow_up == "correcting":
        state.follow_up = None
    state.suspecting = False
    if intent is not Intent.CLAIM:
        _release(turn)
    while RULES[state.mode].yields and not _stays(state.mode, intent):
        # Not `pop`: the draw must not be reported as running on the way to another hold.
        state.modes = state.modes[:-1]
    if intent in (Intent.NEXT, Intent.NUMBERS):
        turn.report_hold()
    if action := RULES[state.mode].actions.get(intent) or ANY_TIME.get(intent):
        action(turn)
    elif intent is Intent.HELP:
        _help(turn)
    elif intent not in _ANSWERS:
        turn.prompt()
    if state.held == "claim" or state.mode is Mode.DRAWING:
        _release(turn)
    if intent is not Intent.WHAT_HEARD:
        state.last_heard, state.last_understood = command.text[:LONGEST_REMEMBERED], True


def _brings_nothing_new(state: State, command: Command) -> bool:
    """A second voice or an echo of the first must not cut the answer short."""
    if state.mode is Mode.DRAWING and state.round and state.round.cage:
        return command.intent is Intent.NUMBERS and command.numbers == state.round.called[-1:]
    return False


def _stays(mode: Mode, intent: Intent) -> bool:
    if mode is Mode.RESTATING:
        return False
    return intent in RULES[mode].actions or intent in ANY_TIME or intent is Intent.HELP


def _help(turn: Turn) -> None:
    state = turn.state
    heard_now = expectation(state, turn.table)
    entries = [grammar.entries()[key] for key in RULES[state.mode].help.split()]
    useless = {f"game_{state.game.name}"}
    if heard_now.cage or state.settings.pace != "manual":
        useless.add("next")
    if state.game.name == "race":
        useless |= {"claim", "correction", "list_patterns", "practice"}
    examples = [e.example for e in entries if e.fits(heard_now) and e.key not in useless]
    turn.say("help", examples=tuple(examples))
    if state.mode not in (Mode.LOBBY, *_OPEN_TO_CLAIMS):
        turn.prompt()


def _may_claim(state: State) -> bool:
    return bool(state.mode in _OPEN_TO_CLAIMS and state.round and state.round.win_possible)


def _suspect(turn: Turn) -> None:
    state = turn.state
    if _may_claim(state) and state.mode in (Mode.DRAWING, Mode.RESTATING) and not state.suspecting:
        state.suspecting = True
        state.cut = tuple(line for line in turn.moment.unsaid if line.weight < Weight.VITAL)
        turn.report_hold()
        turn.emit(Hush(Weight.CALL))


def _release(turn: Turn) -> None:
    """End a hold that was no claim, and say again what it cut off."""
    state = turn.state
    state.suspecting = False
    turn.report_hold()
    turn.moment = replace(turn.moment, unsaid=turn.moment.unsaid + state.cut)
    turn.emit(*state.cut)
    state.cut = ()


def _ask_if_claim(turn: Turn) -> None:
    state = turn.state
    state.suspecting = False
    if _may_claim(state):
        turn.interrupt()
        turn.set_modes(*(m for m in state.modes if m is not Mode.RESTATING), Mode.ASK_CLAIM)
        turn.prompt()
    elif state.mode in (Mode.SHARING, Mode.LAST_CHANCE):
        turn.emit(Hush(Weight.PROMPT))
        turn.ask(Mode.SHARING)


def _overhear(turn: Turn, text: str) -> None:
    state = turn.state
    if state.suspecting:
        _release(turn)
    if not text.strip() or state.mode is Mode.BREAK:
        return
    state.last_heard, state.last_understood = text[:LONGEST_REMEMBERED], False
    checking = state.round and state.round.claim and state.mode is not Mode.OFFER
    if checking and not (turn.moment.unsaid or state.waiting or state.unheard >= MOST_APOLOGIES):
        state.unheard += 1
        readback.not_understood(turn)
