"""A person draws real balls. The caller is the tray, the voice and the judge."""

from voicecaller.game.draw import calling, miscalls
from voicecaller.game.machine.outcomes import Next
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode
from voicecaller.game.talk import misunderstood

TOO_SOON = 3.5  # Seconds from the start of a call. Nobody has drawn and said another ball yet.
FIRST_REMINDER_GAP = 45.0  # It doubles each time.
LONGEST_REMINDER_GAP = 600.0


def enter(turn: Turn) -> Next:
    called = turn.round.called
    if not turn.drawing:
        turn.say("not_entered")
        turn.prompt()
    elif (ball := miscalls.ball_said(turn)) is None or ball in called[-1:]:
        pass
    elif turn.by_ear and called and _just_called(turn):
        misunderstood.ask_if_meant(turn, turn.command)
    elif ball in called:
        turn.set_modes(Mode.DRAWING, Mode.RECONCILING)
        turn.announce("ball_twice", ball=ball, place=called.index(ball) + 1)
        turn.prompt()
    else:
        return calling.call(turn, ball)
    return None


def _just_called(turn: Turn) -> bool:
    """Players say numbers to themselves while they look for the one that was called."""
    return turn.moment.now - turn.state.drawn_at < TOO_SOON


def bare_number(turn: Turn) -> None:
    """It may be a call without its letter, or only a player thinking aloud."""
    state, ball = turn.state, turn.command.numbers[0]
    new = ball in state.game.balls and ball not in turn.round.called
    if new and not turn.moment.unsaid and turn.moment.now >= state.bare_number_due:
        gap = min(max(FIRST_REMINDER_GAP, 2 * state.bare_number_gap), LONGEST_REMINDER_GAP)
        state.bare_number_gap, state.bare_number_due = gap, turn.moment.now + gap
        turn.say("needs_letter" if state.game.lettered else "needs_lead_word", ball=ball)
