"""Speech that was not understood, or does not fit the moment. Never silence, and never nagging."""

from voicecaller.game.claims import naming, readback
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Claimant
from voicecaller.game.state import Mode
from voicecaller.phrases import shape
from voicecaller.phrases.commands import Command, Expectation, Intent, Overheard, Topic
from voicecaller.phrases.templates import folded, unpunctuated

MOST_APOLOGIES = 4  # In a row, so that a chatty table is not answered for ever.
MOST_BEFORE_CLOSING = 2
FIRST_HUSH = 10.0  # Seconds. It doubles with each reply that nobody takes up.
LONGEST_HUSH = 300.0
LONGEST_REMEMBERED = 120  # Characters of what was heard.
_ASKING = (Topic.CONFIRM, Topic.CONFIRM_NUMBER, Topic.SHARING, Topic.NAMING, Topic.NEW_NAME)


def remember(turn: Turn, text: str, understood: bool) -> None:
    turn.state.last_heard, turn.state.last_understood = text[:LONGEST_REMEMBERED], understood


def _names_the_caller(text: str) -> bool:
    words = folded(unpunctuated(text))
    return bool(words) and shape.for_the_caller(words)


def overheard(turn: Turn, speech: Overheard) -> None:
    """What was plainly for the caller always gets a reply. What only may have been gets few."""
    state, text, addressed = turn.state, speech.text, speech.addressed
    if not text.strip():
        return
    if state.mode is Mode.BREAK:
        if _names_the_caller(text):
            turn.prompt()
        return
    remember(turn, text, understood=False)
    plain = (addressed and not turn.by_ear) or _names_the_caller(text)
    free = not turn.moment.unsaid and state.mode not in (Mode.WAITING, Mode.OFFER)
    sharing = state.mode in (Mode.SHARING, Mode.LAST_CHANCE)
    state.unheard += sharing
    if speech.several:
        turn.say("one_thing_at_a_time")
    elif sharing:
        wanted = addressed or state.mode is Mode.LAST_CHANCE
        if plain or (free and wanted and state.unheard <= MOST_BEFORE_CLOSING):
            turn.say("not_caught")
            turn.prompt()
    elif (state.enrolment and state.mode is not Mode.ASK_HOLDER) or _reading(turn):
        if plain or (free and state.unheard < MOST_APOLOGIES):
            state.unheard += 1
            if state.enrolment:
                turn.say("not_caught")
            else:
                readback.not_understood(turn)
    else:
        asking = turn.machine.topic(state.modes) in _ASKING
        if ((addressed or asking or plain) and _may_reply(turn)) or plain:
            turn.say("missed" if state.unheard <= 1 else "missed_again")
            if asking:
                turn.prompt()


def _reading(turn: Turn) -> bool:
    return turn.state.checking and turn.round.claim is not None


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
    elif command.intent in (Intent.PAUSE, Intent.BREAK) and _wait(turn, command):
        pass
    elif turn.machine.topic(state.modes) in _ASKING and state.mode is not Mode.ASK_MEANT:
        overheard(turn, Overheard(command.text, True))  # A yes must answer one question only.
    elif command.intent in (Intent.YES, Intent.NO):
        overheard(turn, Overheard(command.text))
    elif _must_ask(turn, command) or _may_reply(turn):
        remember(turn, command.text, understood=False)
        ask_if_meant(turn, command)


def _must_ask(turn: Turn, command: Command) -> bool:
    plain = not turn.by_ear or _names_the_caller(command.text)
    return plain or turn.state.checking or command.intent is Intent.NUMBERS


def _wait(turn: Turn, command: Command) -> bool:
    """Stop first, and then ask. False if nothing is going on that could be stopped."""
    state, machine = turn.state, turn.machine
    lasting = tuple(mode for mode in state.modes if not machine[mode].yields)
    if state.checking and Intent.PAUSE in machine.intents(state.modes, state.cage):
        turn.obey(Command(Intent.PAUSE))
    elif lasting == (Mode.DRAWING,):
        turn.interrupt()
        state.pending = command
        turn.set_modes(Mode.DRAWING, Mode.PAUSED, Mode.ASK_WAIT)
        turn.prompt()
    elif state.mode is Mode.ASK_WAIT:
        meant(turn)
    else:
        return False
    return True


def _same(one: Command, other: Command) -> bool:
    unworded = {"text": "", "tokens": (), "doubtful": False, "rivals": ()}
    return vars(one) | unworded == vars(other) | unworded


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
        ours = turn.table.patterns_of(state.game)
        patterns = tuple((each.title, each.name) for each in ours)
        topic = turn.machine.topic(state.modes[:-1])
        context = Expectation(topic, state.game.name, state.cage, patterns=patterns)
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
        turn.obey(Command(Intent.PAUSE))
    elif intent is Intent.NEVER_MIND:
        turn.say("all_right")
    elif state.enrolment and state.in_round and intent is Intent.CLAIM and turn.round.win_possible:
        naming.queue(turn, Claimant(name=turn.command.player, card=turn.command.card))
        naming.queue_the_others(turn)
        turn.say("claim_after_card")
    elif state.enrolment:
        turn.say("card_first")
    elif intent is Intent.START and turn.drawing:
        turn.say("not_paused")
        turn.prompt()
    elif state.mode is not Mode.OFFER and state.in_round and _between_rounds(turn, intent):
        turn.say("after_the_claim" if state.checking else "between_rounds_only")
        if state.checking:
            turn.prompt()
    else:
        turn.say("not_now")
        turn.prompt()


def _between_rounds(turn: Turn, intent: Intent) -> bool:
    return intent in turn.machine[Mode.LOBBY].actions
