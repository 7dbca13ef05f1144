"""The game as a pure function: a state and one input give a new state and events."""

from voicecaller.game import evening, readback, timing
from voicecaller.game.choice import choose
from voicecaller.game.events import Event, Heard, Hush, Ignored, Weight
from voicecaller.game.expectation import expectation, parse_typed
from voicecaller.game.inputs import Faults, Input, Moment, Notice, Pressed, Table, Tick, Typed
from voicecaller.game.modes import ANY_TIME, RULES
from voicecaller.game.state import Mode, State
from voicecaller.game.turn import Turn
from voicecaller.phrases import grammar
from voicecaller.phrases.commands import ClaimBegun, ClaimUnclear, Command, Intent, Overheard

MOST_APOLOGIES = 4  # In a row, so that a chatty table is not answered for ever.
LONGEST_REMEMBERED = 120  # Characters of what was heard.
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
        case Pressed(command):
            _obey(turn, command)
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
    turn.emit(Heard(command.text, intent.value, _numbers(state, command)), Hush(Weight.PROMPT))
    state.reminders = state.unheard = 0
    state.waiting &= intent is Intent.HELP or intent in ANY_TIME
    if state.follow_up == "correcting":
        state.follow_up = None
    if state.suspecting and intent is not Intent.CLAIM:
        state.cut = tuple(line for line in state.cut if line.weight > Weight.PROMPT)
        turn.release()
    state.suspecting = False
    while RULES[state.mode].yields and not _belongs_to(state.mode, intent):
        turn.set_modes_unreported(*state.modes[:-1])
    if action := RULES[state.mode].actions.get(intent) or ANY_TIME.get(intent):
        action(turn)
    elif intent is Intent.HELP:
        _help(turn)
    elif intent not in _ANSWERS:
        turn.prompt()
    turn.release()
    if intent is not Intent.WHAT_HEARD:
        state.last_heard, state.last_understood = command.text[:LONGEST_REMEMBERED], True


def _numbers(state: State, command: Command) -> tuple[int, ...]:
    """A read-back's words are taken as a card allows, which may not be their likeliest reading."""
    in_words = not all(map(str.isdigit, command.tokens))
    if state.round and state.round.claim and command.intent is Intent.NUMBERS and in_words:
        return choose(command.tokens, state.round.part).balls
    return command.numbers


def _belongs_to(mode: Mode, intent: Intent) -> bool:
    harmless = intent in (*ANY_TIME, *_ANSWERS, Intent.HELP)
    return intent in RULES[mode].actions or (harmless and mode is not Mode.RESTATING)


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
    if RULES[state.mode].listening not in ("lobby", "drawing", "paused"):
        turn.prompt()


def _may_claim(state: State) -> bool:
    in_draw = RULES[state.mode].listening in ("drawing", "paused")
    return bool(in_draw and state.round and state.round.win_possible)


def _suspect(turn: Turn) -> None:
    state = turn.state
    if _may_claim(state) and state.mode is Mode.DRAWING and not state.suspecting:
        state.suspecting, state.suspected_at = True, turn.moment.now
        state.cut = tuple(line for line in turn.moment.unsaid if line.weight < Weight.VITAL)
        turn.report_hold()
        turn.emit(Hush(Weight.CALL))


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
        turn.release()
    if not text.strip() or state.mode is Mode.BREAK:
        return
    state.last_heard, state.last_understood = text[:LONGEST_REMEMBERED], False
    checking = state.round and state.round.claim and state.mode is not Mode.OFFER
    if checking and not (turn.moment.unsaid or state.waiting or state.unheard >= MOST_APOLOGIES):
        state.unheard += 1
        readback.not_understood(turn)
