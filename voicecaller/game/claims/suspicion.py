"""Stop the draw at the first sign of a claim, and go on if it was none."""

from voicecaller.game.claims import naming
from voicecaller.game.events import Hush, Weight
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Claimant
from voicecaller.game.state import Mode
from voicecaller.phrases.commands import Command, Intent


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


def ask(turn: Turn, command: Command) -> None:
    """That was probably a claim. No ball is drawn, and nothing closes, before it is asked about."""
    state, machine = turn.state, turn.machine
    lasting = [mode for mode in state.modes if not machine[mode].yields]
    if not (state.in_round and Intent.CLAIM in machine.intents(state.modes, state.cage)):
        drop(turn)
    elif lasting[-1] in (Mode.SHARING, Mode.LAST_CHANCE):
        turn.emit(Hush(Weight.PROMPT))
        turn.say("not_caught")
        turn.set_modes(*lasting[:-1], Mode.SHARING)
        turn.prompt()
    elif state.checking:
        naming.queue(turn, Claimant(name=command.player, card=command.card, certain=False))
    elif turn.round.win_possible:
        turn.interrupt()
        state.pending = command
        turn.set_modes(*lasting, Mode.ASK_CLAIM)
        turn.prompt()
    else:
        drop(turn)
