"""Check a claim against a card that the caller knows."""

from voicecaller.game.cards.holders import holder, nearest
from voicecaller.game.claims import readback, remaining, sharing, verdicts
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Win
from voicecaller.game.state import Mode
from voicecaller.rules.cards import Card
from voicecaller.rules.claims import standing

MOST_MISSING_NAMED = 10


def name_claimant(turn: Turn) -> None:
    if not (name := sharing.player_said(turn)):
        return
    turn.claim.name = name
    if turn.claim.sheet.balls or not check_held_card(turn):
        turn.say("thanks", name=name)
        turn.prompt()


def check_held_card(turn: Turn) -> bool:
    """Check the claimant's best card. False if the caller knows none of theirs."""
    if cards := turn.round.deck.held_by(turn.claim.name or ""):
        _check_card(turn, nearest(turn.round, cards))
    return bool(cards)


def name_card(turn: Turn) -> None:
    command, deck = turn.command, turn.round.deck
    label = command.card or (str(command.numbers[0]) if command.numbers else None)
    if label:
        cards = tuple(filter(None, [deck.card(label)]))
    else:
        cards = deck.held_by(command.player) if command.player else deck.hosts
    if cards:
        _check_card(turn, nearest(turn.round, cards))
        return
    turn.claim.card = None
    turn.say("no_such_card" if deck and label else "no_cards", card=label)
    turn.ask(Mode.READING)


def _check_card(turn: Turn, card: Card) -> None:
    turn.claim.card = card.label
    if turn.command.doubtful or standing(card, turn.round.pattern, turn.round.called).missing:
        turn.ask(Mode.ASK_CARD)
    else:
        card_confirmed(turn)


def _card(turn: Turn) -> Card:
    card = turn.round.deck.card(turn.claim.card)
    assert card
    return card


def prompt(turn: Turn) -> None:
    card = _card(turn)
    turn.say("ask_held_card" if card.player or card.hosts else "ask_card", card=card)


def card_confirmed(turn: Turn) -> None:
    round_, card = turn.round, _card(turn)
    found = standing(card, round_.pattern, round_.called)
    shape = found.shape.name or round_.pattern.title
    if found.missing:
        key = "refused_card" if len(found.missing) <= MOST_MISSING_NAMED else "refused_card_far"
        count = len(found.missing)
        verdicts.refuse(
            turn, key, found.missing, found.numbers, card=card, shape=shape, count=count
        )
        return
    name = holder(turn.state, card, turn.claim.name)
    win = Win(name=name, card=card.label, numbers=found.numbers)
    verdicts.accept(turn, win, "good_card", card=card, shape=shape)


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
    """The win looked like one already counted, and the table says that it is another card's."""
    claim = turn.claim
    claim.another_card = True
    if claim.card:
        card_confirmed(turn)
    elif turn.round.part.complete(claim.sheet.balls, claim.sheet.free):
        readback.review(turn)
    else:
        remaining.accept(turn)
