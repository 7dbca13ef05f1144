"""Draw and call the balls; pause and go on."""

from voicecaller.game import race, rounds
from voicecaller.game.events import Call, Weight
from voicecaller.game.state import Mode, State
from voicecaller.game.turn import Turn
from voicecaller.phrases.commands import Intent
from voicecaller.rules.claims import standing
from voicecaller.rules.games import RACE

TOGETHER_SECONDS = 1.5  # A second "next" this soon is the same request.
PENDING_SECONDS = 0.5  # The least quiet between two calls, so that they do not run together.
LAST_BALL_SECONDS = 15.0
CALLS_BEFORE_PACE_QUESTION = 3
MOST_HINTS = 4


def seconds_to_draw(state: State) -> float | None:
    """How long the caller stays quiet before it draws; None if it waits to be told."""
    assert state.round
    if state.round.cage:
        return None if state.round.remaining else LAST_BALL_SECONDS
    if state.automatic or not state.round.called:
        return 0.0
    if state.next_pending:
        return PENDING_SECONDS
    return None if state.settings.pace == "manual" else state.settings.pace


def draw(turn: Turn) -> None:
    state, round_ = turn.state, turn.round
    if not round_.remaining:
        turn.push(Mode.EXHAUSTED)
        turn.prompt()
        return
    state.next_pending &= not round_.called  # A "next" said during the introduction still counts.
    call(turn, round_.order[len(round_.called)])
    early = len(round_.called) == CALLS_BEFORE_PACE_QUESTION
    if early and not (state.pace_asked or state.automatic or state.settings.pace == "manual"):
        state.pace_asked = True
        state.follow_up = "pace-question"
        turn.say("ask_pace")


def call(turn: Turn, ball: int) -> None:
    """Put a ball on the record and announce it."""
    state, round_ = turn.state, turn.round
    turn.report_hold()  # The command may have ended a question.
    round_.called += (ball,)
    state.drawn_at = turn.moment.now
    state.follow_up = None
    state.reminders = 0
    if round_.game is RACE:
        race.mark(turn, ball)
        return
    turn.emit(Call(ball, len(round_.called)))
    turn.say("call", Weight.CALL, ball=ball)
    if state.settings.hints and turn.table.labels(round_.game):
        _hint(turn, ball)


def _hint(turn: Turn, ball: int) -> None:
    round_ = turn.round
    now, before = set(round_.called), set(round_.called[:-1])
    news: dict[int, list[str]] = {0: [], 1: []}
    for card in turn.table.cards:
        if ball in card.squares:
            missing = len(standing(card, round_.pattern, now).missing)
            if missing in news and missing < len(standing(card, round_.pattern, before).missing):
                news[missing].append(card.label)
    for key, labels in (("hint_won", news[0]), ("hint_one", news[1])):
        if len(labels) > MOST_HINTS:
            turn.say(f"{key}_many", count=len(labels))
        elif labels:
            turn.say(key, cards=tuple(labels))


def next_ball(turn: Turn) -> None:
    state, now = turn.state, turn.moment.now
    if state.mode is not Mode.DRAWING and turn.round.game is RACE:
        _unpause(turn)
    if state.mode is not Mode.DRAWING or turn.round.cage:
        turn.prompt()
        return
    state.automatic = False
    if not any(line.weight > Weight.PROMPT for line in turn.moment.unsaid):
        state.next_at = now
        draw(turn)
    elif state.next_at is None or now - state.next_at > TOGETHER_SECONDS:
        state.next_at = now
        state.next_pending = True


def repeat(turn: Turn) -> None:
    state = turn.state
    turn.interrupt()
    if not turn.round.called:
        rounds.introduce(turn)
        return
    state.call_owed = state.next_pending = False
    turn.say("call_again", Weight.CALL, ball=turn.round.called[-1])
    if state.follow_up == "pace-question":
        turn.say("ask_pace")
    elif state.mode is not Mode.DRAWING:
        turn.prompt()


def correction(turn: Turn) -> None:
    """The program's own draw is never wrong, so it is the table that is put right."""
    state, round_ = turn.state, turn.round
    turn.interrupt()
    state.call_owed = False
    if state.mode is Mode.DRAWING:
        turn.push(Mode.RESTATING)
    if not round_.called:
        turn.say("nothing_called")
        return
    for ball in turn.command.numbers:
        say_whether_called(turn, ball)
    turn.say("true_call", Weight.CALL, ball=round_.called[-1])
    turn.say("uncover_others")
    state.follow_up = None if turn.command.numbers else "correcting"


def was_called(turn: Turn) -> None:
    for ball in turn.command.numbers[:5]:
        say_whether_called(turn, ball)


def say_whether_called(turn: Turn, ball: int) -> None:
    round_ = turn.state.round
    if round_ and ball in round_.called:
        turn.say("was_called", ball=ball, place=round_.called.index(ball) + 1)
    elif ball in turn.state.game.balls:
        turn.say("not_called", ball=ball)
    else:
        turn.say("no_such_ball", ball=ball, top=turn.state.game.top)


def pause(turn: Turn) -> None:
    turn.interrupt()
    if turn.state.mode in (Mode.DRAWING, Mode.STALLED):
        turn.state.new_fault = False
        turn.set_modes(Mode.DRAWING, Mode.PAUSED)
    turn.prompt()


def resume(turn: Turn) -> None:
    if turn.state.mode is Mode.EXHAUSTED and not turn.round.remaining:
        turn.prompt()
    elif turn.state.mode is Mode.DRAWING:
        turn.say("not_paused")
        turn.prompt()
    else:
        _unpause(turn)
        go_on(turn)


def _unpause(turn: Turn) -> None:
    turn.state.new_fault = False
    turn.set_modes(Mode.DRAWING)


def go_on(turn: Turn) -> None:
    """Tell the table where it stands, now that an interruption is over."""
    state = turn.state
    if state.mode is Mode.DRAWING:
        if state.call_owed and not turn.round.called:
            rounds.introduce(turn)
            return
        turn.say("going_on")
        turn.restate_last_call()
    turn.prompt()


def dismiss(turn: Turn) -> None:
    """Drop the open question, and return to what it interrupted."""
    turn.pop()
    go_on(turn)


def pace_suits(turn: Turn) -> None:
    if turn.state.follow_up == "pace-question":
        turn.state.follow_up = None
        turn.say("pace_kept" if turn.command.intent is Intent.YES else "pace_which")
