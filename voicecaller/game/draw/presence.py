"""Call no ball to a table that may not be hearing it."""

from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode, State

QUIET_CALLS = 20  # With no word from the table, before `check_table` asks.


def in_doubt(state: State) -> bool:
    silent = state.settings.check_table and state.quiet_calls >= QUIET_CALLS
    return (silent or state.speaker_changed) and not (state.automatic or state.cage)


def ask(turn: Turn) -> None:
    turn.set_modes(Mode.DRAWING, Mode.ASK_THERE)
    turn.prompt()


def prompt(turn: Turn) -> None:
    turn.say("ask_hearing_me" if turn.state.speaker_changed else "ask_there")


def speaker_changed(turn: Turn) -> None:
    """If the draw is not running, any command before its next ball is answer enough."""
    turn.state.speaker_changed = True
    if turn.drawing and in_doubt(turn.state):
        turn.state.call_owed = True
        ask(turn)
