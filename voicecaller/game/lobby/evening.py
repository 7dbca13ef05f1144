"""What lies around the rounds: the welcome, a saved round, breaks and the goodbye."""

from voicecaller.game.draw import stages
from voicecaller.game.lobby import plan, programme
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import RESULTS_REMEMBERED, Mode, Plan
from voicecaller.game.table import roll


def welcome(turn: Turn, first_run: bool) -> None:
    state = turn.state
    programme.plan_next(turn)
    if state.settings.host:
        state.deck = state.deck.hosted_by(state.settings.host)
    if state.faults:
        turn.say("typing_works")
    if state.round and state.round.status == "unfinished":
        state.held = "saved"  # The draw never ran, so no hold is reported.
        turn.set_modes(Mode.DRAWING, Mode.OFFER)
        turn.prompt()
    elif first_run:
        teach(turn)
    else:
        plan.say_cards(turn)
        programme.say_end_if_over(turn)
        turn.prompt()


def teach(turn: Turn) -> None:
    turn.say("welcome")
    turn.state.welcome_owed = bool(turn.state.faults)
    if turn.moment.deaf:
        turn.prompt()
    else:
        sound_check(turn)


def prompt_offer(turn: Turn) -> None:
    round_ = turn.round
    turn.say(
        "offer", age=turn.state.saved_age, title=round_.pattern.title, count=len(round_.called)
    )
    if round_.called:
        turn.say("last_call", ball=round_.called[-1])
    if round_.wins:
        turn.say("resuming_sharing")
    turn.say("offer_choice")


def resume_saved(turn: Turn) -> Next:
    state, round_ = turn.state, turn.round
    state.rounds_begun = round_.number
    if round_.game is not state.plan.game and state.plan.place is None:
        state.plan = Plan(stages=round_.stages)
    if round_.game.has_cards:
        state.settings = state.settings.model_copy(update={"cage": round_.cage})
    state.new_fault = False
    state.away = round_.away
    roll.note_attendance(turn)
    if round_.claim:
        turn.say("resuming_claim")
        round_.claim.ruling = None
        turn.become(Mode.READING)
        return Outcome.UNFINISHED
    if round_.wins or round_.claimants:
        turn.become(Mode.SHARING)
        return Outcome.SETTLED
    state.call_owed = True
    return Outcome.DISMISSED


def start_afresh(turn: Turn) -> None:
    """The saved round stays in the history, with any win that was checked."""
    if turn.round.wins:
        stages.record_result(turn)
    turn.say("clear_old")
    programme.after_abandoning(turn)
    stages.start(turn)


def sound_check(turn: Turn) -> None:
    turn.ask_on_top(Mode.SOUND_CHECK)


def sound_check_passed(turn: Turn) -> Next:
    turn.say("sound_check_passed")
    return Outcome.DISMISSED


def sound_check_failed(turn: Turn) -> Next:
    turn.say("sound_check_failed")
    return Outcome.DISMISSED


def take_break(turn: Turn) -> None:
    turn.interrupt()
    turn.push(Mode.BREAK)
    turn.say("break_begins")


def end_break(turn: Turn) -> None:
    turn.say("welcome_back")
    turn.set_modes(*(mode for mode in turn.state.modes if mode not in (Mode.BREAK, Mode.PAUSED)))
    stages.go_on(turn)


def start_after_break(turn: Turn) -> None:
    if turn.state.in_round:
        end_break(turn)
    else:
        programme.say_game(turn)
        stages.start(turn)


def ask_quit(turn: Turn) -> None:
    turn.interrupt()
    if Mode.ASK_QUIT not in turn.state.modes:
        turn.push(Mode.ASK_QUIT)
    turn.prompt()


def prompt_quit(turn: Turn) -> None:
    turn.say("ask_quit_in_round" if turn.state.in_round else "ask_quit")


def quit_evening(turn: Turn) -> None:
    state = turn.state
    state.enrolment, state.offered = None, ()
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
        state.past, state.tonight = (state.past + state.tonight)[-RESULTS_REMEMBERED:], ()
        state.explained, state.away = frozenset(), ()
        if state.round and state.round.status == "closed":
            state.round = None
