"""Stop the draw at the first sign of a claim, and go on if it was none."""

from voicecaller.game.events import Hush, Weight
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode
from voicecaller.phrases.commands import Command, Intent, Topic

_IN_DRAW = (Topic.DRAWING, Topic.PAUSED, Topic.PACE_QUESTION, Topic.CORRECTING)


def hold(turn: Turn) -> None:
    if turn.drawing and turn.round.win_possible:
        turn.state.cut = tuple(line for line in turn.moment.unsaid if line.weight < Weight.VITAL)
        turn.push(Mode.SUSPECTING)
        turn.emit(Hush(Weight.CALL))


def drop(turn: Turn) -> None:
    if turn.state.mode is Mode.SUSPECTING:
        turn.pop()
        turn.say_what_was_cut()


def settle(turn: Turn, command: Command) -> None:
    """A claim keeps the hold. Any other command would have cut off a prompt, but not a call."""
    if command.intent is Intent.CLAIM:
        turn.pop_unreported()
    else:
        turn.state.cut = tuple(line for line in turn.state.cut if line.weight > Weight.PROMPT)
        drop(turn)


def ask(turn: Turn) -> None:
    state, machine = turn.state, turn.machine
    in_draw = state.in_round and not state.checking and machine.topic(state.modes) in _IN_DRAW
    if in_draw and turn.round.win_possible:
        turn.interrupt()
        lasting = (mode for mode in state.modes if not machine[mode].yields)
        turn.set_modes(*lasting, Mode.ASK_CLAIM)
        turn.prompt()
    elif state.mode in (Mode.SHARING, Mode.LAST_CHANCE):
        turn.emit(Hush(Weight.PROMPT))
        turn.say("not_caught")
        turn.ask(Mode.SHARING)
    else:
        drop(turn)
