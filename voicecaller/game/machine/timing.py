"""What happens when nobody says anything, and when."""

from voicecaller.game.draw import calling, presence, race
from voicecaller.game.inputs import Moment
from voicecaller.game.machine.modes import MACHINE
from voicecaller.game.machine.turn import Action, Turn
from voicecaller.game.state import Mode, State

SOONEST_ENDLESS_REMINDER = 30.0
LONGEST_REMINDER_GAP = 900.0
TIME_TO_ANSWER = 4.0  # The least before a ball cuts "Did you mean…?" short.
# How long talk may put things off. A radio must not stall the draw, but a whole card takes a while.
TALK_DELAYS_DRAW = 6.0
TALK_DELAYS_CHECK = 10.0
TALK_DELAYS_WHOLE_CARD = 30.0
ROUNDING = 1e-6


def due(state: State, moment: Moment) -> Action | None:
    """What the clock calls for now. This runs fifty times a second, so it copies nothing."""
    if moment.unsaid or state.ended:
        return None
    quiet = moment.quiet + ROUNDING - (_talk_delay(state) if moment.talking else 0)
    if state.in_round and not state.held:
        if state.speaker_changed and presence.in_doubt(state):
            return presence.ask
        if state.automatic:
            ready = moment.now - state.drawn_at + ROUNDING >= race.AUTOMATIC_SECONDS
            return calling.draw if ready else None
        if (seconds := calling.seconds_to_draw(state)) is not None:
            if quiet >= max(seconds, TIME_TO_ANSWER * (state.mode is Mode.ASK_MEANT)):
                return presence.ask if presence.in_doubt(state) else calling.draw
            if state.mode is Mode.DRAWING:
                return None
    mode = MACHINE[state.mode]
    if mode.patience is None:
        return None
    # While the caller may be deaf, silence drops no claim and closes no round.
    if mode.reminders is None or (state.checking and moment.deaf):
        first = max(mode.patience, SOONEST_ENDLESS_REMINDER)
        gap = min(first * 2 ** min(state.reminders, 8), LONGEST_REMINDER_GAP)
        return _remind if quiet >= gap else None
    if quiet < mode.patience:
        return None
    return mode.silence if mode.silence and state.reminders >= mode.reminders else _remind


def _talk_delay(state: State) -> float:
    if state.enrolment or (state.mode is Mode.READING and state.pattern.whole_card):
        return TALK_DELAYS_WHOLE_CARD
    return TALK_DELAYS_CHECK if state.checking else TALK_DELAYS_DRAW


def _remind(turn: Turn) -> None:
    turn.state.reminders += 1
    if turn.state.in_round and turn.round.claim:
        turn.say("still_checking")
    turn.prompt()
