"""Open a claim, choose how it is checked, and drop it if it comes to nothing."""

from voicecaller.game.claims import known_cards, readback, sharing
from voicecaller.game.events import Weight
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Claim, Claimant
from voicecaller.game.state import Mode
from voicecaller.phrases.commands import Command, Intent

FEW_BALLS = 10  # With no more left, reading those is quicker than reading a whole card.
MOST_WAITING = 20


def claim(turn: Turn) -> None:
    """A shout while the draw is running or paused."""
    round_ = turn.round
    if not round_.game.has_cards:
        turn.say("no_claims_in_race")
    elif not round_.win_possible:
        turn.say("too_early", count=len(round_.called), fewest=round_.pattern.fewest_balls)
    else:
        turn.interrupt()
        turn.push(Mode.READING)
        open_claim(turn)


def open_claim(turn: Turn, queued: bool = False) -> None:
    """Begin a check, in place of the open question."""
    round_ = turn.round
    round_.claim = Claim()
    turn.become(Mode.READING)
    turn.say("next_claim" if queued else "claim_heard")
    if turn.state.call_owed:
        turn.restate_last_call()
    if _take_details(turn):
        return
    if round_.lapsed and not queued and turn.claim.name in (None, round_.lapsed.name):
        turn.ask(Mode.ASK_SAME_CLAIM)
    else:
        continue_claim(turn)


def next_claimant(turn: Turn) -> None:
    """Someone shouted during the check that has just ended."""
    first, *others = turn.round.claimants
    turn.round.claimants = tuple(others)
    if first.certain:
        turn.command = Command(Intent.CLAIM, player=first.name, card=first.card)
        open_claim(turn, queued=True)
    else:
        turn.ask(Mode.SHARING if turn.round.wins else Mode.ASK_CLAIM)


def read_unasked(turn: Turn) -> None:
    """A whole line is a claim. A number or two is someone looking over a card."""
    shortest_line = min(turn.round.pattern.fewest_balls, 4)
    if len(turn.command.numbers) >= shortest_line:
        open_claim(turn)
    else:
        turn.prompt()


def continue_claim(turn: Turn) -> None:
    """Ask what the claim still needs."""
    round_, claim = turn.round, turn.claim
    if round_.deck.card(claim.card):
        turn.ask(Mode.ASK_CARD)
    elif claim.sheet.tokens or claim.first_line or claim.singly:
        readback.review(turn)
    elif round_.pattern.whole_card and len(round_.remaining) <= FEW_BALLS:
        turn.ask(Mode.ASK_REMAINING)
    else:
        turn.ask(Mode.READING)


def _take_details(turn: Turn) -> bool:
    """Use the name, card or numbers that came with the shout. True if the check has moved on."""
    command = turn.command
    turn.claim.name = command.player or turn.claim.name
    if command.card:
        known_cards.name_card(turn)
    elif command.tokens:
        readback.hear_numbers(turn)
    else:
        return bool(command.player) and known_cards.check_held_card(turn)
    return True


def shout_again(turn: Turn) -> None:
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
        if not _take_details(turn):
            turn.prompt()
        return
    claimant = Claimant(name=command.player, card=command.card, certain=certain)
    nameless = certain and not (claimant.name or claimant.card)  # Each "me too" is one more.
    if nameless or claimant not in round_.claimants:
        waiting = sorted((*round_.claimants, claimant), key=lambda each: not each.certain)
        round_.claimants = tuple(waiting[:MOST_WAITING])
    turn.say("one_claim_at_a_time")
    turn.prompt()


def correction(turn: Turn) -> None:
    (known_cards.other_card if turn.state.mode is Mode.ASK_CARD else readback.correction)(turn)


def denied(turn: Turn) -> None:
    """ "No", when nothing was asked."""
    claim = turn.claim
    if turn.command.numbers or (
        claim.sheet.balls and claim.sheet.echo_from < len(claim.sheet.balls)
    ):
        readback.correction(turn)
    elif claim.read or claim.failures:
        turn.say("how_to_mend")
    else:
        withdraw(turn)


def withdraw(turn: Turn) -> None:
    turn.say("claim_withdrawn")
    sharing.after_check(turn)


def take_time(turn: Turn) -> None:
    turn.push(Mode.WAITING)
    turn.say("waiting")


def ready(turn: Turn) -> None:
    turn.pop()
    turn.prompt()


def fall_silent(turn: Turn) -> None:
    """A claimant who has begun to read is asked before the claim is dropped."""
    if turn.claim.read:
        turn.ask_on_top(Mode.ASK_MORE_TIME)
    else:
        lapse(turn)


def more_time(turn: Turn) -> None:
    turn.pop()
    take_time(turn)


def no_more_time(turn: Turn) -> None:
    turn.pop()
    turn.say("how_to_withdraw")
    turn.prompt()


def time_is_up(turn: Turn) -> None:
    turn.pop()
    lapse(turn)


def lapse(turn: Turn) -> None:
    claim = turn.claim
    if claim.read:
        turn.round.lapsed = claim.draft()
    turn.say("claim_lapsed_keeping" if claim.read else "claim_lapsed", Weight.VITAL)
    sharing.after_check(turn)


def prompt_same_claim(turn: Turn) -> None:
    assert turn.round.lapsed
    turn.say("ask_same_claim", balls=turn.round.lapsed.read)


def same_claim(turn: Turn) -> None:
    _take_up_lapsed(turn)
    continue_claim(turn)


def new_claim(turn: Turn) -> None:
    turn.round.lapsed = None
    continue_claim(turn)


def numbers_after_lapse(turn: Turn) -> None:
    """Numbers that just complete the old ones go on from them. Any others are a new reading."""
    lapsed, part = turn.round.lapsed, turn.round.part
    assert lapsed
    numbers, old = turn.command.numbers, lapsed.sheet
    if not part.complete(numbers) and part.complete(old.balls + numbers, old.free):
        _take_up_lapsed(turn)
        turn.claim.sheet.unsure = True  # Two people's numbers must not make one win.
    turn.round.lapsed = None
    turn.become(Mode.READING)
    readback.hear_numbers(turn)


def _take_up_lapsed(turn: Turn) -> None:
    round_ = turn.round
    assert round_.lapsed
    round_.claim, round_.lapsed = round_.lapsed.draft(), None
    round_.claim.admitted = ()
