"""Open a claim, choose how it is checked, and drop it if it comes to nothing."""

from voicecaller.game.claims import naming
from voicecaller.game.events import Weight
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Claim, Claimant
from voicecaller.game.state import Mode
from voicecaller.game.table import roll
from voicecaller.phrases.commands import Command, Intent

FEW_BALLS = 10  # With no more left, reading those is quicker than reading a whole card.


def claim(turn: Turn) -> Next:
    """A shout while the draw is running or paused."""
    round_ = turn.round
    if not round_.game.has_cards:
        turn.say("no_claims_in_race")
    elif not round_.win_possible:
        turn.say("too_early", count=len(round_.called), fewest=round_.pattern.fewest_balls)
    else:
        turn.interrupt()
        turn.push(Mode.READING)
        return Outcome.CLAIMED
    return None


def open_claim(turn: Turn, queued: bool = False) -> Next:
    """Begin a check, in place of the open question."""
    round_, waiting = turn.round, len(turn.round.claimants)
    round_.claim = Claim()
    turn.become(Mode.READING)
    details = _take_details(turn)
    name, count = turn.claim.name, len(round_.claimants) - waiting + 1
    if queued:
        turn.say("next_claim_of" if name else "next_claim", name=name)
    elif count > 1:
        turn.say("claims_heard_first" if name else "claims_heard", count=count, name=name)
    else:
        turn.say("claim_heard")
    if turn.state.call_owed:
        turn.restate_last_call()
    if not details and round_.lapsed and not queued and name in (None, round_.lapsed.name):
        return Mode.ASK_SAME_CLAIM
    return details or Outcome.UNFINISHED


def next_claimant(turn: Turn) -> Next:
    """Someone shouted during the check that has just ended."""
    round_ = turn.round
    first, round_.claimants = round_.claimants[0], round_.claimants[1:]
    turn.command = Command(Intent.CLAIM, player=first.name, card=first.card)
    if any(win.is_for(first.name, first.card) for win in round_.wins):
        return Outcome.SETTLED
    if first.certain:
        return open_claim(turn, queued=True)
    turn.state.pending, round_.claimants = turn.command, ()  # One question covers them all.
    return Mode.SHARING if round_.wins else Mode.ASK_CLAIM


def claim_confirmed(turn: Turn) -> Next:
    """A yes to "Did someone claim a win?" keeps the names that were heard with it."""
    pending = turn.state.pending
    if pending and pending.intent in (Intent.CLAIM, Intent.CLAIM_TOO):
        turn.command = pending
    return Outcome.CLAIMED


def read_unasked(turn: Turn) -> Next:
    """A whole line is a claim. A number or two is someone looking over a card."""
    shortest_line = min(turn.round.pattern.fewest_balls, 4)
    numbers = turn.command.numbers
    if turn.round.cage and len(numbers) == 1 and numbers[0] not in turn.round.called:
        turn.say("not_entered")  # The host may have drawn on before the win was closed.
    return Outcome.CLAIMED if len(numbers) >= shortest_line else Outcome.READY


def continue_claim(turn: Turn) -> Next:
    """What the claim still needs."""
    round_, claim = turn.round, turn.claim
    if round_.deck.card(claim.card):
        return Mode.ASK_CARD
    if claim.sheet.tokens or claim.first_line or claim.singly:
        return Outcome.READING_CHANGED
    few = round_.pattern.whole_card and len(round_.remaining) <= FEW_BALLS
    return Mode.ASK_REMAINING if few else Mode.READING


def _take_details(turn: Turn) -> Next:
    """Use the names, card or numbers that came with the shout."""
    naming.queue_the_others(turn)
    command = turn.command
    if command.player:
        turn.claim.name = roll.as_known(turn, command.player)
    if command.card or command.nth:
        return Outcome.CARD_NAMED
    if command.tokens:
        return Outcome.NUMBERS_READ
    known = command.player and turn.round.deck.held_by(command.player)
    return Outcome.HOLDER_NAMED if known else None


def shout_again(turn: Turn) -> Next:
    """A shout during a check: the same player, or one who must wait."""
    round_, claim, command = turn.round, turn.claim, turn.command
    other_name = command.player is not None and claim.name not in (None, command.player)
    other_card = command.card is not None and claim.card not in (None, command.card)
    begun = bool(claim.read or claim.card)
    named = bool((command.player and not claim.name) or (command.card and not claim.card))
    # "Yes. So have I!" is one person's answer to "anyone else?", which will be asked again.
    too = command.intent is Intent.CLAIM_TOO and (begun or not round_.wins)
    certain = too or other_name or other_card or (begun and named)
    if not (certain or begun):
        return _take_details(turn) or Outcome.READY
    naming.queue(turn, Claimant(name=command.player, card=command.card, certain=certain))
    naming.queue_the_others(turn)
    turn.say("one_claim_at_a_time")
    return Outcome.READY


def correction(turn: Turn) -> Next:
    return Outcome.CARD_DENIED if turn.state.mode is Mode.ASK_CARD else Outcome.READING_DENIED


def denied(turn: Turn) -> Next:
    """ "No", when nothing was asked."""
    claim = turn.claim
    if turn.command.player:
        return naming.wrong_name_in_check(turn)
    if turn.command.numbers or claim.sheet.echo_from < len(claim.sheet.balls):
        return Outcome.READING_DENIED
    if claim.read or claim.failures:
        turn.say("how_to_mend")
        return None
    return withdraw(turn)


def withdraw(turn: Turn) -> Next:
    turn.say("claim_withdrawn")
    return Outcome.SETTLED


def take_time(turn: Turn) -> None:
    turn.push(Mode.WAITING)
    turn.say("waiting")


def ready(turn: Turn) -> Next:
    turn.pop()
    return Outcome.READY


def fall_silent(turn: Turn) -> Next:
    """A claimant who has begun to read is asked before the claim is dropped."""
    if not turn.claim.read:
        return _lapse(turn)
    turn.ask_on_top(Mode.ASK_MORE_TIME)
    return None


def more_time(turn: Turn) -> None:
    turn.pop()
    take_time(turn)


def no_more_time(turn: Turn) -> Next:
    turn.say("how_to_withdraw")
    return ready(turn)


def time_is_up(turn: Turn) -> Next:
    turn.pop()
    return _lapse(turn)


def _lapse(turn: Turn) -> Next:
    claim = turn.claim
    if claim.read:
        turn.round.lapsed = claim.draft()
    turn.say("claim_lapsed_keeping" if claim.read else "claim_lapsed", Weight.VITAL)
    return Outcome.SETTLED


def prompt_same_claim(turn: Turn) -> None:
    assert turn.round.lapsed
    turn.say("ask_same_claim", balls=turn.round.lapsed.read)


def same_claim(turn: Turn) -> Next:
    _take_up_lapsed(turn)
    return Outcome.UNFINISHED


def new_claim(turn: Turn) -> Next:
    turn.round.lapsed = None
    return Outcome.UNFINISHED


def numbers_after_lapse(turn: Turn) -> Next:
    """Numbers that just complete the old ones go on from them. Any others are a new reading."""
    lapsed, part = turn.round.lapsed, turn.round.part
    assert lapsed
    numbers, old = turn.command.numbers, lapsed.sheet
    if not part.complete(numbers) and part.complete(old.balls + numbers, old.free):
        _take_up_lapsed(turn)
        turn.claim.sheet.unsure = True  # Two people's numbers must not make one win.
    turn.round.lapsed = None
    turn.become(Mode.READING)
    return Outcome.NUMBERS_READ


def _take_up_lapsed(turn: Turn) -> None:
    round_ = turn.round
    assert round_.lapsed
    round_.claim, round_.lapsed = round_.lapsed.draft(), None
    round_.claim.admitted = ()
