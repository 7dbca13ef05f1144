"""Open a claim, choose how it is checked, and drop it if it comes to nothing."""

from voicecaller.game import known_cards, readback, verdicts
from voicecaller.game.events import Weight
from voicecaller.game.round import Claim
from voicecaller.game.state import Mode
from voicecaller.game.turn import Turn
from voicecaller.phrases.commands import Command, Intent
from voicecaller.rules.games import RACE

FEW_BALLS = 10  # With no more left, reading those is quicker than reading a whole card.
SHORTEST_LINE = 4
ALSO = "(also)"  # The name that the grammar gives to "me too".


def claim(turn: Turn) -> None:
    """A shout while the draw is running or paused."""
    round_ = turn.round
    if round_.game is RACE:
        turn.say("no_claims_in_race")
    elif not round_.win_possible:
        turn.say("too_early", count=len(round_.called), fewest=round_.pattern.fewest_balls)
    else:
        turn.interrupt()
        turn.push(Mode.READING)
        open_claim(turn)


def open_claim(turn: Turn) -> None:
    """Begin a check, in place of the open question."""
    round_ = turn.round
    round_.claim = Claim()
    turn.state.follow_up = None
    turn.set_modes(*turn.state.modes[:-1], Mode.READING)
    turn.say("claim_heard")
    if turn.state.call_owed:
        turn.restate_last_call()
    if not _take_details(turn):
        continue_claim(turn)


def name_after_win(turn: Turn) -> None:
    """A name belongs to the winner who has none yet. Otherwise that player is claiming too."""
    if not turn.round.wins[-1].name:
        verdicts.name_winner(turn)
    elif name := verdicts.player_said(turn):
        if any(win.name == name for win in turn.round.wins):
            turn.say("already_counted")
            turn.prompt()
        else:
            turn.command = Command(Intent.CLAIM, name=name)
            open_claim(turn)


def read_unasked(turn: Turn) -> None:
    """A whole line is a claim. A number or two is someone looking over a card."""
    if len(turn.command.numbers) >= SHORTEST_LINE:
        open_claim(turn)
    else:
        turn.prompt()


def continue_claim(turn: Turn) -> None:
    """Ask what the claim still needs."""
    round_, claim = turn.round, turn.claim
    if claim.card and turn.table.card(claim.card, round_.game):
        turn.ask(Mode.ASK_CARD)
    elif claim.tokens or claim.first_line or claim.singly:
        readback.review(turn)
    elif round_.pattern.whole_card and len(round_.remaining) <= FEW_BALLS:
        turn.ask(Mode.ASK_REMAINING)
    else:
        turn.ask(Mode.READING)


def _take_details(turn: Turn) -> bool:
    """Use the name, card or numbers that came with the shout. True if the check has moved on."""
    command = turn.command
    if command.name == ALSO:
        return False
    if command.name in turn.state.settings.players:
        turn.claim.name = command.name
        if not turn.table.card(command.name or "", turn.round.game):
            return False
    if command.name:
        known_cards.name_card(turn)
    elif command.tokens:
        readback.hear_numbers(turn)
    return bool(command.name or command.tokens)


def shout_again(turn: Turn) -> None:
    """A shout during a check: the same player, or one who must wait."""
    claim, name = turn.claim, turn.command.name
    begun = claim.balls or claim.first_line or claim.card
    if begun or name == ALSO or (name and claim.name not in (None, name)):
        claim.others_waiting = True
        turn.say("one_claim_at_a_time")
        turn.prompt()
    elif not _take_details(turn):
        turn.prompt()


def withdraw(turn: Turn) -> None:
    turn.say("claim_withdrawn")
    verdicts.finish_claim(turn)


def lapse(turn: Turn) -> None:
    turn.say("claim_lapsed", Weight.VITAL)
    turn.claim.others_waiting = False
    verdicts.finish_claim(turn)


def take_time(turn: Turn) -> None:
    turn.state.waiting = True
    turn.say("waiting")
