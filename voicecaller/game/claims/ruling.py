"""The last resort when hearing fails: the host decides a claim, and confirms it."""

from voicecaller.game.cards.holders import holder
from voicecaller.game.claims import opening, verdicts
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Win
from voicecaller.game.state import Mode
from voicecaller.phrases.commands import Intent


def ask(turn: Turn) -> None:
    turn.ask(Mode.ASK_RULING)


def propose(turn: Turn) -> None:
    turn.claim.ruling = turn.command.intent is Intent.YES
    turn.ask(Mode.CONFIRM_RULING)


def prompt_confirm(turn: Turn) -> None:
    turn.say("confirm_ruling_win" if turn.claim.ruling else "confirm_ruling_loss")


def confirm(turn: Turn) -> None:
    claim = turn.claim
    if claim.ruling:
        card = turn.round.deck.card(claim.card)
        name = holder(turn.state, card, claim.name) if card else claim.name
        verdicts.accept(turn, Win(name=name, card=claim.card, ruling=True), "good_by_ruling")
    else:
        verdicts.refuse(turn, "refused_by_ruling")


def drop(turn: Turn) -> None:
    turn.claim.ruling = None
    opening.continue_claim(turn)
