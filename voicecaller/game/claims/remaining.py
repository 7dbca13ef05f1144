"""Check a whole card late in the draw, by asking about the few balls that remain."""

from voicecaller.game.claims import verdicts
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode
from voicecaller.game.talk import record
from voicecaller.phrases.commands import Intent


def prompt(turn: Turn) -> None:
    remaining = turn.round.remaining
    turn.say("ask_remaining" if remaining else "ask_none_remaining", balls=remaining)


def none_on_card(turn: Turn) -> Next:
    return (named if turn.command.numbers else verdicts.accept_unread)(turn)


def some_on_card(turn: Turn) -> Next:
    if turn.command.numbers:
        return named(turn)
    remaining = turn.round.remaining
    return verdicts.refuse(turn, "refused_remaining", remaining) if remaining else Mode.READING


def named(turn: Turn) -> Next:
    """Either the uncalled balls on the card, or the start of a full read-back."""
    numbers = tuple(dict.fromkeys(turn.command.numbers))
    if numbers and set(numbers) <= set(turn.round.remaining):
        return verdicts.refuse(turn, "refused_uncalled", numbers)
    if len(numbers) == 1 and turn.command.intent is not Intent.NUMBERS:
        record.say_whether_called(turn, numbers[0])
        return Outcome.READY
    return Outcome.NUMBERS_READ
