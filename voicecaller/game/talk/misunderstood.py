"""Speech that was not understood, or does not fit the moment. Never silence, and never nagging."""

from voicecaller.game.claims import readback
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode
from voicecaller.phrases.commands import Command, Expectation, Intent, Topic

MOST_APOLOGIES = 4  # In a row, so that a chatty table is not answered for ever.
MOST_BEFORE_CLOSING = 2
FIRST_HUSH = 10.0  # Seconds. It doubles with each reply that nobody takes up.
LONGEST_HUSH = 300.0
LONGEST_REMEMBERED = 120  # Characters of what was heard.
_ASKING = (Topic.CONFIRM, Topic.CONFIRM_NUMBER, Topic.SHARING, Topic.NAMING, Topic.NEW_NAME)


def remember(turn: Turn, text: str, understood: bool) -> None:
    turn.state.last_heard, turn.state.last_understood = text[:LONGEST_REMEMBERED], understood


def overheard(turn: Turn, text: str, addressed: bool) -> None:
    state = turn.state
    if not text.strip() or state.mode is Mode.BREAK:
        return
    remember(turn, text, understood=False)
    free = not turn.moment.unsaid and state.mode not in (Mode.WAITING, Mode.OFFER)
    if state.mode in (Mode.SHARING, Mode.LAST_CHANCE):
        state.unheard += 1
        wanted = addressed or state.mode is Mode.LAST_CHANCE
        if free and wanted and state.unheard <= MOST_BEFORE_CLOSING:
            turn.say("not_caught")
            turn.prompt()
    elif state.enrolment or (state.checking and turn.round.claim):
        if free and state.unheard < MOST_APOLOGIES:
            state.unheard += 1
            if state.enrolment:
                turn.say("not_caught")
            else:
                readback.not_understood(turn)
    elif (addressed or turn.machine.topic(state.modes) in _ASKING) and _may_reply(turn):
        turn.say("missed" if state.unheard == 1 else "missed_again")
        if turn.machine.topic(state.modes) in _ASKING:
            turn.prompt()


def _may_reply(turn: Turn) -> bool:
    """Someone who tries again gets a second reply. After that they come ever more rarely."""
    state, now = turn.state, turn.moment.now
    if now < state.hushed_until:
        return False
    if now > state.hushed_until + LONGEST_HUSH:
        state.unheard = 0
    state.unheard += 1
    hush = FIRST_HUSH * 2 ** min(state.unheard, 8) if state.unheard > 1 else 0.0
    state.hushed_until = now + min(hush, LONGEST_HUSH)
    return True


def unsure(turn: Turn, command: Command) -> None:
    state = turn.state
    if state.mode is Mode.ASK_MEANT and state.pending and _same(state.pending, command):
        meant(turn)  # Said twice.
    elif turn.machine.topic(state.modes) in _ASKING and state.mode is not Mode.ASK_MEANT:
        overheard(turn, command.text, addressed=True)  # A yes must answer one question only.
    elif command.intent in (Intent.YES, Intent.NO):
        overheard(turn, command.text, addressed=False)
    elif state.checking or command.intent is Intent.NUMBERS or _may_reply(turn):
        remember(turn, command.text, understood=False)
        ask_if_meant(turn, command)


def _same(one: Command, other: Command) -> bool:
    return (one.intent, one.numbers, one.switch) == (other.intent, other.numbers, other.switch)


def ask_if_meant(turn: Turn, command: Command) -> None:
    if turn.state.mode is Mode.ASK_MEANT:
        turn.pop_unreported()
    turn.state.pending = command
    turn.ask_on_top(Mode.ASK_MEANT)


def prompt_meant(turn: Turn) -> None:
    state, command = turn.state, turn.state.pending
    assert command
    if command.intent is Intent.NUMBERS and state.cage and not state.checking and command.numbers:
        turn.say("ask_ball", ball=command.numbers[-1])
    else:
        context = Expectation(turn.machine.topic(state.modes[:-1]), state.game.name, state.cage)
        turn.say("ask_meant", command=(command, context))


def meant(turn: Turn) -> None:
    assert turn.state.pending
    turn.pop_unreported()
    turn.by_ear = False
    if not turn.obey(turn.state.pending):
        out_of_place(turn)
    turn.report_hold()


def prompt_sure(turn: Turn) -> None:
    if turn.state.asking:
        turn.emit(turn.state.asking)
    else:  # A case that was cut here keeps the command alone.
        prompt_meant(turn)


def confirmed(turn: Turn) -> None:
    turn.confirmed = True
    meant(turn)


def not_meant(turn: Turn) -> None:
    turn.pop()
    turn.say("all_right")
    if turn.state.checking or turn.state.enrolment:
        turn.prompt()


def out_of_place(turn: Turn) -> None:
    """A command of another moment: typed, pressed, or heard just as the mode changed."""
    state, intent = turn.state, turn.command.intent
    if intent in (Intent.YES, Intent.NO, Intent.NUMBERS) or state.mode is Mode.BREAK:
        return
    if intent is Intent.BREAK and state.checking:
        turn.say("after_the_claim")
    elif intent is Intent.START and turn.drawing:
        turn.say("not_paused")
        turn.prompt()
    elif intent is Intent.NEVER_MIND:
        turn.say("all_right")
    elif state.in_round and not state.checking and intent in turn.machine[Mode.LOBBY].actions:
        turn.say("between_rounds_only")
    else:
        turn.prompt()
