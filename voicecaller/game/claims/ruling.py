"""The last resort when hearing fails: the host decides a claim, and confirms it."""

from voicecaller.game.claims import verdicts
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.people import holder
from voicecaller.game.round import Win
from voicecaller.game.state import Mode
from voicecaller.phrases.commands import Intent


def propose(turn: Turn) -> Next:
    turn.claim.ruling = turn.command.intent is Intent.YES
    return Mode.CONFIRM_RULING


def prompt_confirm(turn: Turn) -> None:
    turn.say("confirm_ruling_win" if turn.claim.ruling else "confirm_ruling_loss")


def confirm(turn: Turn) -> Next:
    claim = turn.claim
    if not claim.ruling:
        return verdicts.refuse(turn, "refused_by_ruling")
    card = turn.round.deck.card(claim.card)
    name = holder(turn.state, card, claim.name) if card else claim.name
    return verdicts.accept(turn, Win(name=name, card=claim.card, ruling=True), "good_by_ruling")


def drop(turn: Turn) -> Next:
    turn.claim.ruling = None
    return Outcome.UNFINISHED
