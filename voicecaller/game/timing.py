"""What happens when nobody says anything, and when."""

from voicecaller.game import drawing, race
from voicecaller.game.inputs import Moment
from voicecaller.game.modes import RULES, Action
from voicecaller.game.state import Mode, State
from voicecaller.game.turn import Turn

FOLLOW_UP_SECONDS = 10.0
WAITING_SECONDS = 60.0
LONGEST_REMINDER_GAP = 900.0
# How long talk may put things off. A radio must not stall the draw, but a whole card takes a while.
TALK_DELAYS_DRAW = 6.0
TALK_DELAYS_CHECK = 10.0
TALK_DELAYS_WHOLE_CARD = 30.0
LONGEST_SUSPICION = 30.0
ROUNDING = 1e-6


def due(state: State, moment: Moment) -> Action | None:
    """What the clock calls for now. This runs fifty times a second, so it copies nothing."""
    if moment.unsaid or state.ended:
        return None
    if state.suspecting:
        return _stop_suspecting if moment.now - state.suspected_at > LONGEST_SUSPICION else None
    if state.follow_up and moment.quiet >= FOLLOW_UP_SECONDS and not moment.talking:
        return _stop_listening_for_more
    seconds, action = _next(state, moment)
    if seconds is None:
        return None
    if state.automatic and state.mode is Mode.DRAWING:
        return action if moment.now - state.drawn_at + ROUNDING >= race.AUTOMATIC_SECONDS else None
    if moment.talking:
        seconds += _talk_delay(state)
    return action if moment.quiet + ROUNDING >= seconds else None


def _talk_delay(state: State) -> float:
    if state.round and state.mode is Mode.READING and state.round.pattern.whole_card:
        return TALK_DELAYS_WHOLE_CARD
    return TALK_DELAYS_CHECK if state.checking else TALK_DELAYS_DRAW


def _next(state: State, moment: Moment) -> tuple[float | None, Action]:
    rules = RULES[state.mode]
    if state.mode is Mode.DRAWING and (seconds := drawing.seconds_to_draw(state)) is not None:
        return seconds, drawing.draw
    if rules.patience is None:
        return None, _remind
    if rules.reminders is None or state.waiting or (state.checking and moment.deaf):
        first = WAITING_SECONDS if state.waiting else max(rules.patience, WAITING_SECONDS / 2)
        return min(first * 2 ** min(state.reminders, 8), LONGEST_REMINDER_GAP), _remind
    if rules.silence and state.reminders >= rules.reminders:
        return rules.patience, rules.silence
    return rules.patience, _remind


def _remind(turn: Turn) -> None:
    turn.state.reminders += 1
    if turn.state.round and turn.state.round.claim:
        turn.say("still_checking")
    turn.prompt()


def _stop_listening_for_more(turn: Turn) -> None:
    turn.state.follow_up = None


def _stop_suspecting(turn: Turn) -> None:
    """The listener never said what it was. It may have lost its microphone."""
    turn.release()
