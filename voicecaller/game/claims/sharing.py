"""After a check: take the next claim, have each winner named, and ask who else has won."""

from voicecaller.game.cards import watching
from voicecaller.game.claims import naming
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.people import enough_winners
from voicecaller.game.round import Claim
from voicecaller.game.state import Mode


def owed(turn: Turn) -> Next:
    """What comes in place of the open question."""
    round_ = turn.round
    round_.claim = None
    if naming.nameless(turn) is not None:
        return Mode.NAMING
    if round_.claimants:
        return Outcome.CLAIMANT_WAITING
    if round_.wins:
        return Mode.SHARING
    return Outcome.ENOUGH_WINNERS if enough_winners(turn.state) else Outcome.DISMISSED


def prompt_last_chance(turn: Turn) -> None:
    round_ = turn.round
    if round_.winners_wanted != 1:
        turn.say("last_chance_of_place")
    else:
        last = round_.stage + 1 == len(round_.stages)
        turn.say("last_chance" if last else "last_chance_of_stage")


def denied(turn: Turn) -> Next:
    """ "No" may bring the right name, or the number that the winner really meant."""
    if turn.command.player:
        return naming.wrong_name(turn)
    return Mode.ASK_WITHDRAW if turn.command.numbers else _nobody_else(turn)


def _nobody_else(turn: Turn) -> Next:
    if turn.round.claimants:
        return Outcome.CLAIMANT_WAITING
    if turn.state.mode is Mode.LAST_CHANCE:
        return Outcome.NOBODY_ELSE
    turn.state.unheard = 0
    watching.name_unclaimed(turn)
    return Mode.LAST_CHANCE


def fall_silent(turn: Turn) -> Next:
    """Silence closes a round. Speech that was not understood may have been a claim."""
    state = turn.state
    if state.mode is Mode.LAST_CHANCE and (state.unheard or turn.moment.talking):
        state.unheard = 0
        turn.become(Mode.LAST_CHANCE)
        turn.say("last_chance_plainly")
        return None
    return _nobody_else(turn)


def prompt_withdraw(turn: Turn) -> None:
    turn.restate_last_call()
    turn.say("ask_withdraw_or_miscall" if turn.round.cage else "ask_withdraw")


def withdraw(turn: Turn) -> Next:
    """The table says that the last winning card was misheard, so it is checked afresh."""
    *earlier, latest = turn.round.wins
    turn.round.wins = tuple(earlier)
    turn.state.names_asked = min(turn.state.names_asked, len(earlier))
    turn.round.claim = Claim(name=latest.name)
    turn.announce("withdrawn")
    return Mode.READING
