"""Draw and call the balls; pause and go on."""

from voicecaller.game.cards import watching
from voicecaller.game.draw import race, stages, terms
from voicecaller.game.events import Call, Weight
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode, State
from voicecaller.game.talk import misunderstood, record
from voicecaller.phrases.commands import Command, Intent

TOGETHER_SECONDS = 1.5  # A second "next" this soon is the same request.
PENDING_SECONDS = 0.5  # The least quiet between two calls, so that they do not run together.
LAST_BALL_SECONDS = 15.0
CALLS_BEFORE_PACE_QUESTION = 3
CALLS = {"call", "call_again"}


def prompt(turn: Turn) -> None:
    state = turn.state
    if state.cage and turn.round.called and not state.reminders:
        turn.say("enter_next_ball")
    elif state.cage:
        turn.say("enter_lettered_ball" if state.game.lettered else "enter_ball")
    elif state.settings.pace == "manual" and not state.automatic:
        turn.say("say_next")


def seconds_to_draw(state: State) -> float | None:
    """How long the caller stays quiet before it draws; None if it waits to be told."""
    assert state.round
    if state.round.cage:
        return None if state.round.remaining else LAST_BALL_SECONDS
    if not state.round.called:
        return 0.0
    if state.next_pending:
        return PENDING_SECONDS
    return None if state.settings.pace == "manual" else state.settings.pace


def draw(turn: Turn) -> Next:
    state, round_ = turn.state, turn.round
    if not round_.remaining:
        turn.set_modes(Mode.DRAWING, Mode.EXHAUSTED)
        return Outcome.READY
    state.next_pending &= not round_.called  # A "next" said during the introduction still counts.
    return call(turn, next(filter(set(round_.remaining).__contains__, round_.order)))


def prompt_exhausted(turn: Turn) -> None:
    round_ = turn.round
    if round_.places:
        turn.say("exhausted_playing_on")
    else:
        turn.say("exhausted_usable" if len(round_.called) < round_.game.top else "exhausted")


def call(turn: Turn, ball: int) -> Next:
    """Put a ball on the record and announce it."""
    state, round_ = turn.state, turn.round
    if state.modes != (Mode.DRAWING,):
        turn.set_modes(Mode.DRAWING)  # A ball ends any question that did not hold the draw.
    turn.report_hold()
    if not turn.drawing:  # The sound failed during a correction.
        turn.say("not_entered")
        turn.prompt()
        return None
    round_.called += (ball,)
    state.drawn_at = turn.moment.now
    state.reminders = state.looked_back = 0
    state.quiet_calls += 1
    if round_.game.has_cards:
        item = round_.game.item(ball)
        turn.emit(Call(ball, len(round_.called), item=item.name if item else None))
        terms.before_call(turn)
        _say_call(turn, "call")
    else:
        race.mark(turn, ball)
    return Outcome.CALLED


def after_call(turn: Turn) -> None:
    """No card won with it."""
    state = turn.state
    if not turn.drawing:
        return
    watching.after_call(turn)
    timed = not (state.cage or state.automatic or state.settings.pace == "manual")
    if timed and len(turn.round.called) == CALLS_BEFORE_PACE_QUESTION and not state.pace_asked:
        state.pace_asked = True
        turn.ask_on_top(Mode.ASK_PACE)


def next_ball(turn: Turn) -> Next:
    state, now = turn.state, turn.moment.now
    if not turn.drawing and not state.game.has_cards:
        _unpause(turn)
    if not turn.drawing or turn.round.cage:
        return Outcome.READY
    state.automatic = False
    if not any(line.weight > Weight.PROMPT for line in turn.moment.unsaid):
        state.next_at = now
        return draw(turn)
    if state.next_at is None or now - state.next_at > TOGETHER_SECONDS:
        state.next_at = now
        if _being_guessed(turn):
            turn.interrupt()
            state.call_owed = False
            _say_call(turn, "answer")
        else:
            state.next_pending = True
    return None


def _being_guessed(turn: Turn) -> bool:
    """An item's clue or clip is under way."""
    round_, unsaid = turn.round, {line.key for line in turn.moment.unsaid + turn.state.cut}
    item = round_.game.item(round_.called[-1]) if round_.called else None
    return bool(item and ((item.clue and "call" in unsaid) or (item.clip and unsaid & CALLS)))


def _say_call(turn: Turn, key: str) -> None:
    ball = turn.round.called[-1]
    turn.say(key, Weight.CALL, ball=ball, hosts=watching.on_hosts_card(turn.round, ball))


def repeat(turn: Turn) -> None:
    state, round_ = turn.state, turn.round
    keeps_the_secret = _being_guessed(turn)
    turn.interrupt()
    if not round_.called:
        stages.introduce(turn, fully=True)
        return
    state.call_owed = state.next_pending = False
    if keeps_the_secret:
        _say_call(turn, "call")
    else:
        _say_call(turn, "call_again")
    if state.mode is not Mode.DRAWING:
        turn.prompt()


def correction(turn: Turn) -> None:
    """The program's own draw is never wrong, so it is the table that is put right."""
    round_ = turn.round
    turn.interrupt()
    turn.state.call_owed = False
    turn.push(Mode.RESTATING if turn.drawing else Mode.RESTATED)
    if not round_.called:
        turn.say("nothing_called")
        return
    record.was_called(turn)
    turn.say("true_call", Weight.CALL, ball=round_.called[-1])
    turn.say("uncover_others")


def restated(turn: Turn) -> None:
    turn.become(Mode.RESTATED)


def check_covered(turn: Turn) -> None:
    """A number just after "correction" is the one that somebody covered."""
    turn.pop()
    record.was_called(turn)


def pause(turn: Turn) -> None:
    turn.interrupt()
    if turn.state.mode in (Mode.DRAWING, Mode.STALLED):
        turn.state.new_fault = False
        turn.set_modes(Mode.DRAWING, Mode.PAUSED)
    turn.prompt()


def resume(turn: Turn) -> None:
    state = turn.state
    if state.mode is Mode.EXHAUSTED and not turn.round.remaining:
        turn.prompt()
    elif state.held:
        _unpause(turn)
        stages.go_on(turn)
    elif state.settings.pace == "manual" and not (state.cage or state.automatic):
        misunderstood.ask_if_meant(turn, Command(Intent.NEXT))
    else:
        turn.say("not_paused")
        turn.prompt()


def not_waiting(turn: Turn) -> None:
    """The answer to "Shall I wait?" is no."""
    turn.pop_unreported()
    resume(turn)


def _unpause(turn: Turn) -> None:
    turn.state.new_fault = False
    turn.set_modes(Mode.DRAWING)


def pace_suits(turn: Turn) -> None:
    turn.pop()
    turn.say("pace_kept" if turn.command.intent is Intent.YES else "pace_which")
