"""Check a whole card late in the draw, by asking about the few balls that remain."""

from voicecaller.game.claims import readback, verdicts
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Win
from voicecaller.game.state import Mode
from voicecaller.game.talk import record
from voicecaller.phrases.commands import Intent


def prompt(turn: Turn) -> None:
    remaining = turn.round.remaining
    turn.say("ask_remaining" if remaining else "ask_none_remaining", balls=remaining)


def none_on_card(turn: Turn) -> None:
    (named if turn.command.numbers else accept)(turn)


def accept(turn: Turn) -> None:
    verdicts.accept(turn, Win(name=turn.claim.name), "good_whole_card")


def some_on_card(turn: Turn) -> None:
    remaining = turn.round.remaining
    if turn.command.numbers:
        named(turn)
    elif remaining:
        verdicts.refuse(turn, "refused_remaining", remaining)
    else:
        turn.ask(Mode.READING)


def named(turn: Turn) -> None:
    """Either the uncalled balls on the card, or the start of a full read-back."""
    numbers = tuple(dict.fromkeys(turn.command.numbers))
    if numbers and set(numbers) <= set(turn.round.remaining):
        verdicts.refuse(turn, "refused_uncalled", numbers)
    elif len(numbers) == 1 and turn.command.intent is not Intent.NUMBERS:
        record.say_whether_called(turn, numbers[0])
        turn.prompt()
    else:
        readback.hear_numbers(turn)
