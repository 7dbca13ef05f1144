"""Take a name that is said, spelled or given as a seat: of a new player, or of a card's holder."""

from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.settings import LONGEST_NAME
from voicecaller.game.state import Mode
from voicecaller.game.table import roll
from voicecaller.phrases.commands import Intent


def prompt(turn: Turn) -> None:
    state = turn.state
    if state.spelling:
        turn.say("ask_spelling", letters=tuple(state.spelling.upper()))
    else:
        turn.say("ask_holder" if state.enrolment else "ask_new_name")


def name_heard(turn: Turn) -> Next:
    command = turn.command
    if names := command.players or tuple(map(roll.seat, command.numbers[:1])):
        return _take(turn, names)
    return Outcome.READY


def spelling_heard(turn: Turn) -> Next:
    turn.state.spelling = (turn.state.spelling + turn.command.spelling)[:LONGEST_NAME]
    return turn.state.mode


def agreed(turn: Turn) -> Next:
    if turn.state.spelling:
        return _take(turn, (turn.state.spelling.capitalize(),))
    done = turn.command.intent is Intent.DONE and not turn.state.enrolment
    return finish(turn) if done else Outcome.READY


def denied(turn: Turn) -> Next:
    state = turn.state
    if turn.command.player:
        return name_heard(turn)
    if state.spelling:
        state.spelling = ""
        return state.mode
    return Outcome.HOLDER_GIVEN if state.enrolment else finish(turn)


def hosts(turn: Turn) -> Next:
    """ "Mine", or "add a card for Ann", in answer to "whose is it?"."""
    if turn.command.player:
        return name_heard(turn)
    assert turn.state.enrolment
    turn.state.enrolment.hosts = True
    return Outcome.HOLDER_GIVEN


def _take(turn: Turn, names: tuple[str, ...]) -> Next:
    state = turn.state
    state.spelling = ""
    if not state.enrolment:
        roll.welcome(turn, names)
        turn.become(Mode.NEW_NAME)
        turn.say("who_else")
        return None
    if len(names) > 1:
        turn.say("one_holder")
        return state.mode
    state.enrolment.player = roll.as_known(turn, names[0])
    state.enrolment.hosts = state.enrolment.player == state.settings.host
    return Outcome.HOLDER_GIVEN


def finish(turn: Turn) -> Next:
    roll.list_players(turn)
    if turn.state.in_round:
        return Outcome.DISMISSED
    turn.pop()
    turn.say("say_start")
    return None
