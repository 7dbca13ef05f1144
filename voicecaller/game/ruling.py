"""The last resort when hearing fails: the host decides a claim, and confirms it."""

from voicecaller.game import claiming, verdicts
from voicecaller.game.round import Win
from voicecaller.game.state import Mode
from voicecaller.game.turn import Turn
from voicecaller.phrases.commands import Intent


def ask(turn: Turn) -> None:
    turn.ask(Mode.ASK_RULING)


def propose(turn: Turn) -> None:
    turn.claim.ruling = turn.command.intent is Intent.YES
    turn.ask(Mode.CONFIRM_RULING)


def confirm(turn: Turn) -> None:
    claim = turn.claim
    if claim.ruling:
        verdicts.accept(turn, Win(name=claim.name, ruling=True), "good_by_ruling")
    else:
        verdicts.refuse(turn, "refused_by_ruling")


def drop(turn: Turn) -> None:
    turn.claim.ruling = None
    claiming.continue_claim(turn)
