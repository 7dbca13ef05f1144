"""Open a claim, and check it by a known card, by the remaining balls, or by the host's ruling."""

from voicecaller.game import drawing, readback, verdicts
from voicecaller.game.events import Weight
from voicecaller.game.round import Claim, Win
from voicecaller.game.state import Mode
from voicecaller.game.turn import Turn
from voicecaller.phrases.commands import Command, Intent
from voicecaller.rules.claims import standing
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
        name_card(turn)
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


def name_claimant(turn: Turn) -> None:
    if not (name := verdicts.player_said(turn)):
        return
    turn.claim.name = name
    if not turn.claim.balls and (card := turn.table.card(name, turn.round.game)):
        _check_card(turn, card.label)
    else:
        turn.say("thanks", name=name)
        turn.prompt()


def name_card(turn: Turn) -> None:
    command, game = turn.command, turn.round.game
    label = command.name or str(command.numbers[0])
    if card := turn.table.card(label, game):
        _check_card(turn, card.label)
        return
    turn.claim.card = None
    turn.say("no_such_card" if turn.table.labels(game) else "no_cards", card=label)
    turn.ask(Mode.READING)


def _check_card(turn: Turn, label: str) -> None:
    turn.claim.card = label
    card = turn.table.card(label, turn.round.game)
    assert card
    if turn.command.doubtful or standing(card, turn.round.pattern, turn.round.called).missing:
        turn.ask(Mode.ASK_CARD)
    else:
        card_confirmed(turn)


def card_confirmed(turn: Turn) -> None:
    round_, claim = turn.round, turn.claim
    card = turn.table.card(claim.card or "", round_.game)
    assert card
    found = standing(card, round_.pattern, round_.called)
    shape = found.shape.name or round_.pattern.title
    if found.missing:
        key = "refused_card" if len(found.missing) <= FEW_BALLS else "refused_card_far"
        count = len(found.missing)
        verdicts.refuse(
            turn, key, found.missing, found.numbers, card=card.label, shape=shape, count=count
        )
        return
    owner = next((p for p in turn.state.settings.players if _same(p, card.label)), None)
    name = owner or claim.name or (None if card.label.isdigit() else card.label)
    win = Win(name=name, card=card.label, numbers=found.numbers)
    verdicts.accept(turn, win, "good_card", card=card.label, shape=shape)


def _same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def other_card(turn: Turn) -> None:
    """The card's number was misheard. A lone number now is the right one."""
    turn.claim.card = None
    if len(turn.command.numbers) == 1:
        name_card(turn)
    elif turn.command.numbers:
        readback.hear_numbers(turn)
    else:
        turn.say("misheard")
        turn.ask(Mode.READING)


def another_card(turn: Turn) -> None:
    """The same numbers have won already, and the table says that this card is a different one."""
    turn.claim.another_card = True
    if turn.claim.card:
        card_confirmed(turn)
    else:
        readback.review(turn)


def none_remaining_on_card(turn: Turn) -> None:
    if turn.command.numbers:
        remaining_named(turn)
    else:
        verdicts.accept(turn, Win(name=turn.claim.name), "good_whole_card")


def some_remaining_on_card(turn: Turn) -> None:
    remaining = turn.round.remaining
    if turn.command.numbers:
        remaining_named(turn)
    elif remaining:
        verdicts.refuse(turn, "refused_remaining", remaining)
    else:
        turn.ask(Mode.READING)


def remaining_named(turn: Turn) -> None:
    """Either the uncalled balls on the card, or the start of a full read-back."""
    numbers = tuple(dict.fromkeys(turn.command.numbers))
    if numbers and set(numbers) <= set(turn.round.remaining):
        verdicts.refuse(turn, "refused_uncalled", numbers)
    elif len(numbers) == 1 and turn.command.intent is not Intent.NUMBERS:
        drawing.say_whether_called(turn, numbers[0])
        turn.prompt()
    else:
        readback.hear_numbers(turn)


def ask_ruling(turn: Turn) -> None:
    turn.ask(Mode.ASK_RULING)


def propose_ruling(turn: Turn) -> None:
    turn.claim.ruling = turn.command.intent is Intent.YES
    turn.ask(Mode.CONFIRM_RULING)


def rule(turn: Turn) -> None:
    claim = turn.claim
    if claim.ruling:
        verdicts.accept(turn, Win(name=claim.name, ruling=True), "good_by_ruling")
    else:
        verdicts.refuse(turn, "refused_by_ruling")


def drop_ruling(turn: Turn) -> None:
    turn.claim.ruling = None
    continue_claim(turn)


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
