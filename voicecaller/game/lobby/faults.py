"""Hold the draw while the sound is broken."""

from voicecaller.game.claims import suspicion
from voicecaller.game.draw import stages
from voicecaller.game.lobby import evening
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode


def changed(turn: Turn, messages: tuple[str, ...]) -> None:
    state = turn.state
    new = [message for message in messages if message not in state.faults]
    state.faults = messages
    suspicion.drop(turn)
    if new and state.in_round and state.mode is not Mode.OFFER:
        state.new_fault = True
        if turn.drawing:
            turn.interrupt()
            turn.set_modes(Mode.DRAWING, Mode.STALLED)
            turn.prompt()
            return
    for message in new:
        turn.announce("text", text=message)
    if not messages:
        state.new_fault = False
        turn.announce("mended")
        stalled = state.mode is Mode.STALLED
        turn.set_modes(*(mode for mode in state.modes if mode is not Mode.STALLED))
        if stalled:
            stages.go_on(turn)
        elif state.welcome_owed and state.mode is Mode.LOBBY:
            evening.teach(turn)
        else:
            turn.prompt()


def prompt(turn: Turn) -> None:
    for fault in turn.state.faults:
        turn.say("text", text=fault)
    turn.say("stalled")
