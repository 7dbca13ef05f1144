"""What lies around the rounds: the welcome, a saved round, breaks, faults and the goodbye."""

from voicecaller.game import drawing, rounds, ruling, verdicts
from voicecaller.game.state import Mode, Plan
from voicecaller.game.turn import Turn


def welcome(turn: Turn, first_run: bool) -> None:
    state = turn.state
    if state.faults:
        turn.say("typing_works")
    if state.round and state.round.status == "unfinished":
        _offer(turn)
    elif first_run:
        _teach(turn)
    else:
        turn.prompt()


def _teach(turn: Turn) -> None:
    turn.say("welcome")
    turn.state.welcome_owed = bool(turn.state.faults)
    if turn.moment.deaf:
        turn.prompt()
    else:
        sound_check(turn)


def _offer(turn: Turn) -> None:
    turn.state.held = "saved"  # The draw never ran, so no hold is reported.
    turn.set_modes(Mode.DRAWING, Mode.OFFER)
    turn.prompt()


def resume_saved(turn: Turn) -> None:
    state, round_ = turn.state, turn.round
    state.rounds_begun = round_.number
    if (round_.game, round_.cage) != (state.plan.game, state.plan.cage):
        state.plan = Plan(stages=round_.stages, cage=round_.cage)
    state.new_fault = False
    if not (round_.claim or round_.wins):
        state.call_owed = True
        drawing.dismiss(turn)
        return
    if round_.claim:
        turn.say("resuming_claim")
        ruling.drop(turn)
    else:
        verdicts.ask_name_or_others(turn)


def start_afresh(turn: Turn) -> None:
    """The saved round stays in the history, with any win that was checked."""
    if turn.round.wins:
        rounds.record_result(turn)
    turn.say("clear_old")
    rounds.start(turn)


def sound_check(turn: Turn) -> None:
    turn.push(Mode.SOUND_CHECK)
    turn.prompt()


def sound_check_passed(turn: Turn) -> None:
    turn.say("sound_check_passed")
    drawing.dismiss(turn)


def sound_check_failed(turn: Turn) -> None:
    turn.say("sound_check_failed")
    drawing.dismiss(turn)


def _interrupt_with(turn: Turn, mode: Mode) -> None:
    turn.interrupt()
    if turn.state.mode is not mode:
        turn.push(mode)
    turn.prompt()


def take_break(turn: Turn) -> None:
    _interrupt_with(turn, Mode.BREAK)


def end_break(turn: Turn) -> None:
    turn.say("welcome_back")
    turn.set_modes(*(mode for mode in turn.state.modes if mode not in (Mode.BREAK, Mode.PAUSED)))
    drawing.go_on(turn)


def ask_abandon(turn: Turn) -> None:
    if turn.state.in_round:
        _interrupt_with(turn, Mode.ASK_ABANDON)
    else:
        turn.prompt()


def ask_quit(turn: Turn) -> None:
    _interrupt_with(turn, Mode.ASK_QUIT)


def quit_evening(turn: Turn) -> None:
    state = turn.state
    if not turn.table.stay:
        state.ended = True
        turn.announce("goodbye")
    elif state.in_round:
        state.saved_age, state.automatic = 0.0, False
        turn.set_modes(Mode.DRAWING, Mode.OFFER)
        turn.announce("goodbye_staying_in_round")
    else:
        turn.set_modes(Mode.LOBBY)
        turn.announce("goodbye_staying")


def faults_changed(turn: Turn, messages: tuple[str, ...]) -> None:
    state = turn.state
    new = [message for message in messages if message not in state.faults]
    state.faults = messages
    if new and state.in_round and state.mode is not Mode.OFFER:
        state.new_fault = True
        if state.mode is Mode.DRAWING:
            turn.interrupt()
            turn.push(Mode.STALLED)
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
            drawing.go_on(turn)
        elif state.welcome_owed and state.mode is Mode.LOBBY:
            _teach(turn)
        else:
            turn.prompt()
